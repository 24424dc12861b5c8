predicate gecode_minimum_arg_bool_offset(array[int] of var bool: x, int: first, var int: at);
% A total function, so that the predicate can be reified.
function var int: graft_arg_min_bool(array[int] of var bool: x) :: promise_total =
  let {
    int: first = min(index_set(x));
    var index_set(x): at;
    constraint gecode_minimum_arg_bool_offset(x, max(first, 0), at - min(first, 0));
  } in at;
predicate fzn_minimum_arg_bool(array[int] of var bool: x, var int: at) = at = graft_arg_min_bool(x);
