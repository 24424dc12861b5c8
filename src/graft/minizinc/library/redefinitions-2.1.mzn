predicate float_in(var float: x, float: low, float: high) = low <= x /\ x <= high;

% MiniZinc turns x != c into a domain with a gap of one value, and rounds the gap's ends to c when it
% writes FlatZinc. So such a gap becomes a disequality again.
predicate float_dom(var float: x, array[int] of float: bounds) =
  float_in(x, bounds[1], bounds[length(bounds)]) /\
  forall(gap in 1..length(bounds) div 2 - 1)(
    let { float: low = bounds[2 * gap]; float: high = bounds[2 * gap + 1] } in
    if high - low <= 1e-15 * abs(high) + 1e-300 then float_ne(x, (low + high) / 2.0)
    else x <= low \/ high <= x endif);
