predicate gecode_maximum_arg_bool_offset(array[int] of var bool: x, int: first, var int: at);
predicate fzn_maximum_arg_bool(array[int] of var bool: x, var int: at) =
  let { int: first = min(index_set(x)) } in
  if first >= 0 then gecode_maximum_arg_bool_offset(x, first, at) else gecode_maximum_arg_bool_offset(x, 0, at - first) endif;
