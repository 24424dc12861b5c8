predicate gecode_at_least_int(int: n, array[int] of var int: x, int: value);
predicate fzn_at_least_int(int: n, array[int] of var int: x, int: value) = gecode_at_least_int(n, x, value);
