include "graft_automata.mzn";

% MiniZinc's own definition fails the model on a symbol outside the alphabet, or is missing.
predicate fzn_regular_reif(array[int] of var int: x, int: states, int: symbols, array[int, int] of int: next,
                           int: start, set of int: final, var bool: holds) =
  holds <-> graft_final_state(x, states, 1..symbols, next, start) in final;
