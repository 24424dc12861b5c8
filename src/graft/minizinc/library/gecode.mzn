% What models that are written for Gecode expect of `include "gecode.mzn"`.

annotation afc_min;
annotation afc_max;
annotation afc_size_min;
annotation afc_size_max;
annotation action_min;
annotation action_max;
annotation action_size_min;
annotation action_size_max;
ann: activity_min = action_min;
ann: activity_max = action_max;
ann: activity_size_min = action_size_min;
ann: activity_size_max = action_size_max;
annotation random;

annotation int_assign(array[int] of var int: x, ann: value);
annotation int_default_search(ann: variable, ann: value);
annotation bool_default_search(ann: variable, ann: value);
annotation set_default_search(ann: variable, ann: value);
annotation float_default_search(ann: variable, ann: value);
annotation relax_and_reconstruct(array[int] of var int: x, int: kept, array[int] of int: start);

predicate gecode_among_seq_int(array[int] of var int: x, set of int: values, int: window, int: low, int: high);
predicate gecode_among_seq_bool(array[int] of var bool: x, bool: value, int: window, int: low, int: high);
predicate among_seq(array[int] of var int: x, set of int: values, int: window, int: low, int: high) =
  gecode_among_seq_int(x, values, window, low, high);
predicate among_seq(array[int] of var bool: x, bool: value, int: window, int: low, int: high) =
  gecode_among_seq_bool(x, value, window, low, high);

predicate gecode_circuit_cost(array[int] of int: costs, array[int] of var int: next, var int: total);
predicate gecode_circuit_cost_array(array[int] of int: costs, array[int] of var int: next,
                                    array[int] of var int: legs, var int: total);
function array[int] of var int: graft_from_zero(array[int] of var int: next) =
  [stop - min(index_set(next)) | stop in next];
predicate circuit_cost(array[int] of int: costs, array[int] of var int: next, var int: total) =
  gecode_circuit_cost(costs, graft_from_zero(next), total);
predicate circuit_cost_array(array[int] of int: costs, array[int] of var int: next,
                             array[int] of var int: legs, var int: total) =
  gecode_circuit_cost_array(costs, graft_from_zero(next), legs, total);

predicate gecode_schedule_unary(array[int] of var int: start, array[int] of int: duration);
predicate gecode_schedule_unary_optional(array[int] of var int: start, array[int] of int: duration,
                                         array[int] of var bool: present);
predicate gecode_schedule_cumulative_optional(array[int] of var int: start, array[int] of int: duration,
                                              array[int] of int: use, array[int] of var bool: present,
                                              int: capacity);

predicate gecode_array_set_element_intersect(var set of int: chosen, array[int] of var set of int: sets,
                                             var set of int: common);
predicate gecode_array_set_element_intersect_in(var set of int: chosen, array[int] of var set of int: sets,
                                                var set of int: common, set of int: universe);
predicate gecode_array_set_element_partition(var set of int: chosen, array[int] of var set of int: sets,
                                             var set of int: whole);
