#include "graft/encodings/open_model.hpp"

#include <cmath>

namespace graft {

void OpenModel::fill(const ModelGraph& graph, const Domains& x) {
  variables.clear();
  constraints.clear();
  terms_.clear();
  open_index.resize(graph.variables.size());
  lower_bounds_.resize(graph.variables.size());
  open_counts_.assign(graph.constraints.size(), 0);
  for (int id = 0; id < length(graph.variables); ++id) {
    lower_bounds_[id] = x.min(id);
    open_index[id] = x.open(id) ? length(variables) : -1;
    if (open_index[id] < 0) continue;
    Variable& added =
        variables.emplace_back(Variable{id, -1, lower_bounds_[id], x.max(id), x.count(id), 0, 0});
    added.cost = graph.variables[id].gradient * added.range();
    // A count of 2 or more, without overflow.
    for (const int c : graph.variables[id].constraints)
      open_counts_[c] = open_counts_[c] != 0 ? 2 : 1;
  }
  for (int i = 0; i < length(graph.decisions); ++i) {
    const int id = graph.decisions[i];
    if (id >= 0 && open_index[id] >= 0) variables[open_index[id]].decision = i;
  }
  for (int c = 0; c < length(graph.constraints); ++c) {
    if (open_counts_[c] == 2) add(graph.constraints[c]);
  }
}

void OpenModel::add(const ModelGraph::Constraint& constraint) {
  Constraint open{constraint.kind, constraint.defines_objective, length(terms_), 0, 0, 0};
  const bool linear = open.is_linear();
  double rhs = constraint.limit;
  float spread = 0;
  float min_sum = 0;
  for (const ModelGraph::Term& term : constraint.terms) {
    rhs -= static_cast<double>(term.coefficient) * lower_bounds_[term.variable];
    const int v = open_index[term.variable];
    if (v < 0) continue;
    const float weight = term.coefficient * (linear ? variables[v].range() : 1);
    terms_.push_back({v, weight, term.shift});
    spread += std::abs(weight);
    min_sum += std::min(0.F, weight);
  }
  open.size = length(terms_) - open.first;
  if (constraint.kind == Kind::at_most && rhs >= min_sum + spread) {
    terms_.resize(open.first);
    return;
  }
  const float unit = static_cast<float>(open.size) / spread;
  for (int t = open.first; t < length(terms_); ++t) {
    terms_[t].weight *= unit;
    ++variables[terms_[t].variable].degree;
  }
  if (linear) {
    open.rhs = static_cast<float>(rhs) * unit;
    open.slack = std::max(1e-3F, open.rhs - (min_sum * unit));
  }
  constraints.push_back(open);
}

}  // namespace graft
