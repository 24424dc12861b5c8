% The fewest vertices that touch every edge.
int: n;
array[int] of 1..n: from;
array[int] of 1..n: to;

array[1..n] of var bool: chosen;
constraint forall(e in index_set(from))(chosen[from[e]] \/ chosen[to[e]]);

solve :: learned_search(chosen, from, to, "cover") minimize sum(chosen);
