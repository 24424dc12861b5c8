int: n;
array[1..n] of int: profit;
array[1..3, 1..n] of int: weight;
array[1..n] of var 0..1: take;
constraint forall(k in 1..3)(
  2 * sum(i in 1..n)(weight[k, i] * take[i]) <= sum(i in 1..n)(weight[k, i]));
solve maximize sum(i in 1..n)(profit[i] * take[i]);
