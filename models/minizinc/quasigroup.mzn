% Quasigroup completion: fill the holes (0) so that no row or column repeats a symbol.
include "globals.mzn";

int: n;
array[1..n, 1..n] of 0..n: given;

array[1..n, 1..n] of var 1..n: cell;
constraint forall(r, c in 1..n where given[r, c] > 0)(cell[r, c] = given[r, c]);
constraint forall(r in 1..n)(all_different(cell[r, ..]) :: domain);
constraint forall(c in 1..n)(all_different(cell[.., c]) :: domain);

solve :: learned_search(array1d(cell)) satisfy;
