predicate gecode_member_int_reif(array[int] of var int: x, var int: y, var bool: holds);
predicate fzn_member_int_reif(array[int] of var int: x, var int: y, var bool: holds) =
  gecode_member_int_reif(x, y, holds);
