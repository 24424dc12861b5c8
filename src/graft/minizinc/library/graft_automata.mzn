% The state in which an automaton ends. It is 0, the failing state, after a symbol outside `symbols`.
function var int: graft_final_state(array[int] of var int: x, int: states, set of int: symbols,
                                    array[int, int] of int: next, int: start) :: promise_total =
  let {
    int: width = card(symbols) + 1;
    array[int] of int: successors =
      [0 | column in 1..width] ++
      [if symbol in symbols then next[state, symbol] else 0 endif | state in 1..states, symbol in min(symbols) - 1..max(symbols)];
    array[0..length(x)] of var 0..states: state;
    constraint state[0] = start;
    constraint forall(i in 1..length(x))(
      state[i] = successors[state[i - 1] * width + graft_symbol_index(array1d(x)[i], symbols) + 1]);
  } in state[length(x)];

% The index of `symbol` in the range `symbols`, counted from 1, or 0 if it is outside.
function var int: graft_symbol_index(var int: symbol, set of int: symbols) =
  (symbol in symbols) * (max(min(symbols), min(symbol, max(symbols))) - min(symbols) + 1);
