% Quadratic assignment: teams that meet often should have offices near each other.
include "alldifferent.mzn";
int: n;
array[1..n, 1..n] of int: distance;
array[1..n, 1..n] of int: meetings;

array[1..n] of var 1..n: office;
constraint alldifferent(office);

solve :: int_search(office, first_fail, indomain_min) minimize
  sum(a, b in 1..n where a < b /\ meetings[a, b] > 0)(meetings[a, b] * distance[office[a], office[b]]);
