#include "graft/model/model_graph.hpp"

#include <cmath>

#include "graft/base/buffer.hpp"

namespace graft {

void ModelGraph::add(Constraint constraint) {
  if (constraint.terms.size() < 2) return;
  for (const Term& term : constraint.terms) {
    variables[term.variable].constraints.push_back(length(constraints));
  }
  constraints.push_back(std::move(constraint));
}

void ModelGraph::normalise_gradients(const std::vector<double>& ranges) {
  double total = 0;
  int count = 0;
  for (int v = 0; v < length(variables); ++v) {
    total += std::abs(variables[v].gradient) * ranges[v];
    count += static_cast<int>(variables[v].gradient != 0);
  }
  if (total == 0) return;
  for (Variable& variable : variables) variable.gradient *= static_cast<float>(count / total);
}

}  // namespace graft
