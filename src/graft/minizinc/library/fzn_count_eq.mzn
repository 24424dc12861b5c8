predicate gecode_count(array[int] of var int: x, var int: value, var int: n);
predicate fzn_count_eq(array[int] of var int: x, var int: value, var int: n) = gecode_count(x, value, n);
