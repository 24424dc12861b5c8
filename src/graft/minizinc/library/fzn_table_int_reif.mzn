predicate gecode_table_int_reif(array[int] of var int: x, array[int] of int: rows, var bool: holds);
predicate fzn_table_int_reif(array[int] of var int: x, array[int, int] of int: rows, var bool: holds) =
  if length(x) = 0 then holds = (card(index_set_1of2(rows)) > 0)
  else gecode_table_int_reif(x, array1d(rows), holds) endif;
