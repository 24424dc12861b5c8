#pragma once

#include "graft/search/task_analysis.hpp"

namespace graft {

enum class VariableOrder : std::uint8_t {
  failures,   ///< Last conflict, and then the failure rate over the domain size.
  afc,        ///< Last conflict, and then Gecode's AFC over the domain size.
  conflicts,  ///< Conflict ordering search (Gay et al., 2015).
  widest,     ///< The largest difference between the bounds.
  random,
  input,
  heaviest,  ///< The largest of ModelAnalysis::weights.
  regret,    ///< The largest cost difference between the two cheapest values.
  cheapest,  ///< The smallest objective gradient.
  earliest,  ///< The smallest minimum.
  overlaps,  ///< Orders the two overlapping tasks with the least slack; otherwise as `earliest`.
};

enum class ValueOrder : std::uint8_t {
  smallest,
  largest,
  saved,  ///< That of BranchingHeuristic::save_values(), or else the smallest.
  random,
  cheapest,  ///< By ModelAnalysis::costs.
  probed,    ///< Strong branching: by the cost's lower bound after propagation.
};

/// The key in Priors of a heuristic with these orders.
std::string get_name(VariableOrder variables, ValueOrder values);

/// One branch of a choice.
struct Alternative {
  Move move;
  bool taken = true;            ///< If false, the branch is the move's negation.
  int successor = -1;           ///< If not -1, the branch is that the move's task precedes this.
  std::vector<Move> more = {};  ///< Further moves of the branch.
};
using Alternatives = std::vector<Alternative>;

/// A variable and value order that is far cheaper than the general rule or a network, and that may
/// mix the variables of several phases. Not thread-safe.
///
/// With `tasks`, the orders `earliest` and `overlaps` are incomplete: they skip delayed schedules.
class BranchingHeuristic {
 public:
  /// It branches on decision variables or, if `observed`, on the model graph's variables. Orders
  /// that need costs or tasks do not support `observed`.
  BranchingHeuristic(const ModelAnalysis& analysis, bool observed, Random& random,
                     std::function<bool()> try_count_node);

  VariableOrder variable_order = VariableOrder::failures;
  ValueOrder value_order = ValueOrder::saved;
  bool splits = false;  ///< Whether a move keeps the half of the domain that contains the value.
  /// The variables to branch on. Each stage is assigned before the next starts.
  std::vector<std::vector<int>> stages;
  const TaskAnalysis* tasks = nullptr;
  const ModelAnalysis& analysis;

  Domains get_domains(const Subproblem& node) const {
    return observed_ ? node.observed() : node.domains();
  }
  History& get_history() { return history_; }
  void save_values(const Solution& solution);
  /// The branches at `node`, given the `open` variables of its stage.
  Alternatives choose(const Subproblem& node, std::span<const int> open);
  void commit(Subproblem& node, const Alternative& alternative) const;

 private:
  int choose_variable(const Domains& x, std::span<const int> open);
  double compute_merit(const Domains& x, int variable) const;
  bool is_quantity(const Domains& x, int variable) const;
  Move choose_move(const Domains& x, int variable);
  Alternatives probe(const Subproblem& node, int variable);
  Alternatives start_or_postpone(const Domains& x, int variable) const;
  Alternatives order_overlap(const Domains& x);

  bool observed_;
  Random& random_;
  std::function<bool()> try_count_node_;
  History history_;
  std::vector<int> saved_;
};

/// Makes `heuristic` branch in place of the subproblem's phases while one of its variables is open.
/// The model's own branchers assign the rest. `heuristic` must outlive the search.
void post_heuristic(Subproblem& subproblem, BranchingHeuristic& heuristic);

}  // namespace graft
