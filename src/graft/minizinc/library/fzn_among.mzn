predicate gecode_among(var int: n, array[int] of var int: x, set of int: values);
predicate fzn_among(var int: n, array[int] of var int: x, set of int: values) = gecode_among(n, x, values);
