% Built-ins that the solver lacks.
predicate array_var_float_element(var int: at, array[int] of var float: x, var float: y) =
  at in index_set(x) /\ forall(i in index_set(x))(at != i \/ y = x[i]);
predicate array_float_element(var int: at, array[int] of float: x, var float: y) =
  at in index_set(x) /\ forall(i in index_set(x))(at != i \/ y = x[i]);

predicate gecode_int_pow(var int: x, int: power, var int: y);
predicate int_pow(var int: x, var int: power, var int: y) =
  if is_fixed(power) /\ lb(power) >= 0 then gecode_int_pow(x, fix(power), y)
  else forall(p in dom(power))(
    if p < 0 then
      % 1 div x^-p, without the power itself, which may be huge.
      power != p \/ (x != 0 /\ y = (x = 1) + (x = -1) * if p mod 2 = 0 then 1 else -1 endif)
    else
      % Other powers get a base of 1, so that they cannot overflow.
      let { var int: base = if power = p then x else 1 endif; var int: raised } in
      gecode_int_pow(base, p, raised) /\ (power != p \/ y = raised)
    endif)
  endif;
