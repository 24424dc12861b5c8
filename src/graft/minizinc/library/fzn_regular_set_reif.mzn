include "graft_automata.mzn";

predicate fzn_regular_set_reif(array[int] of var int: x, int: states, set of int: symbols, array[int, int] of int: next,
                               int: start, set of int: final, var bool: holds) =
  holds <-> graft_final_state(x, states, symbols, next, start) in final;
