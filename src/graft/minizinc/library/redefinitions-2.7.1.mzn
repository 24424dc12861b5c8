% MiniZinc reads this file from version 2.7.1 on.

predicate float_floor(var float: x, var int: rounded) = rounded <= x /\ x - rounded < 1.0;
predicate float_ceil(var float: x, var int: rounded) = x <= rounded /\ rounded - x < 1.0;
% Halves round away from zero.
predicate float_round(var float: x, var int: rounded) =
  x - rounded <= 0.5 /\ rounded - x <= 0.5 /\
  (x - rounded < 0.5 \/ rounded < 0) /\ (rounded - x < 0.5 \/ rounded > 0);

% Half reifications. MiniZinc 2.6 must not get them: it reuses a half-reified subexpression where it
% needs the full reification, and so allows false solutions.
predicate array_bool_and_imp(array[int] of var bool: x, var bool: holds);
predicate array_bool_or_imp(array[int] of var bool: x, var bool: holds);
predicate array_bool_xor_imp(array[int] of var bool: x, var bool: holds);
predicate bool_clause_imp(array[int] of var bool: x, array[int] of var bool: y, var bool: holds);
predicate set_in_imp(var int: x, set of int: values, var bool: holds);
predicate bool_and_imp(var bool: x, var bool: y, var bool: holds);
predicate bool_or_imp(var bool: x, var bool: y, var bool: holds);
predicate bool_xor_imp(var bool: x, var bool: y, var bool: holds);
predicate bool_ne_imp(var bool: x, var bool: y, var bool: holds);
predicate bool_le_imp(var bool: x, var bool: y, var bool: holds);
predicate bool_lt_imp(var bool: x, var bool: y, var bool: holds);
predicate int_eq_imp(var int: x, var int: y, var bool: holds);
predicate int_ne_imp(var int: x, var int: y, var bool: holds);
predicate int_le_imp(var int: x, var int: y, var bool: holds);
predicate int_lt_imp(var int: x, var int: y, var bool: holds);
predicate int_lin_eq_imp(array[int] of int: factors, array[int] of var int: x, int: total, var bool: holds);
predicate int_lin_ne_imp(array[int] of int: factors, array[int] of var int: x, int: total, var bool: holds);
predicate int_lin_le_imp(array[int] of int: factors, array[int] of var int: x, int: total, var bool: holds);
