// The semantics of the predicates on set variables.

#include <algorithm>
#include <functional>

#include "graft/minizinc/model/predicates.hpp"

namespace graft::flatzinc {
namespace {

using Args = const ArgumentValues&;
using Sets = std::vector<IntSet>;

IntSet unite_sets(const Sets& sets) {
  std::vector<Interval> ranges;
  for (const IntSet& set : sets) ranges.append_range(set.ranges());
  return IntSet(std::move(ranges));
}

bool is_set_partition(const Sets& sets, const IntSet& whole) {
  std::int64_t element_count = 0;
  for (const IntSet& set : sets) element_count += set.count_elements();
  return unite_sets(sets) == whole && element_count == whole.count_elements();
}

/// Whether each set's elements exceed those of all earlier sets.
bool is_set_sequence(const Sets& sets) {
  std::int64_t max = -Interval::infinity;
  return std::ranges::all_of(sets, [&](const IntSet& set) {
    return set.empty() || std::exchange(max, set.get_hull().max) < set.get_hull().min;
  });
}

/// The set of `offset + i` for the indices i below `count` that pass `test`.
template <class Test>
IntSet collect_indices(int count, std::int64_t offset, Test test) {
  std::vector<Interval> ranges;
  for (int i = 0; i < count; ++i) {
    if (test(i)) ranges.push_back({offset + i, offset + i});
  }
  return IntSet(std::move(ranges));
}

/// Applies `test` to the sets of argument 1 whose indices, counted from 1, argument 0 holds.
template <class Test>
bool test_selected_sets(Args a, Test test) {
  Sets selected;
  for (const std::int64_t index : a.get_set(0).list_elements()) {
    if (!is_index(a, 1, index - 1)) return false;
    selected.push_back(a.get_set(1, index - 1));
  }
  return test(selected);
}

bool is_selected_intersection(Args a, const IntSet& universe) {
  return test_selected_sets(a, [&](const Sets& sets) {
    return std::ranges::fold_left(sets, universe, std::bit_and()) == a.get_set(2);
  });
}

bool is_set_element(Args a) {
  return is_index(a, 1, a(0) - 1) && a.get_set(1, a(0) - 1) == a.get_set(2);
}

bool is_int_set_channel(Args a) {
  return holds_for_all(a.get_length(0), [&](int i) { return is_index(a, 2, a(0, i) - a(3)); }) &&
         holds_for_all(a.get_length(2), [&](int j) {
           return a.get_set(2, j) == collect_indices(a.get_length(0), a(1),
                                                     [&](int i) { return a(0, i) == j + a(3); });
         });
}

/// Whether each element of the sets in `argument` is mirrored in the other argument of inverse_set.
bool is_mirrored(Args a, int argument) {
  const int other = 1 - argument;
  return holds_for_all(a.get_length(argument), [&](int i) {
    return std::ranges::all_of(a.get_set(argument, i).list_elements(), [&](std::int64_t element) {
      const std::int64_t j = element - a(2 + other);
      return is_index(a, other, j) && a.get_set(other, j).contains(i + a(2 + argument));
    });
  });
}

bool is_image(Args a) {
  std::vector<Interval> image;
  for (const std::int64_t index : a.get_set(2).list_elements()) {
    if (!is_index(a, 0, index - a(1))) return false;
    image.push_back({a(0, index - a(1)), a(0, index - a(1))});
  }
  return IntSet(std::move(image)) == a.get_set(3);
}

bool has_set_weight(Args a) {
  std::int64_t weight = 0;
  for (int i = 0; i < a.get_length(0); ++i) weight += a.get_set(2).contains(a(0, i)) ? a(1, i) : 0;
  return weight == a(3);
}

bool has_set_precedence(Args a) {
  for (const IntSet& set : a.get_sets(0)) {
    if (set.contains(a(1)) != set.contains(a(2))) return set.contains(a(1));
  }
  return true;
}

template <class Operation>
bool is_set_operation(Args a) {
  return Operation()(a.get_set(0), a.get_set(1)) == a.get_set(2);
}

}  // namespace

std::vector<Predicate> list_set_predicates() {
  std::vector<Predicate> predicates{
      {"set_eq", "s s", [](Args a) { return a.get_set(0) == a.get_set(1); }},
      {"equal", "s s", [](Args a) { return a.get_set(0) == a.get_set(1); }},
      {"set_ne", "s s", [](Args a) { return a.get_set(0) != a.get_set(1); }},
      {"set_lt", "s s", [](Args a) { return a.get_set(0) < a.get_set(1); }},
      {"set_le", "s s", [](Args a) { return !(a.get_set(1) < a.get_set(0)); }},
      {"set_subset", "s s", [](Args a) { return (a.get_set(0) - a.get_set(1)).empty(); }},
      {"set_superset", "s s", [](Args a) { return (a.get_set(1) - a.get_set(0)).empty(); }},
      {"disjoint", "s s", [](Args a) { return (a.get_set(0) & a.get_set(1)).empty(); }},
      {"set_card", "s i", [](Args a) { return a.get_set(0).count_elements() == a(1); }},
      {"set_convex", "s", [](Args a) { return a.get_set(0).ranges().size() <= 1; }},
      {"set_union", "s s s", is_set_operation<std::bit_or<>>},
      {"set_intersect", "s s s", is_set_operation<std::bit_and<>>},
      {"set_diff", "s s s", is_set_operation<std::minus<>>},
      {"set_symdiff", "s s s", is_set_operation<std::bit_xor<>>},
      {"set_weights", "I[n] I[n] s i", has_set_weight},
      {"array_set_element", "i s[] s", is_set_element},
      {"array_var_set_element", "i s[] s", is_set_element},
      {"array_set_union", "s[] s",
       [](Args a) { return unite_sets(a.get_sets(0)) == a.get_set(1); }},
      {"array_set_partition", "s[] s",
       [](Args a) { return is_set_partition(a.get_sets(0), a.get_set(1)); }},
      {"array_set_seq", "s[]", [](Args a) { return is_set_sequence(a.get_sets(0)); }},
      {"array_set_seq_union", "s[] s",
       [](Args a) {
         return is_set_sequence(a.get_sets(0)) && unite_sets(a.get_sets(0)) == a.get_set(1);
       }},
      {"array_set_element_union", "s s[] s",
       [](Args a) {
         return test_selected_sets(a, [&](const Sets& x) { return unite_sets(x) == a.get_set(2); });
       }},
      {"array_set_element_partition", "s s[] s",
       [](Args a) {
         return test_selected_sets(
             a, [&](const Sets& x) { return is_set_partition(x, a.get_set(2)); });
       }},
      {"array_set_element_intersect", "s s[] s",
       [](Args a) {
         constexpr int max_element = (1 << 30) - 2;  // The universe of Gecode's sets.
         return is_selected_intersection(a, IntSet({-max_element, max_element}));
       }},
      {"array_set_element_intersect_in", "s s[] s S",
       [](Args a) { return is_selected_intersection(a, a.get_set(3)); }},
      {"link_set_to_booleans", "s b[] I",
       [](Args a) {
         return a.get_set(0) ==
                collect_indices(a.get_length(1), a(2), [&](int i) { return a(1, i) == 1; });
       }},
      {"int_set_channel", "i[] I s[] I", is_int_set_channel},
      {"inverse_set", "s[] s[] I I", [](Args a) { return is_mirrored(a, 0) && is_mirrored(a, 1); }},
      {"range", "i[] I s s", is_image},
      {"precede_set", "s[] I I", has_set_precedence},
  };
  for (Predicate& predicate : predicates) predicate.in_model_graph = false;
  return predicates;
}

}  // namespace graft::flatzinc
