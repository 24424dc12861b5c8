#include "coloring/edges.hpp"

#include "graft/model/watcher.hpp"

namespace graft::coloring {
namespace {

/// One propagator for all edges: cloning one for each would take most of a search's time.
class EdgeDisequalities : public Watcher<EdgeDisequalities, Gecode::Int::IntView, Graph> {
 public:
  EdgeDisequalities(Gecode::Home home, const Gecode::ViewArray<Gecode::Int::IntView>& x,
                    const std::shared_ptr<const Graph>& graph, const LocalArray<int>& degrees)
      : Watcher(home, x, graph),
        degrees_(degrees),
        removed_colours_(home, x.size()),
        coloured_(home, x.size()) {
    for (int v = 0; v < x.size(); ++v) {
      degrees_[v] = graph->degree(v);
      if (x[v].assigned()) coloured_.add(v);
    }
  }
  EdgeDisequalities(Gecode::Space& home, EdgeDisequalities& other)
      : Watcher(home, other),
        degrees_(home, other.degrees_),
        removed_colours_(home, other.removed_colours_),
        coloured_(home, other.coloured_) {}

  static Gecode::PropCost price() { return Gecode::PropCost::binary(Gecode::PropCost::LO); }

  bool assigned(int v) {
    coloured_.add(v);
    return true;
  }

  Gecode::ExecStatus propagate(Gecode::Space& home,
                               const Gecode::ModEventDelta& /*delta*/) override {
    const std::span<int> degrees = degrees_.items();
    const std::span<std::uint64_t> removed_colours = removed_colours_.items();
    thread_local Buffer<int> to_prune;
    while (!coloured_.empty()) {
      const int v = coloured_.take();
      const int colour = x_[v].val();
      const std::uint64_t bit = colour >= 0 && colour < 64 ? std::uint64_t{1} << colour : 0;
      removed_colours[v] = ~std::uint64_t{0};
      to_prune.resize(shared_->degree(v));
      int count = 0;
      for (const int u : shared_->neighbours(v)) {
        --degrees[u];
        to_prune[count] = u;
        count += static_cast<int>((removed_colours[u] & bit) == 0);
        removed_colours[u] |= bit;
      }
      for (const int u : std::span(to_prune).first(count)) GECODE_ME_CHECK(x_[u].nq(home, colour));
    }
    return Gecode::ES_FIX;
  }

 private:
  LocalArray<int> degrees_;
  /// For each vertex, a bitset of those of the first 64 colours that need no pruning. In a dense
  /// graph most colours are already removed, so this avoids most domain lookups.
  LocalArray<std::uint64_t> removed_colours_;
  WorkList coloured_;  ///< Assigned vertices that are not yet propagated.
};

}  // namespace

LocalArray<int> post_proper_colouring(Gecode::Home home, const Gecode::IntVarArgs& x,
                                      const std::shared_ptr<const Graph>& graph) {
  const LocalArray<int> degrees(home, x.size());
  if (home.failed()) return degrees;
  (void)new (home)
      EdgeDisequalities(home, Gecode::ViewArray<Gecode::Int::IntView>(home, x), graph, degrees);
  return degrees;
}

}  // namespace graft::coloring
