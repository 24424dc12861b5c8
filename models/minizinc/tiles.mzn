% Square tiles, which are not turned, go on a board so that touching sides have the same colour.
include "alldifferent.mzn";
int: n;
array[1..n * n] of int: top;
array[1..n * n] of int: bottom;
array[1..n * n] of int: left;
array[1..n * n] of int: right;

array[1..n, 1..n] of var 1..n * n: tile;
constraint alldifferent(tile);
constraint forall(r in 1..n, c in 2..n)(right[tile[r, c - 1]] = left[tile[r, c]]);
constraint forall(r in 2..n, c in 1..n)(bottom[tile[r - 1, c]] = top[tile[r, c]]);

solve :: int_search(array1d(tile), first_fail, indomain_min) satisfy;
