predicate gecode_precede(array[int] of var int: x, int: earlier, int: later);
predicate fzn_value_precede_int(int: earlier, int: later, array[int] of var int: x) =
  gecode_precede(x, earlier, later);
