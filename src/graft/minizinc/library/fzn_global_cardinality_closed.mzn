include "graft_counts.mzn";

predicate gecode_global_cardinality_closed(array[int] of var int: x, array[int] of int: values, array[int] of var int: counts);
predicate fzn_global_cardinality_closed(array[int] of var int: x, array[int] of int: values, array[int] of var int: counts) =
  graft_counts_add_up(x, values, counts) /\
  if length(values) > 0 then gecode_global_cardinality_closed(x, values, counts) else length(x) = 0 endif;
