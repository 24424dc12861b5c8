% Each job visits every machine once, in any order, and all are to end as early as possible.
include "disjunctive.mzn";
int: n;
array[1..n, 1..n] of int: duration;

array[1..n, 1..n] of var 0..sum(duration): start;
var 0..sum(duration): makespan;
constraint forall(j in 1..n)(disjunctive(start[j, ..], duration[j, ..]));
constraint forall(m in 1..n)(disjunctive(start[.., m], duration[.., m]));
constraint forall(j, m in 1..n)(start[j, m] + duration[j, m] <= makespan);

solve :: int_search(array1d(start), smallest, indomain_min) minimize makespan;
