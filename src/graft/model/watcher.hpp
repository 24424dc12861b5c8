#pragma once

#include <gecode/int.hh>
#include <memory>

namespace graft {

/// Base of an incremental propagator, with an advisor for each variable. `Derived` supplies
/// propagate(), the cloning constructor, and
///
///     static Gecode::PropCost price();
///     bool assigned(int index);   // Updates its state; true if propagate() must run.
///
/// `Shared` is immutable data, such as the graph, that all clones use. It also runs when the bounds
/// of `total`, if there is one, change.
template <class Derived, class View, class Shared>
class Watcher : public Gecode::Propagator {
 public:
  Gecode::ExecStatus advise(Gecode::Space& home, Gecode::Advisor& advisor,
                            const Gecode::Delta& /*delta*/) override {
    auto& watch = static_cast<Watch&>(advisor);
    if (!x_[watch.index].assigned()) {
      return static_cast<Derived*>(this)->narrowed(watch.index) ? Gecode::ES_NOFIX : Gecode::ES_FIX;
    }
    return static_cast<Derived*>(this)->assigned(watch.index)
               ? home.ES_NOFIX_DISPOSE(council_, watch)
               : home.ES_FIX_DISPOSE(council_, watch);
  }

  /// Like assigned(), for a variable that lost values but is still open. `Derived` may replace it.
  static bool narrowed(int /*index*/) { return false; }

  Gecode::PropCost cost(const Gecode::Space& /*home*/,
                        const Gecode::ModEventDelta& /*delta*/) const override {
    return Derived::price();
  }

  void reschedule(Gecode::Space& home) override {
    View::schedule(home, *this, Gecode::Int::ME_INT_VAL);
  }

  Gecode::Actor* copy(Gecode::Space& home) override {
    return new (home) Derived(home, static_cast<Derived&>(*this));
  }

  std::size_t dispose(Gecode::Space& home) override {
    home.ignore(*this, Gecode::AP_DISPOSE);
    if (!home.failed()) {
      if (total_.varimp() != nullptr) total_.cancel(home, *this, Gecode::Int::PC_INT_BND);
      for (Gecode::Advisors<Watch> each(council_); each(); ++each) {
        x_[each.advisor().index].cancel(home, each.advisor());
      }
    }
    council_.dispose(home);
    std::destroy_at(&shared_);
    Propagator::dispose(home);
    return sizeof(Derived);
  }

 protected:
  /// Schedules a first run. Variables that are assigned already are not reported.
  Watcher(Gecode::Home home, const Gecode::ViewArray<View>& x, std::shared_ptr<const Shared> shared,
          Gecode::Int::IntView total = {})
      : Propagator(home), x_(x), total_(total), shared_(std::move(shared)), council_(home) {
    home.notice(*this, Gecode::AP_DISPOSE);
    if (total_.varimp() != nullptr) total_.subscribe(home, *this, Gecode::Int::PC_INT_BND);
    for (int i = 0; i < x_.size(); ++i) {
      if (!x_[i].assigned()) x_[i].subscribe(home, *new (home) Watch(home, *this, council_, i));
    }
    View::schedule(home, *this, Gecode::Int::ME_INT_VAL);
  }

  Watcher(Gecode::Space& home, Watcher& other) : Propagator(home, other), shared_(other.shared_) {
    x_.update(home, other.x_);
    if (other.total_.varimp() != nullptr) total_.update(home, other.total_);
    council_.update(home, other.council_);
  }

  Gecode::ViewArray<View> x_;
  Gecode::Int::IntView total_;
  std::shared_ptr<const Shared> shared_;

 private:
  struct Watch : Gecode::Advisor {
    Watch(Gecode::Space& home, Gecode::Propagator& owner, Gecode::Council<Watch>& council,
          int index)
        : Advisor(home, owner, council), index(index) {}
    Watch(Gecode::Space& home, Watch& other) : Advisor(home, other), index(other.index) {}
    int index;
  };

  Gecode::Council<Watch> council_;
};

}  // namespace graft
