predicate gecode_member_bool_reif(array[int] of var bool: x, var bool: y, var bool: holds);
predicate fzn_member_bool_reif(array[int] of var bool: x, var bool: y, var bool: holds) =
  gecode_member_bool_reif(x, y, holds);
