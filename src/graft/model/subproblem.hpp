#pragma once

#include <concepts>
#include <memory>
#include <utility>
#include <vector>

#include "graft/model/history.hpp"
#include "graft/model/shared_model_data.hpp"
#include "graft/network/residual.hpp"

namespace graft {

/// A solution without a space: by default, the values of the decision variables.
using Solution = std::vector<int>;

/// What the search minimises: a variable, its negation, or 0 in a satisfaction problem.
class Cost {
 public:
  Cost() = default;
  Cost(Gecode::Int::IntView view, bool negated) : view_(view), negated_(negated) {}

  bool exists() const { return view_.varimp() != nullptr; }
  bool negated() const { return negated_; }
  Gecode::Int::IntView view() const { return view_; }

  int min() const { return !exists() ? 0 : negated_ ? -view_.max() : view_.min(); }
  int max() const { return !exists() ? 0 : negated_ ? -view_.min() : view_.max(); }
  /// The cost of a solved space.
  int val() const { return min(); }
  unsigned int size() const { return exists() ? view_.size() : 1; }

 private:
  Gecode::Int::IntView view_;
  bool negated_ = false;
};

class Model;
class SubproblemPtr;

/// A Gecode space, its decision variables and an optional cost. It is a local object that is cloned
/// with the space, so the space may be of any class. A SubproblemHandle keeps it alive in clones.
class Subproblem : public Gecode::LocalObject {
 public:
  /// A new one without variables.
  explicit Subproblem(Gecode::Space& home);
  /// A failed one, in a space of its own.
  static SubproblemPtr failure();

  // These four describe the problem, and come before the first clone.

  /// Adds the variables as a new phase, and returns its number.
  int add_phase(const Gecode::IntVarArgs& x, Phase phase = {});
  int add_phase(const Gecode::BoolVarArgs& x, Phase phase = {});
  void set_cost(const Cost& cost) { cost_ = cost; }
  /// Gives a model graph that was recorded, with its variables.
  void set_model_graph(ModelGraph graph, const Gecode::IntVarArgs& ints,
                       const Gecode::BoolVarArgs& bools);

  /// Whether it has been cloned or declared complete, after which it takes no more phases.
  bool sealed() const { return sealed_; }
  /// Declares that the space is complete.
  void seal();
  /// Asks SharedModelData::find_cost, once, unless a cost has been set.
  void look_for_cost() {
    if (!std::exchange(cost_sought_, true) && !cost_.exists()) find_cost();
  }
  /// Discards data that was derived from an unfinished model, as when a constructor calls status().
  /// It must not be sealed.
  void reopen();

  Gecode::Space& space() const { return *space_; }
  /// For constraints that a search posts repeatedly. Gecode keeps each new propagator's global
  /// record until the last clone is deleted; these share the anchor's record, if there is an
  /// anchor.
  Gecode::Home home() const {
    return anchor_ != nullptr ? (*space_)(*anchor_) : Gecode::Home(*space_);
  }
  /// Called by the propagator that keeps the subproblem in this space; see attachment.hpp.
  void set_anchor(Gecode::Propagator& anchor) { anchor_ = &anchor; }
  SharedModelData& shared_data() const;
  Domains domains() const { return {ints_, bools_}; }
  Cost cost() const { return cost_; }
  /// The space as a Model, which brings optional refinements, or null.
  Model* model() const { return model_; }

  /// The node at which the first phase that has a variable left would branch.
  Node node() const;
  Node node(int phase) const { return {*space_, domains(), this, phase}; }

  /// It is discovered on first use, when the space must be stable.
  const ModelGraph& model_graph() const;
  /// The model graph's variables.
  Domains observed() const {
    return observes_ ? Domains(observed_ints_, observed_bools_) : domains();
  }
  /// Makes clones cheaper, for a search that never reads the model graph.
  void stop_observing();

  /// This thread's History of this space and its clones. Branchers update it only after the first
  /// call of history(); until then tracked_history() is null.
  History& history() const;
  History* tracked_history() const;
  /// Gives this space and its future clones a new, empty history.
  void forget_history();

  Gecode::SpaceStatus status() { return space_->status(); }
  bool failed() const { return space_->failed(); }
  /// The space must be failed or stable: status() has been called since its last change.
  SubproblemPtr clone() const;

  /// Posts the move or, unless `taken`, its opposite.
  void decide(const Move& move, bool taken = true) { decide(domains(), move, taken); }
  /// The same for a move on other variables of the space, such as observed().
  void decide(const Domains& x, const Move& move, bool taken = true);
  /// Removes all but `values` from a decision variable.
  void restrict_domain(int variable, const std::vector<int>& values);
  void limit_cost(int limit);

  /// These delegate to the Model if there is one, and otherwise use its defaults.
  Solution solution() const;
  double training_cost() const;
  double cost_so_far() const;
  /// The decision variables' smallest values.
  Solution values() const;
  /// The cost, and for a failed space a penalty that is higher the more variables were still open.
  double penalised_cost() const;

  Gecode::Actor* copy(Gecode::Space& home) override;
  std::size_t dispose(Gecode::Space& home) override;

 private:
  friend class Model;
  struct Shared;

  Subproblem(Gecode::Space& home, Subproblem& other);
  void find_cost();

  Gecode::Space* space_;
  Model* model_ = nullptr;
  Gecode::Propagator* anchor_ = nullptr;
  Subproblem* last_copy_ = nullptr;
  std::shared_ptr<Shared> shared_;
  Gecode::ViewArray<Gecode::Int::IntView> ints_;
  Gecode::ViewArray<Gecode::Int::BoolView> bools_;
  Gecode::ViewArray<Gecode::Int::IntView> observed_ints_;
  Gecode::ViewArray<Gecode::Int::BoolView> observed_bools_;
  Cost cost_;
  bool observes_ = false;
  bool cost_sought_ = false;
  mutable bool sealed_ = false;
};

/// For a member of a space, a propagator or a brancher.
class SubproblemHandle : public Gecode::LocalHandle {
 public:
  explicit SubproblemHandle(Subproblem& subproblem) : LocalHandle(&subproblem) {}
  /// For a cloning constructor.
  SubproblemHandle(Gecode::Space& home, SubproblemHandle& other) { update(home, other); }

  Subproblem& operator*() const { return *static_cast<Subproblem*>(object()); }
  Subproblem* operator->() const { return &**this; }
};

struct DeleteSpace {
  void operator()(Subproblem* subproblem) const { delete &subproblem->space(); }
};

/// Owns a subproblem by owning its space.
class SubproblemPtr : public std::unique_ptr<Subproblem, DeleteSpace> {
 public:
  using unique_ptr::unique_ptr;
  template <std::derived_from<Model> Derived>
  SubproblemPtr(std::unique_ptr<Derived> model)
      : unique_ptr(model ? &model.release()->subproblem() : nullptr) {}

  /// Gives up the subproblem, and returns its space.
  std::shared_ptr<const Gecode::Space> share_space() {
    return std::shared_ptr<const Gecode::Space>(&release()->space());
  }
};

/// Whether the node's phase may branch on one of its variables: it is open and passes the filter.
inline bool may_branch(const Node& node, const Phase& phase, int variable) {
  return node.x.open(variable) && (!phase.filter || phase.filter(node, variable));
}

}  // namespace graft
