#pragma once

#include "graft/model/subproblem.hpp"
#include "graft/network/value_network.hpp"

namespace graft {

/// A model as a graph of variables, literals (`x = v`) and constraints, for the value network.
///
/// A variable that is a function of one decision, such as an element or `x = c` reified, has no
/// node: its constraints and its cost apply to that decision's literals. A two-valued decision is
/// one node. A decision with a wide domain and no value costs, such as a start time, has no
/// literals.
class LiteralGraph {
 public:
  /// `root` must be stable and observe its model graph, which must outlive this.
  explicit LiteralGraph(const Subproblem& root);

  bool has_literals() const { return !decisions_.empty(); }
  /// The names of the node and arc types. They depend on the model, and not on its data.
  const std::vector<std::string>& types() const { return types_; }

  /// The residual graph of `node`, a stable clone of the root, with the types of `network`. A
  /// variable with value costs shows only its cheapest values.
  LiteralObservation observe(const Subproblem& node, const ValueNetwork& network) const;

 private:
  class Builder;
  class Observer;

  struct Link {
    int target = 0;
    int type = 0;
    float weight = 0;  ///< A coefficient, if the target is a linear constraint.
  };
  /// The model graph's variables come first, and then its constraints.
  struct Vertex {
    int type = 0;
    float cost = 0;
    std::vector<Link> links = {};  ///< Of a variable or a literal.
  };
  struct Decision {
    int index = 0;     ///< Among the decision variables.
    int variable = 0;  ///< In the model graph.
    std::vector<int> values;
    int first_literal = -1;         ///< The vertex of values[0]; -1 if there are two values.
    std::vector<int> by_cost = {};  ///< Indices into `values`; empty if all cost the same.
  };

  const ModelGraph& graph_;
  std::vector<std::string> types_;
  std::vector<Vertex> vertices_;
  std::vector<Decision> decisions_;
  std::vector<int> auxiliary_variables_;  ///< The other variables that have a node.
  std::vector<std::pair<float, float>> root_bounds_;
};

}  // namespace graft
