% Whether Gecode can hold the end of every task, and the distance between any two of them.
test graft_ends_fit(array[int] of var int: start, array[int] of var int: size) =
  if forall(each in array1d(start) ++ array1d(size))(has_bounds(each)) then
    ub_array(start) + ub_array(size) - min(0, lb_array(start)) <= 2147483646
  else false endif;
