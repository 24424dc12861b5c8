predicate gecode_table_bool(array[int] of var bool: x, array[int] of bool: rows);
predicate fzn_table_bool(array[int] of var bool: x, array[int, int] of bool: rows) =
  if length(x) = 0 then card(index_set_1of2(rows)) > 0 else gecode_table_bool(x, array1d(rows)) endif;
