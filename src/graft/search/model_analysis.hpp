#pragma once

#include "graft/model/value_costs.hpp"
#include "graft/search/branching.hpp"

namespace graft {

/// Decision variables with the same role in the model, such as all start times.
struct VariableArray {
  std::vector<int> all;   ///< In order, including constants.
  std::vector<int> open;  ///< Those that are open at the root, without duplicates and the cost.
  bool binary = false;    ///< Whether all have the domain {0, 1}.
  bool wide = false;      ///< Whether most are quantities; see Domains::wide().
};

/// What the general search derives from a model's root. It is heuristic, and no proof relies on it.
class ModelAnalysis {
 public:
  /// `root` must be stable, observe the model graph, and outlive this.
  explicit ModelAnalysis(const Subproblem& root);

  const Subproblem& root;
  const ModelGraph& graph;
  SubproblemPtr light_root;  ///< A clone that does not observe the graph, and so clones faster.
  /// Whether the model's own branchers may require the decision variables to be assigned.
  bool phases_first;
  /// The model's own search or, if `phases_first`, the decision variables in input order.
  Branching own_search;
  /// For each decision variable, whether it may be branched on in any order. It is false in phases
  /// with a filter, and in those after a brancher that may depend on its position.
  std::vector<bool> reorderable;
  std::vector<VariableArray> arrays;
  /// For each decision variable, its array and its index in VariableArray::all.
  std::vector<int> array_of;
  std::vector<int> index_of;
  std::vector<int> decision_of;  ///< For each graph variable, its open decision variable or -1.
  std::vector<int> auxiliary_booleans;  ///< The two-valued graph variables that are no decisions.
  ValueCosts costs;
  /// For each decision variable, the sum of its fractions of the linear constraints' ranges.
  std::vector<float> weights;
  bool has_weights = false;  ///< Whether any of their coefficients exceeds 1 in magnitude.

  const VariableArray& get_array(int variable) const { return arrays[array_of[variable]]; }
  /// The variable's index over its array's length.
  double get_position(int variable) const {
    return 1.0 * index_of[variable] / length(get_array(variable).all);
  }
  bool has_value_costs(const VariableArray& array) const {
    return std::ranges::any_of(array.open, [&](int i) { return costs.differ(i); });
  }

 private:
  void find_arrays();
  void compute_weights();
};

/// A propagated clone of `root` with the decision variables fixed to `solution`; null if it fails.
SubproblemPtr clone_at_solution(const Subproblem& root, const Solution& solution);

}  // namespace graft
