% The jobs pass all machines of a line in one order, which is to be chosen.
include "alldifferent.mzn";
int: n;
int: machines;
array[1..machines, 1..n] of int: duration;

array[1..n] of var 1..n: job;
array[0..machines, 0..n] of var 0..sum(duration): end;
constraint alldifferent(job);
constraint forall(m in 0..machines, k in 0..n)(end[m, k] =
  if m = 0 \/ k = 0 then 0 else max(end[m - 1, k], end[m, k - 1]) + duration[m, job[k]] endif);

solve :: int_search(job, input_order, indomain_min) minimize end[machines, n];
