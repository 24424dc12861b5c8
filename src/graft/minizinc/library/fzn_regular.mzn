predicate gecode_regular(array[int] of var int: x, int: states, int: symbols, array[int] of int: next, int: start, set of int: final);
predicate fzn_regular(array[int] of var int: x, int: states, int: symbols, array[int, int] of int: next, int: start, set of int: final) =
  gecode_regular(x, states, symbols, array1d(next), start, final);
