predicate gecode_link_set_to_booleans(var set of int: s, array[int] of var bool: member, int: first);
predicate fzn_link_set_to_booleans(var set of int: s, array[int] of var bool: member) =
  if length(member) = 0 then true
  elseif min(index_set(member)) >= 0 then
    gecode_link_set_to_booleans(s, member, min(index_set(member)))
  else forall(i in index_set(member))(i in s <-> member[i]) endif;
