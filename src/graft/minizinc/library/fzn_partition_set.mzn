predicate gecode_array_set_partition(array[int] of var set of int: parts, set of int: whole);
predicate fzn_partition_set(array[int] of var set of int: parts, set of int: whole) =
  gecode_array_set_partition(parts, whole);
