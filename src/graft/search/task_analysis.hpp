#pragma once

#include "graft/search/model_analysis.hpp"

namespace graft {

/// Detects the decision variables that behave like start times, without knowing the constraints. A
/// task's duration is the smallest lag with which it delays another variable.
class TaskAnalysis {
 public:
  /// Probes the variables of wide arrays whose duration no recorded constraint states, while
  /// `try_count_node` allows. `solution` shows which tasks do not overlap.
  TaskAnalysis(const ModelAnalysis& analysis, const Solution& solution,
               const std::function<bool()>& try_count_node);

  bool empty() const { return starts_.empty(); }
  bool contains(int variable) const { return !empty() && durations_[variable] >= 0; }
  int get_duration(int task) const { return durations_[task]; }
  /// The tasks that share a resource or a disjunction with `task`.
  const std::vector<int>& get_conflicts(int task) const { return conflicts_[task]; }
  /// The conflicting pairs that appear unable to overlap.
  const std::vector<std::pair<int, int>>& get_disjunctions() const { return disjunctions_; }
  /// Whether all conflicting pairs are disjunctions, as in a job shop.
  bool is_disjunctive() const { return disjunctive_; }
  /// Whether the objective appears regular: like a makespan, it is best at the earliest starts.
  bool is_regular() const { return regular_; }

  void post_precedence(Subproblem& node, int before, int after) const;
  /// Posts a partial-order schedule: conflicting tasks in `fixed` keep their order in `solution`.
  void post_partial_order(Subproblem& node, std::vector<int> fixed, const Solution& solution) const;
  /// Makes `task` start no later than its last conflicting predecessor in `solution`, if any.
  void post_swap(Subproblem& node, int task, const Solution& solution) const;

 private:
  bool test_regular(const ModelAnalysis& analysis, const Solution& solution) const;
  void find_conflicts(const ModelAnalysis& analysis, const Solution& solution);

  bool disjunctive_ = false;
  bool regular_ = false;
  std::vector<int> starts_;
  std::vector<int> durations_;  ///< For each decision variable; -1 if it is no task.
  std::vector<std::vector<int>> conflicts_;
  std::vector<std::pair<int, int>> disjunctions_;
};

}  // namespace graft
