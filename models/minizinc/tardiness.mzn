% One machine does all jobs, and each unit of time that a job is late has a price.
include "disjunctive.mzn";
int: n;
array[1..n] of int: duration;
array[1..n] of int: release;
array[1..n] of int: due;
array[1..n] of int: price;

array[1..n] of var 0..max(release) + sum(duration): start;
constraint forall(j in 1..n)(start[j] >= release[j]);
constraint disjunctive(start, duration);

solve :: int_search(start, smallest, indomain_min)
  minimize sum(j in 1..n)(price[j] * max(0, start[j] + duration[j] - due[j]));
