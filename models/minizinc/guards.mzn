% A dominating set of the least weight. The model has no search of its own.
int: n;
array[int] of int: from;
array[int] of int: to;
array[1..n] of int: wage;

array[1..n] of var bool: guarded;
constraint forall(v in 1..n)(guarded[v] \/
  exists(e in index_set(from) where v in {from[e], to[e]})(guarded[from[e] + to[e] - v]));

solve minimize sum(v in 1..n)(wage[v] * guarded[v]);
