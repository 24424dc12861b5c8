% Exams that share students need different slots, and should be three slots apart.
int: n;
int: slots;
array[int] of int: from;
array[int] of int: to;
array[int] of int: students;

array[1..n] of var 1..slots: slot;
constraint forall(e in index_set(from))(slot[from[e]] != slot[to[e]]);

solve :: int_search(slot, dom_w_deg, indomain_min)
  minimize sum(e in index_set(from))(students[e] * max(0, 3 - abs(slot[from[e]] - slot[to[e]])));
