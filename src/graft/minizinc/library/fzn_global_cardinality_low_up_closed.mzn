predicate gecode_global_cardinality_low_up_closed(array[int] of var int: x, array[int] of int: values, array[int] of int: low, array[int] of int: high);
predicate fzn_global_cardinality_low_up_closed(array[int] of var int: x, array[int] of int: values, array[int] of int: low, array[int] of int: high) =
  % The first line is part of MiniZinc's definition, and matters if a value is listed twice.
  length(x) in sum(low)..sum(high) /\
  if length(values) > 0 then gecode_global_cardinality_low_up_closed(x, values, low, high) else true endif;
