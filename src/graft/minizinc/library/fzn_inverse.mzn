predicate gecode_inverse_offsets(array[int] of var int: f, int: first_of_f, array[int] of var int: back, int: first_of_back);
predicate fzn_inverse(array[int] of var int: f, array[int] of var int: back) =
  if length(f) != length(back) \/ length(f) = 0 then length(f) = length(back) else
    let { int: f_from = min(index_set(back)); int: back_from = min(index_set(f)) } in
    if min(f_from, back_from) >= 0 then gecode_inverse_offsets(f, f_from, back, back_from)
    else gecode_inverse_offsets([v - f_from | v in f], 0, [v - back_from | v in back], 0) endif
  endif;
