% Rectangles on a strip of a given width, which is to be as short as possible.
include "cumulative.mzn";
include "diffn.mzn";
int: n;
int: width;
array[1..n] of int: w;
array[1..n] of int: h;

array[1..n] of var 0..width: x;
array[1..n] of var 0..sum(h): y;
constraint forall(r in 1..n)(x[r] + w[r] <= width);
constraint diffn(x, y, w, h) /\ cumulative(y, h, w, width);

solve :: seq_search([int_search(y, smallest, indomain_min), int_search(x, smallest, indomain_min)])
  minimize max(r in 1..n)(y[r] + h[r]);
