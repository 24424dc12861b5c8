predicate gecode_range(array[int] of var int: x, int: first, var set of int: places, var set of int: values);
predicate fzn_range(array[int] of var int: x, var set of int: places, var set of int: values) =
  if length(x) = 0 then values = {}
  elseif min(index_set(x)) >= 0 then gecode_range(x, min(index_set(x)), places, values)
  else
    forall(i in ub(places))(i in places -> x[i] in values) /\
    forall(v in ub(values))(v in values -> exists(i in ub(places))(i in places /\ x[i] = v))
  endif;
