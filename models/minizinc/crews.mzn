% Tasks share a few pools of workers, and some must wait for others.
include "cumulative.mzn";
int: n;
array[1..n] of int: duration;
array[int] of int: workers;
array[index_set(workers), 1..n] of int: need;
array[int] of int: before;
array[int] of int: after;

array[1..n] of var 0..sum(duration): start;
constraint forall(p in index_set(before))(start[before[p]] + duration[before[p]] <= start[after[p]]);
constraint forall(w in index_set(workers))(cumulative(start, duration, need[w, ..], workers[w]));

solve :: int_search(start, smallest, indomain_min) minimize max(t in 1..n)(start[t] + duration[t]);
