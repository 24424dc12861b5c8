// The semantics of Gecode's global constraints on integers and Booleans.

#include <algorithm>
#include <functional>

#include "graft/minizinc/model/predicates.hpp"

namespace graft::flatzinc {
namespace {

using Args = const ArgumentValues&;

Values sort_values(Values values) {
  std::ranges::sort(values);
  return values;
}

std::int64_t count_distinct(Values values) {
  std::ranges::sort(values);
  return std::ranges::unique(values).begin() - values.begin();
}

bool is_all_different_with_offsets(Args a) {
  Values values = a[1];
  for (int i = 0; i < length(values); ++i) values[i] += a(0, i);
  return count_distinct(values) == length(values);
}

/// global_cardinality: each count is between the arguments 2 and `MaxArgument`.
template <int MaxArgument, bool Closed>
bool has_cardinalities(Args a) {
  const Values values = sort_values(a[0]);
  const Values cover = sort_values(a[1]);
  const auto is_covered = [&](std::int64_t x) { return std::ranges::binary_search(cover, x); };
  return (!Closed || std::ranges::all_of(values, is_covered)) &&
         holds_for_all(length(cover), [&](int i) {
           const auto count = std::ssize(std::ranges::equal_range(values, a(1, i)));
           return a(2, i) <= count && count <= a(MaxArgument, i);
         });
}

/// among_seq: each window has between a(3) and a(4) elements of `counted`.
bool has_window_counts(Args a, const IntSet& counted) {
  std::int64_t count = 0;
  return holds_for_all(a.get_length(0), [&](int i) {
    count += counted.contains(a(0, i)) ? 1 : 0;
    if (i >= a(2)) count -= counted.contains(a(0, i - a(2))) ? 1 : 0;
    return i + 1 < a(2) || (a(3) <= count && count <= a(4));
  });
}

bool is_table_row(Args a) {
  const Values row = a[0];
  for (int first = 0; first < a.get_length(1); first += length(row)) {
    if (holds_for_all(length(row), [&](int i) { return a(1, first + i) == row[i]; })) return true;
  }
  return false;
}

bool is_accepted_word(Args a) {
  std::int64_t state = a(4);
  for (const std::int64_t symbol : a[0]) {
    if (state == 0 || symbol < 1 || symbol > a(2)) return false;
    state = a(3, ((state - 1) * a(2)) + symbol - 1);
  }
  return a.get_set(5).contains(state);
}

/// Whether argument 1 holds the successors of one cycle through all nodes, numbered from `first`.
bool is_hamiltonian_cycle(Args a, std::int64_t first) {
  std::int64_t node = 0;
  return holds_for_all(a.get_length(1), [&](int step) {
    node = a(1, node) - first;
    return is_index(a, 1, node) && (node == 0) == (step + 1 == a.get_length(1));
  });
}

template <bool HasArcCosts>
bool has_circuit_cost(Args a) {
  if (!is_hamiltonian_cycle(a, 0)) return false;
  Values costs;
  for (const std::int64_t next : a[1])
    costs.push_back(a(0, (std::ssize(costs) * a.get_length(1)) + next));
  return (!HasArcCosts || costs == a[2]) &&
         std::ranges::fold_left(costs, 0LL, std::plus()) == a(HasArcCosts ? 3 : 2);
}

bool is_inverse(Args a) {
  return holds_for_all(a.get_length(0), [&](int i) {
    return is_index(a, 2, a(0, i) - a(1)) && a(2, a(0, i) - a(1)) == i + a(3);
  });
}

template <class Compare>
bool is_extremum_index(Args a) {
  const Values x = a[0];
  return !x.empty() && a(2) == a(1) + (std::ranges::min_element(x, Compare()) - x.begin());
}

bool has_value_precedence(Args a) {
  const Values x = a[0];
  const auto later = std::ranges::find(x, a(2));
  return later == x.end() || std::find(x.begin(), later, a(1)) != later;
}

bool has_bin_loads(Args a) {
  Values loads(a.get_length(0));
  for (int item = 0; item < a.get_length(1); ++item) {
    if (!is_index(a, 0, a(1, item) - a(3))) return false;
    loads[a(1, item) - a(3)] += a(2, item);
  }
  return loads == a[0];
}

template <bool Optional>
bool is_within_capacity(Args a) {
  std::vector<std::pair<std::int64_t, std::int64_t>> events;  // Time, and change of the load.
  for (int task = 0; task < a.get_length(0); ++task) {
    if (a(1, task) <= 0 || (Optional && a(3, task) == 0)) continue;
    events.emplace_back(a(0, task), a(2, task));
    events.emplace_back(a(0, task) + a(1, task), -a(2, task));
  }
  std::ranges::sort(events);
  std::int64_t load = 0;
  return std::ranges::all_of(
      events, [&](const auto& event) { return (load += event.second) <= a(Optional ? 4 : 3); });
}

/// Whether no two tasks overlap in the arguments 0 and 1, except those that `is_exempt`.
template <class IsExempt>
bool are_disjoint(Args a, IsExempt is_exempt) {
  std::vector<std::array<std::int64_t, 3>> tasks(a.get_length(0));  // Start, end and index.
  for (int i = 0; i < length(tasks); ++i) tasks[i] = {a(0, i), a(0, i) + a(1, i), i};
  std::ranges::sort(tasks);
  for (auto task = tasks.begin(); task != tasks.end(); ++task) {
    for (auto later = task + 1; later != tasks.end() && (*later)[0] < (*task)[1]; ++later) {
      if (!is_exempt((*task)[2], (*later)[2])) return false;
    }
  }
  return true;
}

bool are_rectangles_disjoint(Args a) {
  return are_disjoint(a, [&](std::int64_t i, std::int64_t j) {
    return a(2, i) + a(3, i) <= a(2, j) || a(2, j) + a(3, j) <= a(2, i);
  });
}

}  // namespace

std::vector<Predicate> list_global_predicates() {
  std::vector<Predicate> predicates{
      {"all_different_int", "i[]", [](Args a) { return count_distinct(a[0]) == a.get_length(0); }},
      {"all_different_offset", "I[n] i[n]", is_all_different_with_offsets, {}, {}, {}, false},
      {"all_equal_int", "i[]", [](Args a) { return count_distinct(a[0]) <= 1; }},
      {"nvalue", "i i[]", [](Args a) { return count_distinct(a[1]) == a(0); }},
      {"count", "i[] i i", [](Args a) { return std::ranges::count(a[0], a(1)) == a(2); }},
      {"at_least_int", "I i[] I", [](Args a) { return std::ranges::count(a[1], a(2)) >= a(0); }},
      {"at_most_int", "I i[] I", [](Args a) { return std::ranges::count(a[1], a(2)) <= a(0); }},
      {"among", "i i[] S",
       [](Args a) {
         return a(0) ==
                std::ranges::count_if(a[1], [&](auto x) { return a.get_set(2).contains(x); });
       }},
      {"among_seq_int", "i[] S I I I", [](Args a) { return has_window_counts(a, a.get_set(1)); }},
      {"among_seq_bool", "b[] B I I I",
       [](Args a) { return has_window_counts(a, IntSet({a(1), a(1)})); }},
      {"global_cardinality", "i[] I[n] i[n]", has_cardinalities<2, false>},
      {"global_cardinality_closed", "i[] I[n] i[n]", has_cardinalities<2, true>},
      {"global_cardinality_low_up", "i[] I[n] I[n] I[n]", has_cardinalities<3, false>},
      {"global_cardinality_low_up_closed", "i[] I[n] I[n] I[n]", has_cardinalities<3, true>},
      {"sort", "i[n] i[n]", [](Args a) { return sort_values(a[0]) == a[1]; }},
      {"inverse_offsets", "i[n] I i[n] I", is_inverse},
      {"precede", "i[] I I", has_value_precedence},
      {"regular", "i[] I I I[] I S", is_accepted_word},
      {"circuit", "I i[]", [](Args a) { return is_hamiltonian_cycle(a, a(0)); }},
      {"circuit_cost", "I[] i[] i", has_circuit_cost<false>},
      {"circuit_cost_array", "I[] i[n] i[n] i", has_circuit_cost<true>},
      {"bin_packing_load", "i[] i[n] I[n] I", has_bin_loads},
      {"cumulatives", "i[n] i[n] i[n] i", is_within_capacity<false>},
      {"schedule_cumulative_optional", "i[n] I[n] I[n] b[n] I", is_within_capacity<true>},
      {"schedule_unary", "i[n] I[n]",
       [](Args a) { return are_disjoint(a, [](auto, auto) { return false; }); }},
      {"schedule_unary_optional", "i[n] I[n] b[n]",
       [](Args a) {
         return are_disjoint(a, [&](auto i, auto j) { return a(2, i) * a(2, j) == 0; });
       }},
      {"nooverlap", "i[n] i[n] i[n] i[n]", are_rectangles_disjoint},
  };
  // The letter `i` also admits Booleans.
  for (const std::string type : {"int", "bool"}) {
    predicates.insert(
        predicates.end(),
        {{"increasing_" + type, "i[]", [](Args a) { return std::ranges::is_sorted(a[0]); }},
         {"decreasing_" + type, "i[]",
          [](Args a) { return std::ranges::is_sorted(a[0], std::greater()); }},
         {"array_" + type + "_lt", "i[] i[]", [](Args a) { return a[0] < a[1]; }},
         {"array_" + type + "_lq", "i[] i[]", [](Args a) { return a[0] <= a[1]; }},
         {"member_" + type, "i[] i", [](Args a) { return std::ranges::contains(a[0], a(1)); }},
         {"table_" + type, "i[] I[]", is_table_row},
         {"minimum_arg_" + type + "_offset", "i[] I i", is_extremum_index<std::less<>>},
         {"maximum_arg_" + type + "_offset", "i[] I i", is_extremum_index<std::greater<>>}});
  }
  return predicates;
}

}  // namespace graft::flatzinc
