#pragma once

#include <gecode/int.hh>
#include <memory>
#include <span>

#include "graft/model/subproblem.hpp"

namespace graft {

/// An optional base class for a space that minimises `cost` and customises its search. Propagation
/// must assign `cost` once the decision variables are assigned. A subclass posts no brancher.
class Model : public Gecode::Space {
 public:
  /// The solution in a solved space; by default, the variables' values.
  virtual Solution solution() const { return subproblem_->values(); }

  /// The value that Gecode's variable selections try first for a variable.
  virtual int preferred_value(int variable) const { return domains().min(variable); }
  /// Breaks the ties of Gecode's variable selections, higher first; by default, the vertex's
  /// degree.
  virtual double priority(int variable) const {
    return graph_ != nullptr ? graph_->degree(variable) : 0;
  }

  /// For a model with one propagator for all edges: each variable's number of open neighbours.
  /// Gecode's `degree` selections then read it in place of the number of propagators.
  virtual std::span<const int> open_degrees() const { return {}; }

  /// Called where a dive has failed. Returns a model in which it can continue, or null.
  virtual std::unique_ptr<Model> rescue() const { return nullptr; }
  /// Whether a dive should take rescue() although this space has not failed yet.
  virtual bool is_stranded() const { return false; }

  /// What training minimises at the end of a dive: the cost, or a finer measure where that is
  /// coarse.
  virtual double training_cost() const { return subproblem_->penalised_cost(); }
  /// The cost that the decisions so far have incurred. Its increases are Q-learning's rewards.
  virtual double cost_so_far() const { return cost().min(); }

  Subproblem& subproblem() const { return *subproblem_; }
  Domains domains() const { return subproblem_->domains(); }
  Gecode::IntVar cost() const { return subproblem_->cost().view(); }
  const Graph& graph() const { return *graph_; }

  /// Posts `x[variable] = value` or, unless `equal`, `x[variable] != value`.
  void decide(int variable, int value, bool equal = true) {
    subproblem_->decide({variable, value}, equal);
  }
  void limit_cost(int limit) { subproblem_->limit_cost(limit); }
  /// For Gecode's own branch and bound.
  void constrain(const Gecode::Space& best) override;

  /// False for a restricted model, which may omit all optimal solutions and so proves nothing.
  bool exhaustive = true;
  /// A lower bound on the instance's cost, if the model knows one apart from `cost`.
  int instance_bound = Gecode::Int::Limits::min;

 protected:
  /// `graph`, if there is one, has a vertex for each variable.
  explicit Model(std::shared_ptr<const Graph> graph = nullptr);
  Model(Model& other);

  /// Names the decision variables and the cost. Call it once.
  void set_variables(const Gecode::BoolVarArgs& x, const Gecode::IntVar& cost);
  void set_variables(const Gecode::IntVarArgs& x, const Gecode::IntVar& cost);

 private:
  SubproblemHandle subproblem_;
  const Graph* graph_;
  std::shared_ptr<const Graph>
      new_graph_;  ///< Owns it until set_variables() hands it to the phase.
};

}  // namespace graft
