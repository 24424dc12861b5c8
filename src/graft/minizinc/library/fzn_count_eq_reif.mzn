predicate gecode_count_reif(array[int] of var int: x, var int: value, var int: n, var bool: holds);
predicate fzn_count_eq_reif(array[int] of var int: x, var int: value, var int: n, var bool: holds) =
  gecode_count_reif(x, value, n, holds);
