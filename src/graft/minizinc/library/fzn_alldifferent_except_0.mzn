include "fzn_global_cardinality_low_up.mzn";

predicate fzn_alldifferent_except_0(array[int] of var int: x) =
  if length(x) > 1 /\ graft_has_few_values(x) then
    let { array[int] of int: values = [v | v in dom_array(x) where v != 0] } in
    if length(values) = 0 then true
    else fzn_global_cardinality_low_up(x, values, [0 | v in values], [1 | v in values]) endif
  else forall(i, j in index_set(x) where i < j)(x[i] = 0 \/ x[i] != x[j]) endif;
