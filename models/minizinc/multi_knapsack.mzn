% Multi-dimensional knapsack: the most profitable items that fit within every capacity.
int: items;
int: dimensions;
array[1..items] of int: profit;
array[1..dimensions, 1..items] of int: weight;
array[1..dimensions] of int: capacity;

array[1..items] of var 0..1: take;
constraint forall(d in 1..dimensions)(sum(i in 1..items)(weight[d, i] * take[i]) <= capacity[d]);

solve :: learned_search(take) maximize sum(i in 1..items)(profit[i] * take[i]);
