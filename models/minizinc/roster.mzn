% Shifts 1 to 3 are early, late and night, and 4 is a day off. Nobody moves to an earlier shift
% without a day off, or works five days in a row.
include "global_cardinality.mzn";
int: n;
int: days;
array[1..days, 1..3] of int: needed;
array[1..n * days, 1..4] of int: dislike;

array[1..n, 1..days] of var 1..4: shift;
constraint forall(d in 1..days)(global_cardinality(shift[.., d], [1, 2, 3], needed[d, ..]));
constraint forall(p in 1..n, d in 2..days)(shift[p, d - 1] = 4 \/ shift[p, d] >= shift[p, d - 1]);
constraint forall(p in 1..n, d in 5..days)(exists(e in d - 4..d)(shift[p, e] = 4));

solve :: int_search([shift[p, d] | d in 1..days, p in 1..n], input_order, indomain_max)
  minimize sum(p in 1..n, d in 1..days)(dislike[(p - 1) * days + d, shift[p, d]]);
