predicate gecode_at_most_int(int: n, array[int] of var int: x, int: value);
predicate fzn_at_most_int(int: n, array[int] of var int: x, int: value) = gecode_at_most_int(n, x, value);
