% A round trip from stop 1 that collects as many fees as it can within a limit on its length.
include "subcircuit.mzn";
int: n;
array[1..n, 1..n] of int: distance;
array[1..n] of int: fee;
int: range;

array[1..n] of var 1..n: next;
constraint subcircuit(next) /\ next[1] != 1;
constraint sum(i in 1..n)(distance[i, next[i]]) <= range;

solve :: int_search(next, dom_w_deg, indomain_min) maximize sum(i in 1..n)(fee[i] * (next[i] != i));
