include "graft_counts.mzn";

predicate gecode_global_cardinality(array[int] of var int: x, array[int] of int: values, array[int] of var int: counts);
predicate fzn_global_cardinality(array[int] of var int: x, array[int] of int: values, array[int] of var int: counts) =
  graft_counts_add_up(x, values, counts) /\
  if length(values) > 0 /\ graft_has_few_values(x) then gecode_global_cardinality(x, values, counts)
  else forall(i in index_set(values))(count(x, values[i], counts[i])) endif;
