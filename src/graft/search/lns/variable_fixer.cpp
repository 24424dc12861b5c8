#include "graft/search/lns/variable_fixer.hpp"

namespace graft {
namespace {

Gecode::IntVar get_int_var(const Subproblem& node, int variable) {
  return node.domains().view<Domains::IntView>(variable);
}

void post_order(Subproblem& node, std::vector<int> fixed, const Solution& solution) {
  std::ranges::sort(fixed, {}, [&](int i) { return std::pair(solution[i], i); });
  Gecode::IntVarArgs sorted;
  for (const int i : fixed) sorted << get_int_var(node, i);
  Gecode::rel(node.home(), sorted, Gecode::IRT_LQ);
}

/// Order constraints may form a cycle, which bounds propagation refutes in time linear in the
/// domain size. So very wide domains are cut down to a margin around the solution's range.
void limit_ranges(Subproblem& node, const VariableArray& array, const Solution& solution) {
  const auto [first, last] =
      std::ranges::minmax(array.open, {}, [&](int i) { return solution[i]; });
  const double margin = 100.0 + solution[last] - solution[first];
  const Domains x = node.domains();
  for (const int i : array.open) {
    if (x.count(i) < 100 * margin) continue;
    const auto bound = [&](double value) {
      return static_cast<int>(std::clamp<double>(value, x.min(i), x.max(i)));
    };
    node.decide(
        {.variable = i, .value = bound(solution[first] - margin), .relation = Relation::at_least});
    node.decide(
        {.variable = i, .value = bound(solution[last] + margin), .relation = Relation::at_most});
  }
}

/// Posts the inverse permutation, and makes the positions of the fixed values increase.
void post_sequence(Subproblem& node, const VariableArray& array, const std::vector<int>& fixed,
                   const Solution& solution, int base) {
  Gecode::Home home = node.home();
  const int count = length(array.all);
  Gecode::IntVarArgs values;
  for (const int i : array.all) values << get_int_var(node, i);
  Gecode::unshare(home, values);
  const Gecode::IntVarArgs positions(home, count, 0, count - 1);
  Gecode::IntVarArgs increasing;
  for (const int i : fixed) increasing << positions[solution[i] - base];
  Gecode::rel(home, increasing, Gecode::IRT_LE);
  Gecode::channel(home, values, base, positions, 0, Gecode::IPL_VAL);
}

}  // namespace

std::optional<int> find_permutation_base(const VariableArray& array, const Solution& solution) {
  if (array.binary) return std::nullopt;
  std::vector<int> values;
  values.reserve(array.all.size());
  for (const int i : array.all) values.push_back(solution[i]);
  std::ranges::sort(values);
  const auto has_gap = [](int a, int b) { return a + 1 != b; };
  if (values[0] < 0 || std::ranges::adjacent_find(values, has_gap) != values.end())
    return std::nullopt;
  return values[0];
}

std::vector<int> find_primary_arrays(const ModelAnalysis& analysis, const Solution& solution,
                                     int cost,
                                     const std::function<bool(SubproblemPtr)>& completes) {
  constexpr int max_tests = 16;
  std::vector<int> primary;
  for (int a = 0; a < length(analysis.arrays); ++a) {
    if (!analysis.arrays[a].open.empty()) primary.push_back(a);
  }
  if (length(primary) > max_tests) return primary;
  // Test wide arrays and later arrays first: they are the most likely to be derived.
  std::vector<int> order(primary.rbegin(), primary.rend());
  std::ranges::stable_partition(order, [&](int a) { return analysis.arrays[a].wide; });
  for (const int tested : order) {
    if (primary.size() == 1) break;
    SubproblemPtr node = analysis.light_root->clone();
    node->limit_cost(cost);
    for (const int a : primary) {
      if (a == tested) continue;
      for (const int i : analysis.arrays[a].open) node->decide({i, solution[i]});
    }
    if (node->status() != Gecode::SS_FAILED && node->cost().min() >= cost &&
        completes(std::move(node)))
      std::erase(primary, tested);
  }
  return primary;
}

VariableFixer::VariableFixer(const ModelAnalysis& analysis, const TaskAnalysis& tasks,
                             const Solution& first)
    : analysis_(analysis), tasks_(tasks) {
  for (const VariableArray& array : analysis.arrays) {
    permutation_.push_back(find_permutation_base(array, first).has_value());
    const auto ones = std::ranges::count_if(array.open, [&](int i) { return first[i] == 1; });
    sparse_.push_back(array.binary && 3 * ones < length(array.open));
  }
}

bool VariableFixer::is_applicable(FixingMode mode, int array) const {
  const VariableArray& variables = analysis_.arrays[array];
  // Aliases can put Booleans and integers in one array.
  const bool integers = std::ranges::max(variables.all) < analysis_.root.domains().integers();
  const bool starts = tasks_.contains(variables.open[0]);
  switch (mode) {
    case FixingMode::ones:
      return sparse_[array];
    case FixingMode::order:
      return integers && !starts && (permutation_[array] || variables.wide);
    case FixingMode::precedences:
      return starts;
    case FixingMode::sequence:
      return integers && permutation_[array];
    default:
      return true;
  }
}

std::vector<FixingScheme> VariableFixer::list_schemes(const std::vector<int>& primary) const {
  std::vector<std::vector<int>> choices{primary};
  if (primary.size() > 1) choices.push_back({primary[0]});
  if (primary.size() > 2) choices.emplace_back(primary.begin(), primary.end() - 1);
  std::vector<FixingScheme> all;
  constexpr std::array mode_names{"values", "ones", "order", "precedences", "sequence"};
  constexpr std::array choice_names{"", " of the first array", " of all arrays but the last"};
  for (int choice = 0; choice < length(choices); ++choice) {
    const std::vector<int>& arrays = choices[choice];
    const auto add = [&](FixingMode mode) {
      all.push_back({arrays, mode,
                     std::string(mode_names.at(static_cast<int>(mode))) + choice_names.at(choice)});
    };
    // With a regular objective the order determines the times, so fixing those wastes iterations.
    if (tasks_.is_regular() && std::ranges::any_of(arrays, [&](int a) {
          return is_applicable(FixingMode::precedences, a);
        })) {
      add(FixingMode::precedences);
      continue;
    }
    for (const FixingMode mode : {FixingMode::values, FixingMode::ones, FixingMode::order,
                                  FixingMode::precedences, FixingMode::sequence}) {
      if (std::ranges::any_of(arrays, [&](int a) { return is_applicable(mode, a); })) add(mode);
    }
  }
  return all;
}

void VariableFixer::list_variables(const FixingScheme& scheme, const Solution& solution,
                                   std::vector<int>& fixed) const {
  fixed.clear();
  for (const int a : scheme.arrays) {
    const bool only_ones = get_mode(scheme, a) == FixingMode::ones;
    std::ranges::copy_if(analysis_.arrays[a].open, std::back_inserter(fixed),
                         [&](int i) { return !only_ones || solution[i] == 1; });
  }
}

void VariableFixer::post(Subproblem& node, const FixingScheme& scheme, const Solution& solution,
                         const Region& freed) const {
  std::vector<int> starts;
  std::vector<int> fixed;
  for (const int a : scheme.arrays) {
    const VariableArray& array = analysis_.arrays[a];
    const FixingMode mode = get_mode(scheme, a);
    fixed.clear();
    std::ranges::copy_if(array.open, std::back_inserter(fixed),
                         [&](int i) { return !freed.contains(i); });
    if (mode == FixingMode::precedences || mode == FixingMode::order)
      limit_ranges(node, array, solution);
    if (mode == FixingMode::precedences) {
      starts.insert(starts.end(), fixed.begin(), fixed.end());
    } else if (mode == FixingMode::order) {
      post_order(node, fixed, solution);
    } else if (const auto base = mode == FixingMode::sequence
                                     ? find_permutation_base(array, solution)
                                     : std::nullopt) {
      post_sequence(node, array, fixed, solution, *base);
    } else {
      for (const int i : fixed) {
        if (mode != FixingMode::ones || solution[i] == 1) node.decide({i, solution[i]});
      }
    }
  }
  if (starts.empty()) return;
  if (tasks_.is_regular()) fix_earlier_tasks(node, starts, solution, freed);
  tasks_.post_partial_order(node, std::move(starts), solution);
}

// Tasks that end before every freed task starts rarely move, and fixing them speeds up propagation.
void VariableFixer::fix_earlier_tasks(Subproblem& node, const std::vector<int>& fixed,
                                      const Solution& solution, const Region& freed) const {
  int first_freed = Gecode::Int::Limits::max;
  for (const int i : freed.vertices()) {
    if (tasks_.contains(i)) first_freed = std::min(first_freed, solution[i]);
  }
  if (first_freed == Gecode::Int::Limits::max) return;
  for (const int task : fixed) {
    if (std::int64_t{solution[task]} + tasks_.get_duration(task) < first_freed)
      node.decide({task, solution[task]});
  }
}

}  // namespace graft
