include "graft_tasks.mzn";

predicate gecode_cumulatives(array[int] of var int: start, array[int] of var int: duration, array[int] of var int: use, var int: capacity);
predicate fzn_cumulative(array[int] of var int: start, array[int] of var int: duration, array[int] of var int: use, var int: capacity) =
  if length(start) = 0 then true else
    let {
      % Gecode may keep a task of no duration apart from others, unless it uses nothing.
      array[int] of var int: height = [use[i] * (duration[i] > 0) | i in index_set(use)];
    } in
    capacity >= 0 /\
    if graft_ends_fit(start, duration) /\ (is_fixed(capacity) \/ is_fixed(height)) then
      gecode_cumulatives(start, duration, height, capacity)
    elseif if graft_ends_fit(start, duration) /\ has_bounds(capacity)
           then ub(capacity) < 1000000 /\ ub_array(start) + ub_array(duration) - lb_array(start) < 1000000000
           else false endif then
      % Gecode would post a sum for every point in time. So the capacity is fixed at its largest,
      % and one more task takes the difference all the time.
      let { int: span = max(1, ub_array(start) + ub_array(duration) - lb_array(start)) } in
      gecode_cumulatives(array1d(start) ++ [lb_array(start)], array1d(duration) ++ [span],
                         height ++ [ub(capacity) - capacity], ub(capacity))
    else forall(j in index_set(start))(
      sum(i in index_set(start))(use[i] * (start[i] <= start[j] /\ start[j] < start[i] + duration[i])) <= capacity)
    endif
  endif;
