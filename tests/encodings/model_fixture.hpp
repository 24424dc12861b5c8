#pragma once

#include "graft/encodings/value_beliefs.hpp"

namespace graft::test {

struct TestDomain {
  TestDomain(int low, int high) : values(low, high) {}
  TestDomain(Gecode::IntSet values) : values(std::move(values)) {}

  Gecode::IntSet values;
};

/// Integer variables without propagators, so that their domains stay as a test wrote them.
class UnconstrainedVariables : public Gecode::Space {
 public:
  explicit UnconstrainedVariables(const std::vector<TestDomain>& domains) {
    Gecode::IntVarArgs x;
    for (const TestDomain& domain : domains) x << Gecode::IntVar(*this, domain.values);
    views_ = {*this, x};
  }
  Gecode::Space* copy() override { return nullptr; }

  Domains domains() const { return Domains(views_); }

 private:
  Gecode::ViewArray<Gecode::Int::IntView> views_;
};

/// A model graph that a test specifies directly. All its variables are decisions.
struct ModelFixture {
  explicit ModelFixture(const std::vector<TestDomain>& domains) : variables(domains) {
    graph.variables.resize(domains.size());
    for (int i = 0; i < length(domains); ++i) graph.decisions.push_back(i);
  }

  void minimise(const std::vector<float>& gradients) {
    for (int i = 0; i < length(gradients); ++i) graph.variables[i].gradient = gradients[i];
  }
  /// There is a coefficient for each variable, which is 0 for those that take no part.
  void add_linear(const std::vector<float>& coefficients, Kind kind, double limit) {
    ModelGraph::Constraint constraint{kind, false, limit, {}};
    for (int i = 0; i < length(coefficients); ++i) {
      if (coefficients[i] != 0) constraint.terms.push_back({i, coefficients[i]});
    }
    graph.add(constraint);
  }
  void add_all_different(const std::vector<int>& scope) {
    ModelGraph::Constraint constraint{Kind::differ, false, 0, {}};
    for (const int i : scope) constraint.terms.push_back({i});
    graph.add(constraint);
  }

  void estimate() {
    open.fill(graph, variables.domains());
    duals.compute(open);
    beliefs.compute(graph, variables.domains(), open, duals);
  }

  // These take the ModelGraph index of an open variable.
  float get_field(int variable) const { return duals.field[open.open_index[variable]]; }
  int find_likeliest(int variable) const {
    return beliefs.values[beliefs.find_likeliest(open.open_index[variable])];
  }
  std::vector<int> get_listed_values(int variable) const {
    const int v = open.open_index[variable];
    return {beliefs.values.begin() + beliefs.first[v],
            beliefs.values.begin() + beliefs.first[v + 1]};
  }
  int get_entry(int variable, int value) const {
    const std::vector<int> values = get_listed_values(variable);
    const auto index = static_cast<int>(std::ranges::find(values, value) - values.begin());
    return beliefs.first[open.open_index[variable]] + index;
  }
  float get_belief(int variable, int value) const {
    return beliefs.belief[get_entry(variable, value)];
  }

  UnconstrainedVariables variables;
  ModelGraph graph;
  OpenModel open;
  DualValues duals;
  ValueBeliefs beliefs;
};

inline std::vector<TestDomain> make_equal_domains(int count, int low, int high) {
  std::vector<TestDomain> domains(count, TestDomain(low, high));
  return domains;
}

}  // namespace graft::test
