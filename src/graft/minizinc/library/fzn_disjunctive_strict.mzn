include "fzn_cumulative.mzn";

predicate fzn_disjunctive_strict(array[int] of var int: start, array[int] of var int: duration) =
  if length(start) = 0 then true
  elseif if graft_ends_fit(start, duration) then lb_array(duration) > 0 else false endif then
    fzn_cumulative(start, duration, [1 | d in duration], 1)
  else
    forall(d in duration)(d >= 0) /\
    forall(i, j in index_set(start) where i < j)(
      start[i] + duration[i] <= start[j] \/ start[j] + duration[j] <= start[i])
  endif;
