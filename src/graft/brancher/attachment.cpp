#include "graft/brancher/attachment.hpp"

#include <string_view>
#include <typeinfo>

#include "graft/base/error.hpp"
#include "graft/brancher/brancher.hpp"

namespace graft {
namespace {

/// Keeps a subproblem in every clone. Branchers cannot, since Gecode deletes those that are done.
/// It subscribes to nothing, so it never runs.
class Anchor : public Gecode::Propagator {
 public:
  static Gecode::PropagatorGroup anchors() {
    static const Gecode::PropagatorGroup group;
    return group;
  }

  Anchor(Gecode::Home home, Subproblem& subproblem) : Propagator(home), handle(subproblem) {
    handle->set_anchor(*this);
  }
  Anchor(Gecode::Space& home, Anchor& other) : Propagator(home, other), handle(home, other.handle) {
    handle->set_anchor(*this);
  }

  Gecode::Actor* copy(Gecode::Space& home) override { return new (home) Anchor(home, *this); }
  Gecode::PropCost cost(const Gecode::Space& /*home*/,
                        const Gecode::ModEventDelta& /*delta*/) const override {
    return Gecode::PropCost::unary(Gecode::PropCost::LO);
  }
  void reschedule(Gecode::Space& /*home*/) override {}
  Gecode::ExecStatus propagate(Gecode::Space& /*home*/,
                               const Gecode::ModEventDelta& /*delta*/) override {
    return Gecode::ES_FIX;
  }
  std::size_t dispose(Gecode::Space& home) override {
    Propagator::dispose(home);
    return sizeof(*this);
  }

  SubproblemHandle handle;
};

bool is_attached(const Subproblem& subproblem) { return subproblem.shared_data().attached; }
bool is_unfinished(const Subproblem& subproblem) {
  return is_attached(subproblem) && !subproblem.sealed();
}

/// A function that a brancher calls may attach further subproblems during the search.
bool is_adopted(const Subproblem& subproblem) {
  return subproblem.shared_data().find_in != nullptr;
}

/// The subproblem of an anchor, or null for a propagator that only shares an anchor's record.
Subproblem* get_anchored(const Gecode::Propagator& propagator) {
  return typeid(propagator) == typeid(Anchor) ? &*static_cast<const Anchor&>(propagator).handle
                                              : nullptr;
}

int count_attached(const Gecode::Space& space) {
  int count = 0;
  for (Gecode::Propagators each(space, Anchor::anchors()); each(); ++each) {
    const Subproblem* found = get_anchored(each.propagator());
    count += static_cast<int>(found != nullptr && is_attached(*found));
  }
  return count;
}

/// Searches the branchers first, because there are far fewer of them than propagators.
Subproblem* find(const Gecode::Space& space, bool (*predicate)(const Subproblem&)) {
  if (Subproblem* found = find_subproblem(space, predicate)) return found;
  for (Gecode::Propagators each(space, Anchor::anchors()); each(); ++each) {
    Subproblem* found = get_anchored(each.propagator());
    if (found != nullptr && predicate(*found)) return found;
  }
  return nullptr;
}

}  // namespace

void anchor(Subproblem& subproblem) {
  Gecode::Space& space = subproblem.space();
  (void)new (space) Anchor(space(Anchor::anchors()), subproblem);
}

Subproblem& attached_subproblem(Gecode::Space& space) {
  if (Subproblem* found = find(space, is_unfinished)) {
    found->reopen();
    return *found;
  }
  Subproblem& created = *new (space) Subproblem(space);
  created.shared_data().attached = true;
  anchor(created);
  return created;
}

SubproblemPtr adopt(std::unique_ptr<Gecode::Space> space) {
  if (space->failed()) return Subproblem::failure();
  Subproblem* subproblem = find(*space, is_attached);
  if (subproblem == nullptr || subproblem->shared_data().phases.empty()) {
    throw InputError(
        "the model names no decision variables; call graft::branch(*this, x) in its constructor");
  }
  if (count_attached(*space) > 1) {
    throw InputError(
        "the model calls graft::branch(), minimize() or maximize() both before and after it is "
        "cloned, as a search engine does; make all those calls first");
  }
  subproblem->shared_data().find_in = [](const Gecode::Space& clone) -> const Subproblem& {
    return *find(clone, is_adopted);
  };
  subproblem->seal();
  (void)space.release();  // NOLINT(bugprone-unused-return-value): the subproblem owns it now.
  return SubproblemPtr(subproblem);
}

bool has_open_constraints(const Gecode::Space& space) {
  for (Gecode::Propagators each(space, Gecode::PropagatorGroup::all); each(); ++each) {
    const std::type_info& kind = typeid(each.propagator());
    // Gecode's recorders for tracing, action and CHB never fail.
    const bool records = std::string_view(kind.name()).find("Recorder") != std::string_view::npos;
    if (kind != typeid(Anchor) && !records && !each.propagator().disabled()) return true;
  }
  return false;
}

}  // namespace graft
