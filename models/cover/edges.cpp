#include <algorithm>

#include "cover/constraints.hpp"
#include "graft/model/local_array.hpp"
#include "graft/model/watcher.hpp"

namespace graft::cover {
namespace {

/// One propagator for all edges: one for each would take most of a dense graph's time and memory.
class CoverEdges : public Watcher<CoverEdges, Gecode::Int::BoolView, Graph> {
 public:
  CoverEdges(Gecode::Home home, const Gecode::ViewArray<Gecode::Int::BoolView>& x,
             const std::shared_ptr<const Graph>& graph, const LocalArray<int>& degrees,
             Reductions reductions)
      : Watcher(home, x, graph),
        degree_(degrees),
        excluded_(home, x.size()),
        changed_(home, x.size()),
        reductions_(reductions) {
    for (int v = x.size() - 1; v >= 0; --v) {
      for (const int u : graph->neighbours(v)) degree_[v] += x[u].none();
      if (x[v].zero()) excluded_.add(v);
      if (reductions != Reductions::off) changed_.add(v);
    }
  }
  CoverEdges(Gecode::Space& home, CoverEdges& other)
      : Watcher(home, other),
        degree_(home, other.degree_),
        excluded_(home, other.excluded_),
        changed_(home, other.changed_),
        reductions_(other.reductions_) {}

  static Gecode::PropCost price() { return Gecode::PropCost::binary(Gecode::PropCost::LO); }

  bool assigned(int v) {
    if (x_[v].zero()) excluded_.add(v);
    const int reducible = reductions_ == Reductions::off ? -1 : max_degree;
    const std::span<int> degree = degree_.items();
    for (const int u : shared_->neighbours(v)) {
      if (--degree[u] <= reducible && x_[u].none()) changed_.add(u);
    }
    return !excluded_.empty() || !changed_.empty();
  }

  Gecode::ExecStatus propagate(Gecode::Space& home,
                               const Gecode::ModEventDelta& /*delta*/) override {
    while (!excluded_.empty()) GECODE_ES_CHECK(include_neighbours(home, excluded_.take()));
    // The reductions assume that no open vertex has an excluded neighbour.
    while (!changed_.empty()) {
      const int v = changed_.take();
      if (!x_[v].none() || degree_[v] > max_degree) continue;
      if (degree_[v] == 0) {
        GECODE_ME_CHECK(x_[v].zero_none(home));
        excluded_.take();  // Its neighbours are all in the cover already.
      } else if (outweighs_neighbours(v)) {
        // Including the neighbours isolates v, which enqueues it again.
        GECODE_ES_CHECK(include_neighbours(home, v));
      } else if (const int u = find_dominating_neighbour(v); u >= 0) {
        GECODE_ME_CHECK(x_[u].one_none(home));
      }
    }
    return Gecode::ES_FIX;
  }

 private:
  /// Vertices with more open neighbours are rarely dominated, and expensive to test.
  static constexpr int max_degree = 48;

  /// If so, ties follow a fixed vertex order, so that one optimum survives recomputation.
  bool is_replay_safe() const { return reductions_ == Reductions::replay_safe; }

  Gecode::ExecStatus include_neighbours(Gecode::Space& home, int v) {
    for (const int u : shared_->neighbours(v)) GECODE_ME_CHECK(x_[u].one(home));
    return Gecode::ES_OK;
  }

  /// Whether the open neighbours of `v` can replace it in a cover at no extra weight. Without
  /// weights this needs degree 1, which dominance also detects.
  bool outweighs_neighbours(int v) const {
    const Graph& graph = *shared_;
    if (!graph.has_vertex_weights()) return false;
    double surplus = graph.vertex_weight(v);
    for (const int u : graph.neighbours(v)) surplus -= x_[u].none() ? graph.vertex_weight(u) : 0;
    return is_replay_safe() ? surplus > 0 : surplus >= 0;
  }

  /// An open neighbour that is no heavier and adjacent to all of v's other open neighbours, or -1.
  int find_dominating_neighbour(int v) const {
    const Graph& graph = *shared_;
    std::array<int, max_degree + 1> storage;  // NOLINT(*-member-init): filled below
    int count = 0;
    for (const int u : graph.neighbours(v)) {
      storage[count] = u;
      count += x_[u].none();
    }
    const std::span<const int> open(storage.data(), count);
    for (const int u : open) {
      const double saving = graph.vertex_weight(v) - graph.vertex_weight(u);
      if (degree_[u] < count || saving < 0) continue;
      if (is_replay_safe() && saving == 0 &&
          std::pair(graph.degree(u), u) < std::pair(graph.degree(v), v))
        continue;
      if (std::ranges::all_of(open, [&](int w) { return w == u || graph.adjacent(u, w); }))
        return u;
    }
    return -1;
  }

  LocalArray<int> degree_;  ///< Counts open neighbours.
  WorkList excluded_;       ///< Vertices whose neighbours are not yet included.
  WorkList changed_;        ///< Vertices that may be reducible.
  Reductions reductions_;
};

}  // namespace

LocalArray<int> post_edge_covering(Gecode::Home home, const Gecode::BoolVarArgs& x,
                                   const std::shared_ptr<const Graph>& graph,
                                   Reductions reductions) {
  const LocalArray<int> degrees(home, x.size());
  if (home.failed()) return degrees;
  (void)new (home) CoverEdges(home, Gecode::ViewArray<Gecode::Int::BoolView>(home, x), graph,
                              degrees, reductions);
  return degrees;
}

}  // namespace graft::cover
