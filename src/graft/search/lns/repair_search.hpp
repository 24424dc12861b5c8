#pragma once

#include "graft/search/subsolver.hpp"
#include "graft/search/tree/branching_heuristic.hpp"

namespace graft {

/// How to branch in a neighbourhood: by a Branching, or else by a heuristic with these orders.
struct Repair {
  std::optional<Branching> branching = std::nullopt;
  VariableOrder variable_order = VariableOrder::failures;
  ValueOrder value_order = ValueOrder::smallest;
  std::string name = {};  ///< Its key in Priors.

  bool observes() const { return branching && branching->observes(); }
  /// Whether one dive through the whole instance is likely to give a good solution.
  bool is_greedy() const {
    return branching ? observes() : variable_order >= VariableOrder::regret;
  }
};

/// Runs short branch-and-bound searches, which prove nothing. Not thread-safe.
class RepairSearch {
 public:
  struct Limits {
    int failures = 0;
    double deadline = 0;
    bool first_solution = false;
  };
  struct Outcome {
    SubproblemPtr best;
    bool exhausted = false;
  };

  explicit RepairSearch(SearchWorker& worker);

  /// Makes the heuristics branch on `arrays`, and returns the repairs that suit those.
  std::vector<Repair> prepare(const std::vector<int>& arrays, const TaskAnalysis& tasks);
  /// Sets the values for ValueOrder::saved.
  void save_values(const Solution& solution) { heuristic_.save_values(solution); }

  /// `node` is a clone of the root, with its fixed variables and cost limit posted.
  Outcome search(SubproblemPtr node, const Repair& repair, const Limits& limits);
  /// Completes `node` with the model's own branchers; null if that takes more than a few failures.
  SubproblemPtr complete(SubproblemPtr node);

 private:
  SearchWorker& worker_;
  BranchingHeuristic heuristic_;
  int probe_count_ = 0;  ///< In the current search.
};

}  // namespace graft
