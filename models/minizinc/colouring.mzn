% The fewest colours such that the ends of every edge differ.
int: n;
array[int] of 1..n: from;
array[int] of 1..n: to;
array[int] of 1..n: clique;  % Vertices that are all adjacent. Fixing their colours breaks symmetry.

array[1..n] of var 1..n: colour;
constraint forall(e in index_set(from))(colour[from[e]] != colour[to[e]]);
constraint forall(i in index_set(clique))(colour[clique[i]] = i);

solve :: learned_search(colour, from, to, "coloring/proof") minimize max(colour);
