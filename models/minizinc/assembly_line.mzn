% Car sequencing: of so many cars in a row, only so many may have an option.
include "global_cardinality.mzn";
int: n;
array[int] of int: ordered;
array[int] of int: most;
array[int] of int: among;
array[index_set(most), index_set(ordered)] of 0..1: has;

array[1..n] of var index_set(ordered): kind;
constraint global_cardinality(kind, set2array(index_set(ordered)), ordered);
constraint forall(o in index_set(most), first in 1..n + 1 - among[o])(
  sum(k in first..first + among[o] - 1)(has[o, kind[k]]) <= most[o]);

solve :: int_search(kind, input_order, indomain_min) satisfy;
