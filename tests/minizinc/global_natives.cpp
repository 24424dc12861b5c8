#include <algorithm>
#include <numeric>
#include <set>

#include "minizinc/natives.hpp"

namespace graft::test {
namespace {

using Args = const Arguments&;

/// Whether the test holds for each index of x.
bool holds_for_all(const Values& x, const std::function<bool(int)>& test) {
  for (int i = 0; i < std::ssize(x); ++i) {
    if (!test(i)) return false;
  }
  return true;
}

/// The sum of a term for each index of x.
std::int64_t sum_over(const Values& x, const std::function<std::int64_t(int)>& term) {
  std::int64_t sum = 0;
  for (int i = 0; i < std::ssize(x); ++i) sum += term(i);
  return sum;
}

std::int64_t count_value(const Values& x, std::int64_t value) {
  return std::count(x.begin(), x.end(), value);
}
std::int64_t count_distinct(const Values& x) { return std::ssize(std::set(x.begin(), x.end())); }
bool is_index(const Values& x, std::int64_t i) { return i >= 0 && i < std::ssize(x); }
bool in_set(std::int64_t element, std::int64_t set) { return (make_singleton(element) & set) != 0; }

bool is_covered(Args a) {
  return holds_for_all(a[0], [&](int i) { return count_value(a[1], a[0][i]) > 0; });
}
bool has_counts(Args a) {
  return holds_for_all(a[1], [&](int i) { return count_value(a[0], a[1][i]) == a[2][i]; });
}
bool has_counts_between(Args a) {
  return holds_for_all(a[1], [&](int i) {
    return a[2][i] <= count_value(a[0], a[1][i]) && count_value(a[0], a[1][i]) <= a[3][i];
  });
}

bool is_row(Args a) {
  for (auto row = a[1].begin(); row != a[1].end(); row += std::ssize(a[0])) {
    if (std::equal(a[0].begin(), a[0].end(), row)) return true;
  }
  return false;
}

bool is_accepted(Args a) {
  std::int64_t state = a(4);
  for (const std::int64_t symbol : a[0]) {
    if (state == 0 || symbol < 1 || symbol > a(2)) return false;
    state = a[3][((state - 1) * a(2)) + symbol - 1];
  }
  return in_set(state, a(5));
}

bool is_circuit(const Values& next, std::int64_t first) {
  std::int64_t at = 0;
  return holds_for_all(next, [&](int step) {
    at = next[at] - first;
    return is_index(next, at) && (at == 0) == (step + 1 == std::ssize(next));
  });
}

/// The cost of the leg from each stop, for the arguments of circuit_cost.
Values list_arc_costs(Args a) {
  Values costs;
  for (const std::int64_t next : a[1]) costs.push_back(a[0][(costs.size() * a[1].size()) + next]);
  return costs;
}
bool has_cost(Args a, std::int64_t cost) {
  return is_circuit(a[1], 0) &&
         sum_over(a[1], [costs = list_arc_costs(a)](int i) { return costs[i]; }) == cost;
}

bool fits_capacity(const Values& start, const Values& duration,
                   const std::function<std::int64_t(int)>& use, std::int64_t capacity) {
  return holds_for_all(start, [&](int j) {
    return sum_over(start, [&](int i) {
             return start[i] <= start[j] && start[j] < start[i] + duration[i] ? use(i) : 0;
           }) <= capacity;
  });
}

bool are_apart(const Values& start, const Values& size, int i, int j) {
  return i == j || start[i] + size[i] <= start[j] || start[j] + size[j] <= start[i];
}
bool holds_for_all_pairs(const Values& x, const std::function<bool(int, int)>& test) {
  return holds_for_all(x,
                       [&](int i) { return holds_for_all(x, [&](int j) { return test(i, j); }); });
}

bool windows_hold(Args a, const std::function<bool(std::int64_t)>& counts) {
  return holds_for_all(a[0], [&](int first) {
    const std::int64_t found = sum_over(
        a[0], [&](int i) { return i >= first && i < first + a(2) && counts(a[0][i]) ? 1 : 0; });
    return first + a(2) > std::ssize(a[0]) || (a(3) <= found && found <= a(4));
  });
}

/// Whether the sets are disjoint, with that union.
bool is_partition(const Values& sets, std::int64_t whole) {
  return holds_for_all_pairs(sets,
                             [&](int i, int j) { return i == j || (sets[i] & sets[j]) == 0; }) &&
         sum_over(sets, [&](int i) { return sets[i]; }) == whole;
}

/// Whether a test holds for the sets at the places, counted from 1, that the first argument holds.
bool test_selected_sets(Args a, const std::function<bool(const Values&)>& test) {
  Values sets;
  for (const std::int64_t index : list_elements(a(0))) {
    if (!is_index(a[1], index - 1)) return false;
    sets.push_back(a[1][index - 1]);
  }
  return test(sets);
}
bool has_intersection(Args a, std::int64_t universe) {
  return test_selected_sets(a, [&](const Values& sets) {
    return std::accumulate(sets.begin(), sets.end(), universe, std::bit_and()) == a(2);
  });
}

/// Those that exist for integers and for Booleans.
std::vector<Native> list_typed_natives(const std::string& type) {
  const std::string x = type.substr(0, 1);
  const std::string rows = type == "int" ? " I[nm]" : " B[nm]";
  const auto index = [](Args a, Values::const_iterator at) {
    return a(2) == a(1) + (at - a[0].begin());
  };
  return {
      {"gecode_increasing_" + type, x + "[n]", [](Args a) { return std::ranges::is_sorted(a[0]); }},
      {"gecode_decreasing_" + type, x + "[n]",
       [](Args a) { return std::is_sorted(a[0].rbegin(), a[0].rend()); }},
      {"gecode_array_" + type + "_lt", x + "[n] " + x + "[m]", [](Args a) { return a[0] < a[1]; }},
      {"gecode_array_" + type + "_lq", x + "[n] " + x + "[m]", [](Args a) { return a[0] <= a[1]; }},
      {"gecode_member_" + type,
       x + "[n] " + x,
       [](Args a) { return count_value(a[0], a(1)) > 0; },
       {"_reif"}},
      {"gecode_table_" + type, x + "[n]" + rows, is_row, {"_reif", "_imp"}, 1},
      {"gecode_maximum_arg_" + type + "_offset",
       x + "[n] I0:2+ i",
       [=](Args a) { return index(a, std::max_element(a[0].begin(), a[0].end())); },
       {},
       1},
      {"gecode_minimum_arg_" + type + "_offset",
       x + "[n] I0:2+ i",
       [=](Args a) { return index(a, std::min_element(a[0].begin(), a[0].end())); },
       {},
       1},
  };
}

std::vector<Native> list_counting_natives() {
  return {
      {"gecode_all_different_int", "i[n]",
       [](Args a) { return count_distinct(a[0]) == std::ssize(a[0]); }},
      {"gecode_all_equal_int", "i[n]", [](Args a) { return count_distinct(a[0]) <= 1; }},
      {"gecode_nvalue", "i i[n]", [](Args a) { return count_distinct(a[1]) == a(0); }},
      {"gecode_count",
       "i[n] i i",
       [](Args a) { return count_value(a[0], a(1)) == a(2); },
       {"_reif"}},
      {"gecode_at_least_int", "I i[n] I", [](Args a) { return count_value(a[1], a(2)) >= a(0); }},
      {"gecode_at_most_int", "I i[n] I", [](Args a) { return count_value(a[1], a(2)) <= a(0); }},
      {"gecode_among", "i i[n] S",
       [](Args a) {
         return sum_over(a[1], [&](int i) { return in_set(a[1][i], a(2)) ? 1 : 0; }) == a(0);
       }},
      {"gecode_global_cardinality", "i-1:3~[n] I-1:3~[m] i-1:3+[m]", has_counts},
      {"gecode_global_cardinality_closed", "i-1:2~[n] I-1:2~[m] i-1:3+[m]",
       [](Args a) { return has_counts(a) && is_covered(a); }},
      {"gecode_global_cardinality_low_up", "i-1:3~[n] I-1:3~[m] I-1:2[m] I-1:5+[m]",
       has_counts_between},
      {"gecode_global_cardinality_low_up_closed", "i-1:2~[n] I-1:2~[m] I-1:2[m] I-1:5+[m]",
       [](Args a) { return has_counts_between(a) && is_covered(a); }},
      {"gecode_among_seq_int",
       "i[n] S I1:n I-1:2+ I-1:4+",
       [](Args a) { return windows_hold(a, [&](std::int64_t x) { return in_set(x, a(1)); }); },
       {},
       1},
      {"gecode_among_seq_bool",
       "b[n] B I1:n I-1:2+ I-1:4+",
       [](Args a) { return windows_hold(a, [&](std::int64_t x) { return x == a(1); }); },
       {},
       1},
  };
}

std::vector<Native> list_ordering_natives() {
  const auto is_inverse = [](Args a) {
    return holds_for_all(a[0], [&](int i) {
      return is_index(a[2], a[0][i] - a(1)) && a[2][a[0][i] - a(1)] == i + a(3);
    });
  };
  const auto is_sorted_copy = [](Args a) {
    return std::ranges::is_sorted(a[1]) &&
           std::is_permutation(a[0].begin(), a[0].end(), a[1].begin());
  };
  const auto value_precedes = [](Args a) {
    const auto later = std::find(a[0].begin(), a[0].end(), a(2));
    return later == a[0].end() || std::find(a[0].begin(), later, a(1)) != later;
  };
  return {
      {"gecode_sort", "i[n] i[n]", is_sorted_copy},
      {"gecode_sort", "i1:4~[n] i1:4~[n]", is_sorted_copy},
      {"gecode_inverse_offsets", "i0:n+[n] I0:1 i0:n[n] I0:1", is_inverse},
      {"gecode_precede", "i[n] I I", value_precedes},
      {"gecode_regular", "i0:3+[n] I3:3 I2:2 I0:3[6] I1:3 S1:3", is_accepted},
      {"gecode_circuit", "I0:1~ i-1:n~[n]", [](Args a) { return is_circuit(a[1], a(0)); }, {}, 1},
      {"gecode_circuit_cost",
       "I-1:1+[nn] i-1:n[n] i",
       [](Args a) { return has_cost(a, a(2)); },
       {},
       1},
      {"gecode_circuit_cost_array",
       "I-1:1+[nn] i0:n[n] i-1:1+[n] i",
       [](Args a) { return has_cost(a, a(3)) && list_arc_costs(a) == a[2]; },
       {},
       1},
  };
}

std::vector<Native> list_packing_natives() {
  const auto has_loads = [](Args a) {
    return holds_for_all(a[1], [&](int i) { return is_index(a[0], a[1][i] - a(3)); }) &&
           holds_for_all(a[0], [&](int bin) {
             return a[0][bin] ==
                    sum_over(a[1], [&](int i) { return a[1][i] - a(3) == bin ? a[2][i] : 0; });
           });
  };
  const auto cumulative = [](Args a) {
    return fits_capacity(a[0], a[1], [&](int i) { return a[2][i]; }, a(3));
  };
  const auto no_overlap = [](Args a) {
    return holds_for_all_pairs(a[0], [&](int i, int j) {
      return are_apart(a[0], a[1], i, j) || are_apart(a[2], a[3], i, j);
    });
  };
  return {
      {"gecode_bin_packing_load", "i-1:4+[n] i-1:n[m] I0:3+[m] I0:0", has_loads},
      // The solver library sees to tasks of no duration.
      {"gecode_cumulatives", "i[n] i1:3+[n] i0:3+[n] i0:4+", cumulative},
      {"gecode_cumulatives", "i[n] i1:3+[n] I0:3+[n] i0:4+", cumulative},
      {"gecode_cumulatives", "i-2:4[n] i1:3[n] i0:3+[n] I0:4+", cumulative},
      {"gecode_cumulatives", "i[n] I1:3+[n] I0:3+[n] i0:4+", cumulative},
      {"gecode_nooverlap", "i[n] i0:2+[n] i-1:1~[n] i0:2+[n]", no_overlap, {}, 1},
      {"gecode_nooverlap", "i[n] I0:3+[n] i-1:1~[n] I0:2+[n]", no_overlap, {}, 1},
      {"gecode_schedule_unary", "i[n] I0:2+[n]",
       [](Args a) {
         return holds_for_all_pairs(a[0],
                                    [&](int i, int j) { return are_apart(a[0], a[1], i, j); });
       }},
      {"gecode_schedule_unary_optional", "i[n] I0:2+[n] b[n]",
       [](Args a) {
         return holds_for_all_pairs(a[0], [&](int i, int j) {
           return a[2][i] * a[2][j] == 0 || are_apart(a[0], a[1], i, j);
         });
       }},
      {"gecode_schedule_cumulative_optional", "i[n] I0:3+[n] I0:3+[n] b[n] I0:4+",
       [](Args a) {
         return fits_capacity(a[0], a[1], [&](int i) { return a[2][i] * a[3][i]; }, a(4));
       }},
  };
}

std::vector<Native> list_set_natives() {
  const auto is_linked = [](Args a) {
    return a(0) == sum_over(a[1], [&](int i) { return a[1][i] * make_singleton(i + a(2)); });
  };
  const auto is_channelled = [](Args a) {
    return holds_for_all(a[0], [&](int i) { return is_index(a[2], a[0][i] - a(3)); }) &&
           holds_for_all(a[2], [&](int j) {
             return a[2][j] == sum_over(a[0], [&](int i) {
                      return a[0][i] == j + a(3) ? make_singleton(i + a(1)) : 0;
                    });
           });
  };
  const auto is_image = [](Args a) {
    std::int64_t image = 0;
    for (const std::int64_t index : list_elements(a(2))) {
      if (!is_index(a[0], index - a(1)) || make_singleton(a[0][index - a(1)]) == 0) return false;
      image |= make_singleton(a[0][index - a(1)]);
    }
    return image == a(3);
  };
  return {
      {"gecode_disjoint", "s s", [](Args a) { return (a(0) & a(1)) == 0; }},
      {"gecode_array_set_partition", "s[n] S", [](Args a) { return is_partition(a[0], a(1)); }},
      {"gecode_link_set_to_booleans", "s0:4 b[n] I0:1", is_linked, {}, 1},
      {"gecode_int_set_channel", "i0:3[n] I0:1 s0:n[n] I1:1", is_channelled, {}, 1},
      {"gecode_int_set_channel", "i0:3[n] I0:0 s0:n[n] I0:0", is_channelled, {}, 1},
      {"gecode_range", "i[n] I1:1 s1:n s-2:2", is_image, {}, 1},
      {"gecode_array_set_element_intersect",
       "s1:n s0:2[n] s0:2",
       [](Args a) { return has_intersection(a, -1); },
       {},
       1},
      {"gecode_array_set_element_intersect_in",
       "s1:n s0:2[n] s0:2 S0:2",
       [](Args a) { return has_intersection(a, a(3)); },
       {},
       1},
      {"gecode_array_set_element_union",
       "s1:n s1:3[n] s1:n",
       [](Args a) {
         return test_selected_sets(a, [&](const Values& sets) {
           return std::ranges::fold_left(sets, 0L, std::bit_or()) == a(2);
         });
       },
       {},
       1},
      {"gecode_range", "i1:3[n] I1:1 s1:n s1:n", is_image, {}, 1},
      {"gecode_array_set_element_partition",
       "s1:n s0:2[n] s0:2",
       [](Args a) {
         return test_selected_sets(a, [&](const Values& sets) { return is_partition(sets, a(2)); });
       },
       {},
       1},
  };
}

}  // namespace

std::vector<Native> list_global_natives() {
  std::vector<Native> natives;
  for (const auto& more :
       {list_typed_natives("int"), list_typed_natives("bool"), list_counting_natives(),
        list_ordering_natives(), list_packing_natives(), list_set_natives()}) {
    natives.insert(natives.end(), more.begin(), more.end());
  }
  return natives;
}

}  // namespace graft::test
