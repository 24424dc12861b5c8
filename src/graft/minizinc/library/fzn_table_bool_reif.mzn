predicate gecode_table_bool_reif(array[int] of var bool: x, array[int] of bool: rows, var bool: holds);
predicate fzn_table_bool_reif(array[int] of var bool: x, array[int, int] of bool: rows, var bool: holds) =
  if length(x) = 0 then holds = (card(index_set_1of2(rows)) > 0)
  else gecode_table_bool_reif(x, array1d(rows), holds) endif;
