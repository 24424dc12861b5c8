% Whether x has so few possible values that Gecode may keep a count for each.
test graft_has_few_values(array[int] of var int: x) =
  if forall(each in x)(has_bounds(each)) then card(array_union([dom(each) | each in x])) <= 10000 else false endif;

% In MiniZinc's definition the counts add up to at most the length of x, even if a value is listed twice.
predicate graft_counts_add_up(array[int] of var int: x, array[int] of int: values, array[int] of var int: counts) =
  if card(array2set(values)) < length(values) then sum(counts) <= length(x) else true endif;
