% Crates go on lorries, and the heaviest load is to be as light as possible.
include "bin_packing_load.mzn";
int: lorries;
array[int] of int: weight;

array[index_set(weight)] of var 1..lorries: lorry;
array[1..lorries] of var 0..sum(weight): load;
constraint bin_packing_load(load, lorry, weight);

solve :: int_search(lorry, input_order, indomain_min) minimize max(load);
