predicate gecode_circuit(int: first, array[int] of var int: next);
predicate fzn_circuit(array[int] of var int: next) =
  % MiniZinc allows no stop to follow itself, and Gecode allows it of a single stop.
  if length(next) < 2 then length(next) = 0
  elseif min(index_set(next)) >= 0 then gecode_circuit(min(index_set(next)), next)
  else gecode_circuit(0, [stop - min(index_set(next)) | stop in next]) endif;
