% MiniZinc's own definition makes the whole model unsatisfiable if x is empty.
predicate fzn_increasing_bool_reif(array[int] of var bool: x, var bool: holds) =
  holds <-> forall(i in 2..length(x))(array1d(x)[i - 1] <= array1d(x)[i]);
