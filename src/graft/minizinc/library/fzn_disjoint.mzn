% A reified all_disjoint or partition_set needs this, and MiniZinc does not include it.
include "fzn_disjoint_reif.mzn";

predicate gecode_disjoint(var set of int: a, var set of int: b);
predicate fzn_disjoint(var set of int: a, var set of int: b) = gecode_disjoint(a, b);
