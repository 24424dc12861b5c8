% learned_search, which every model gets under this solver. docs/minizinc.md describes its forms.
%
% The solver reads graft_learned_search, whose edges end at places in x, counted from 0. Each form is
% written for integers and for Booleans, because MiniZinc 2.8.1 and later refuse a type variable in an
% annotation without a body.

function array[int] of int: graft_places(set of int: indices, array[int] of int: chosen) =
  let { int: first = if card(indices) = 0 then 0 else min(indices) endif } in
  [index - first | index in chosen];

annotation graft_learned_search(array[int] of var int: x, string: policy);
annotation graft_learned_search(array[int] of var int: x, string: policy, array[int] of int: from,
                                array[int] of int: to, array[int] of float: weights);
annotation learned_search(array[$X] of var int: x, string: policy) =
  graft_learned_search(array1d(x), policy);
annotation learned_search(array[$X] of var int: x) = learned_search(x, "");
annotation learned_search(array[$$V] of var int: x, array[int] of $$V: from, array[int] of $$V: to,
                          array[int] of float: weights, string: policy) =
  graft_learned_search(array1d(x), policy, graft_places(index_set(x), from),
                       graft_places(index_set(x), to), array1d(weights));
annotation learned_search(array[$$V] of var int: x, array[int] of $$V: from, array[int] of $$V: to,
                          array[int] of float: weights) = learned_search(x, from, to, weights, "");
annotation learned_search(array[$$V] of var int: x, array[int] of $$V: from, array[int] of $$V: to,
                          string: policy) = learned_search(x, from, to, [1.0 | u in from], policy);
annotation learned_search(array[$$V] of var int: x, array[int] of $$V: from, array[int] of $$V: to) =
  learned_search(x, from, to, "");

annotation graft_learned_search(array[int] of var bool: x, string: policy);
annotation graft_learned_search(array[int] of var bool: x, string: policy, array[int] of int: from,
                                array[int] of int: to, array[int] of float: weights);
annotation learned_search(array[$X] of var bool: x, string: policy) =
  graft_learned_search(array1d(x), policy);
annotation learned_search(array[$X] of var bool: x) = learned_search(x, "");
annotation learned_search(array[$$V] of var bool: x, array[int] of $$V: from, array[int] of $$V: to,
                          array[int] of float: weights, string: policy) =
  graft_learned_search(array1d(x), policy, graft_places(index_set(x), from),
                       graft_places(index_set(x), to), array1d(weights));
annotation learned_search(array[$$V] of var bool: x, array[int] of $$V: from, array[int] of $$V: to,
                          array[int] of float: weights) = learned_search(x, from, to, weights, "");
annotation learned_search(array[$$V] of var bool: x, array[int] of $$V: from, array[int] of $$V: to,
                          string: policy) = learned_search(x, from, to, [1.0 | u in from], policy);
annotation learned_search(array[$$V] of var bool: x, array[int] of $$V: from, array[int] of $$V: to) =
  learned_search(x, from, to, "");
