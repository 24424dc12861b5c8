include "graft_tasks.mzn";

predicate gecode_nooverlap(array[int] of var int: x, array[int] of var int: width, array[int] of var int: y, array[int] of var int: height);
predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y, array[int] of var int: width, array[int] of var int: height) =
  if length(x) < 2 then true
  elseif if graft_ends_fit(x, width) /\ graft_ends_fit(y, height) then min(lb_array(width), lb_array(height)) >= 0 else false endif then
    gecode_nooverlap(x, width, y, height)
  else forall(i, j in index_set(x) where i < j)(
    x[i] + width[i] <= x[j] \/ x[j] + width[j] <= x[i] \/ y[i] + height[i] <= y[j] \/ y[j] + height[j] <= y[i])
  endif;
