% Each job visits every machine in an order of its own, and all are to end as early as possible.
% The model has no global constraints and no search of its own.
int: n;
array[1..n, 1..n] of int: duration; % By job and machine.
array[1..n, 1..n] of 1..n: route;

array[1..n, 1..n] of var 0..sum(duration): start;
var 0..sum(duration): makespan;
function var int: finish(int: j, int: m) = start[j, m] + duration[j, m];
constraint forall(j in 1..n, k in 2..n)(finish(j, route[j, k - 1]) <= start[j, route[j, k]]);
constraint forall(m, i, j in 1..n where i < j)(
  finish(i, m) <= start[j, m] \/ finish(j, m) <= start[i, m]);
constraint forall(j in 1..n)(finish(j, route[j, n]) <= makespan);

solve minimize makespan;
