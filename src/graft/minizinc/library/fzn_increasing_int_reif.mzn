% MiniZinc's own definition makes the whole model unsatisfiable if x is empty.
predicate fzn_increasing_int_reif(array[int] of var int: x, var bool: holds) =
  holds <-> forall(i in 2..length(x))(array1d(x)[i - 1] <= array1d(x)[i]);
