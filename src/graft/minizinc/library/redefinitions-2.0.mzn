predicate bool_clause_reif(array[int] of var bool: x, array[int] of var bool: y, var bool: holds);
predicate array_int_maximum(var int: largest, array[int] of var int: x);
predicate array_int_minimum(var int: smallest, array[int] of var int: x);

predicate array_float_maximum(var float: largest, array[int] of var float: x) =
  let { array[1..length(x)] of var lb_array(x)..ub_array(x): upto } in
  upto[1] = array1d(x)[1] /\ upto[length(x)] = largest /\
  forall(i in 2..length(x))(float_max(upto[i - 1], array1d(x)[i], upto[i]));
predicate array_float_minimum(var float: smallest, array[int] of var float: x) =
  array_float_maximum(-smallest, [-each | each in x]);
