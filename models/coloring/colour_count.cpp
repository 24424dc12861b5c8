#include "coloring/colour_count.hpp"

#include <algorithm>
#include <variant>

#include "graft/model/local_array.hpp"
#include "graft/model/watcher.hpp"

namespace graft::coloring {
namespace {

class ColourCount : public Watcher<ColourCount, Gecode::Int::IntView, std::monostate> {
 public:
  ColourCount(Gecode::Home home, const Gecode::ViewArray<Gecode::Int::IntView>& x,
              Gecode::Int::IntView count)
      : Watcher(home, x, nullptr, count), pending_(home, x.size()), open_count_(x.size()) {
    for (int v = 0; v < x.size(); ++v) {
      if (x[v].assigned()) assigned(v);
    }
  }
  ColourCount(Gecode::Space& home, ColourCount& other)
      : Watcher(home, other),
        pending_(home, other.pending_),
        open_count_(other.open_count_),
        used_count_(other.used_count_),
        max_count_(other.max_count_) {}

  static Gecode::PropCost price() { return Gecode::PropCost::unary(Gecode::PropCost::LO); }

  bool assigned(int v) {
    const int before = std::exchange(used_count_, std::max(used_count_, x_[v].val() + 1));
    return --open_count_ == 0 || used_count_ > before;
  }

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): Watcher dispatches statically.
  bool narrowed(int v) {
    if (!skips_first_unused(v)) return false;
    pending_.add(v);
    return true;
  }

  Gecode::ExecStatus propagate(Gecode::Space& home,
                               const Gecode::ModEventDelta& /*delta*/) override {
    if (std::exchange(max_count_, total_.max()) > total_.max()) {
      for (Gecode::Int::IntView& colour : x_) GECODE_ME_CHECK(colour.le(home, max_count_));
    }
    while (!pending_.empty()) {
      const int v = pending_.take();
      if (skips_first_unused(v)) GECODE_ME_CHECK(x_[v].le(home, used_count_));
    }
    GECODE_ME_CHECK(total_.gq(home, used_count_));
    if (open_count_ == 0) GECODE_ME_CHECK(total_.lq(home, used_count_));
    return Gecode::ES_FIX;
  }

 private:
  bool skips_first_unused(int v) const {
    return x_[v].max() > used_count_ && !x_[v].in(used_count_);
  }

  WorkList pending_;
  int open_count_;
  int used_count_ = 0;
  int max_count_ = Gecode::Int::Limits::max;
};

}  // namespace

void post_colour_count(Gecode::Home home, const Gecode::IntVarArgs& x,
                       const Gecode::IntVar& count) {
  if (home.failed()) return;
  (void)new (home) ColourCount(home, Gecode::ViewArray<Gecode::Int::IntView>(home, x), count);
}

}  // namespace graft::coloring
