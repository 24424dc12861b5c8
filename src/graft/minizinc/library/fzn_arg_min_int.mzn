predicate gecode_minimum_arg_int_offset(array[int] of var int: x, int: first, var int: at);
% A total function, so that the predicate can be reified.
function var int: graft_arg_min_int(array[int] of var int: x) :: promise_total =
  let {
    int: first = min(index_set(x));
    var index_set(x): at;
    constraint gecode_minimum_arg_int_offset(x, max(first, 0), at - min(first, 0));
  } in at;
predicate fzn_minimum_arg_int(array[int] of var int: x, var int: at) = at = graft_arg_min_int(x);
