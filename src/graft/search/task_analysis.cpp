#include "graft/search/task_analysis.hpp"

#include <boost/dynamic_bitset.hpp>
#include <cmath>
#include <numeric>

namespace graft {
namespace {

/// The smallest lag that a recorded constraint puts between `variable` and a successor, or 0.
int find_stated_duration(const ModelAnalysis& analysis, int variable) {
  const int id = analysis.graph.decisions[variable];
  if (id < 0) return 0;
  double minimum = INFINITY;
  for (const int c : analysis.graph.variables[id].constraints) {
    const ModelGraph::Constraint& sum = analysis.graph.constraints[c];
    if (sum.kind != Kind::at_most || sum.terms.size() != 2 || sum.limit >= 0) continue;
    const int own = sum.terms[0].variable == id ? 0 : 1;
    if (sum.terms[own].coefficient == 1 && sum.terms[1 - own].coefficient == -1)
      minimum = std::min(minimum, -sum.limit);
  }
  return minimum < analysis.root.domains().count(variable) ? static_cast<int>(minimum) : 0;
}

/// The smallest lag of another start, or else of the cost, after `variable` is delayed to `late`.
/// It is 0 if no bound changes.
int probe_duration(const Subproblem& root, const VariableArray& array, int variable, int late) {
  const Domains before = root.domains();
  // A last task delays the makespan only once it ends after all others.
  const int middle = std::midpoint(before.min(variable), before.max(variable));
  const int start =
      std::min(std::max(late, std::min(root.cost().min(), middle)), before.max(variable));
  const SubproblemPtr probe = root.clone();
  probe->decide({.variable = variable, .value = start, .relation = Relation::at_least});
  if (probe->status() == Gecode::SS_FAILED) return 0;
  const Domains after = probe->domains();
  std::optional<std::int64_t> minimum;
  const auto consider = [&](int earlier, int now) {
    const std::int64_t lag = std::int64_t{now} - start;
    if (now > earlier && lag > 0) minimum = std::min(lag, minimum.value_or(lag));
  };
  for (const int other : array.open) consider(before.min(other), after.min(other));
  if (!minimum) consider(root.cost().min(), probe->cost().min());
  return minimum && *minimum < before.count(variable) ? static_cast<int>(*minimum) : 0;
}

}  // namespace

TaskAnalysis::TaskAnalysis(const ModelAnalysis& analysis, const Solution& solution,
                           const std::function<bool()>& try_count_node)
    : durations_(solution.size(), -1), conflicts_(solution.size()) {
  constexpr int sample_size = 8;
  constexpr int max_tasks = 3000;  // Limits the quadratic list of pairs.
  const Domains x = analysis.root.domains();
  for (const VariableArray& array : analysis.arrays) {
    if (!array.wide || length(starts_) + length(array.open) > max_tasks) continue;
    int late = Gecode::Int::Limits::min;
    for (const int variable : array.open) late = std::max(late, x.min(variable) + 1);
    std::vector<int> found;
    int positive_count = 0;
    for (const int variable : array.open) {
      if (length(found) == sample_size && positive_count == 0) break;
      const int stated = find_stated_duration(analysis, variable);
      if (stated == 0 && !try_count_node()) break;
      found.push_back(stated > 0 ? stated
                                 : probe_duration(*analysis.light_root, array, variable, late));
      positive_count += static_cast<int>(found.back() > 0);
    }
    if (found.size() < array.open.size() || 2 * positive_count < length(found)) continue;
    for (int i = 0; i < length(found); ++i) durations_[array.open[i]] = found[i];
    starts_.insert(starts_.end(), array.open.begin(), array.open.end());
  }
  if (!empty()) find_conflicts(analysis, solution);
  if (std::ranges::all_of(conflicts_,
                          [](const std::vector<int>& others) { return others.empty(); }))
    starts_.clear();
  regular_ = !empty() && test_regular(analysis, solution);
}

bool TaskAnalysis::test_regular(const ModelAnalysis& analysis, const Solution& solution) const {
  const SubproblemPtr node = analysis.light_root->clone();
  post_partial_order(*node, starts_, solution);
  for (const VariableArray& array : analysis.arrays) {
    for (const int i : array.open) {
      if (!array.wide) node->decide({i, solution[i]});
    }
  }
  if (node->status() == Gecode::SS_FAILED) return false;
  const int bound = node->cost().min();
  for (const int task : starts_) node->decide({task, node->domains().min(task)});
  return node->status() != Gecode::SS_FAILED && node->cost().min() == bound;
}

void TaskAnalysis::find_conflicts(const ModelAnalysis& analysis, const Solution& solution) {
  const auto end = [&](int task) { return std::int64_t{solution[task]} + durations_[task]; };
  std::vector<std::pair<int, int>> pairs;
  for (const ModelGraph::Constraint& constraint : analysis.graph.constraints) {
    const Kind kind = constraint.kind;
    if (kind != Kind::resource && kind != Kind::global && kind != Kind::reified) continue;
    std::vector<int> sharing;
    for (const ModelGraph::Term& term : constraint.terms) {
      const int variable = analysis.decision_of[term.variable];
      if (variable >= 0 && contains(variable)) sharing.push_back(variable);
    }
    std::ranges::sort(sharing, {}, [&](int task) { return solution[task]; });
    const bool disjoint = std::ranges::adjacent_find(sharing, [&](int a, int b) {
                            return end(a) > solution[b];
                          }) == sharing.end();
    for (int i = 0; i < length(sharing); ++i) {
      for (int j = 0; j < i; ++j) {
        const std::pair<int, int> pair = std::minmax(sharing[i], sharing[j]);
        if (pair.first == pair.second) continue;
        pairs.push_back(pair);
        if (disjoint) disjunctions_.push_back(pair);
      }
    }
  }
  for (auto* list : {&pairs, &disjunctions_}) {
    std::ranges::sort(*list);
    list->erase(std::unique(list->begin(), list->end()), list->end());
  }
  disjunctive_ = !pairs.empty() && pairs.size() == disjunctions_.size();
  for (const auto& [a, b] : pairs) {
    conflicts_[a].push_back(b);
    conflicts_[b].push_back(a);
  }
}

void TaskAnalysis::post_precedence(Subproblem& node, int before, int after) const {
  const Domains x = node.domains();
  const auto start = [&](int task) { return Gecode::IntVar(x.view<Domains::IntView>(task)); };
  Gecode::linear(node.home(), Gecode::IntArgs({1, -1}),
                 Gecode::IntVarArgs({start(before), start(after)}), Gecode::IRT_LQ,
                 -durations_[before]);
}

void TaskAnalysis::post_swap(Subproblem& node, int task, const Solution& solution) const {
  int predecessor = -1;
  const auto end = [&](int i) { return std::int64_t{solution[i]} + durations_[i]; };
  for (const int other : conflicts_[task]) {
    if (end(other) <= solution[task] && (predecessor < 0 || end(other) > end(predecessor)))
      predecessor = other;
  }
  if (predecessor < 0) return;
  if (disjunctive_) return post_precedence(node, task, predecessor);
  const Domains x = node.domains();
  Gecode::rel(node.home(), Gecode::IntVar(x.view<Domains::IntView>(task)), Gecode::IRT_LQ,
              Gecode::IntVar(x.view<Domains::IntView>(predecessor)));
}

void TaskAnalysis::post_partial_order(Subproblem& node, std::vector<int> fixed,
                                      const Solution& solution) const {
  std::ranges::sort(fixed, {}, [&](int task) { return std::pair(solution[task], task); });
  std::vector<int> rank(solution.size(), -1);
  // Skip precedences that are transitively implied.
  std::vector<boost::dynamic_bitset<>> ancestors(fixed.size(),
                                                 boost::dynamic_bitset<>(fixed.size()));
  std::vector<char> is_conflicting(fixed.size());
  for (int b = 0; b < length(fixed); ++b) {
    rank[fixed[b]] = b;
    for (const int other : conflicts_[fixed[b]]) {
      if (rank[other] >= 0) is_conflicting[rank[other]] = 1;
    }
    for (int a = b - 1; a >= 0; --a) {
      if (std::exchange(is_conflicting[a], 0) == 0 || ancestors[b][a] ||
          std::int64_t{solution[fixed[a]]} + durations_[fixed[a]] > solution[fixed[b]]) {
        continue;
      }
      post_precedence(node, fixed[a], fixed[b]);
      ancestors[b] |= ancestors[a];
      ancestors[b].set(a);
    }
  }
}

}  // namespace graft
