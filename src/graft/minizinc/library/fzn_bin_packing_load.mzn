predicate gecode_bin_packing_load(array[int] of var int: load, array[int] of var int: bin, array[int] of int: weight, int: first);
predicate fzn_bin_packing_load(array[int] of var int: load, array[int] of var int: bin, array[int] of int: weight) =
  if length(load) = 0 then length(bin) = 0
  else gecode_bin_packing_load(array1d(load), [b - min(index_set(load)) | b in bin], weight, 0) endif;
