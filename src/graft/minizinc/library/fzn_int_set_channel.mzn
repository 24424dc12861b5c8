predicate gecode_int_set_channel(array[int] of var int: x, int: first_x, array[int] of var set of int: sets, int: first_set);
predicate fzn_int_set_channel(array[int] of var int: x, array[int] of var set of int: sets) =
  % Gecode pads both arrays down to index 0, and puts the padding of x in set 0. It does not
  % propagate to a single set.
  if if length(x) = 0 \/ length(sets) < 2 then false
     else min(index_set(x)) >= 0 /\ min(index_set(sets)) >= min(1, min(index_set(x))) endif then
    gecode_int_set_channel(x, min(index_set(x)), sets, min(index_set(sets)))
  else
    forall(each in x)(each in index_set(sets)) /\ forall(each in sets)(each subset index_set(x)) /\
    forall(i in index_set(x), s in index_set(sets))(i in sets[s] <-> x[i] = s)
  endif;
