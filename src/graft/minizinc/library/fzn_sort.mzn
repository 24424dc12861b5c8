predicate gecode_sort(array[int] of var int: x, array[int] of var int: sorted);
predicate fzn_sort(array[int] of var int: x, array[int] of var int: sorted) = gecode_sort(x, sorted);
