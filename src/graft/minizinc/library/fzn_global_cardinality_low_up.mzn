include "graft_counts.mzn";

predicate gecode_global_cardinality_low_up(array[int] of var int: x, array[int] of int: values, array[int] of int: low, array[int] of int: high);
predicate fzn_global_cardinality_low_up(array[int] of var int: x, array[int] of int: values, array[int] of int: low, array[int] of int: high) =
  if length(values) > 0 /\ graft_has_few_values(x) then gecode_global_cardinality_low_up(x, values, low, high)
  else forall(i in index_set(values))(count(x, values[i]) in low[i]..high[i]) endif;
