% A round that starts at stop 1 and keeps the stops' total waiting time low.
include "alldifferent.mzn";
int: n;
array[1..n, 1..n] of int: distance;

array[1..n] of var 1..n: visit;
constraint visit[1] = 1 /\ alldifferent(visit);

solve :: int_search(visit, input_order, indomain_min)
  minimize sum(k in 1..n - 1)((n - k) * distance[visit[k], visit[k + 1]]);
