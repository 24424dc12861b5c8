#include "cover/clique_cover.hpp"
#include "cover/constraints.hpp"
#include "cover/weighted_cliques.hpp"
#include "graft/graph/independent_set.hpp"
#include "graft/model/watcher.hpp"

namespace graft::cover {
namespace {

/// The edge density above which the exact bitset search is faster than branching. It is higher for
/// a high clustering coefficient, where dominance assigns many vertices.
float estimate_min_bitset_density(const Graph& graph) {
  constexpr int samples = 100;
  int triangles = 0;
  for (int i = 0; i < samples && graph.size() > 0; ++i) {
    const std::span<const int> neighbours = graph.neighbours(i * graph.size() / samples);
    if (neighbours.size() < 2) continue;
    const std::size_t first = i % neighbours.size();
    const std::size_t second = (first + 1 + (i * 7 % (neighbours.size() - 1))) % neighbours.size();
    triangles += static_cast<int>(graph.adjacent(neighbours[first], neighbours[second]));
  }
  return triangles > samples / 3 ? 0.15F : 0.045F;
}

struct BoundSettings : ExactSearchOptions {
  std::shared_ptr<const Graph> graph;
  float bitset_density = estimate_min_bitset_density(*graph);
};

class SizeBound : public Watcher<SizeBound, Gecode::Int::BoolView, BoundSettings> {
 public:
  SizeBound(Gecode::Home home, const Gecode::ViewArray<Gecode::Int::BoolView>& x,
            const std::shared_ptr<const BoundSettings>& settings, Gecode::Int::IntView size,
            const LocalArray<int>& degrees, const LocalArray<CliqueMembership>& memberships)
      : Watcher(home, x, settings, size), degrees_(degrees), memberships_(memberships) {
    for (int v = 0; v < x.size(); ++v) {
      included_weight_ += x[v].one() ? get_weight(v) : 0;
      open_weight_ += x[v].none() ? get_weight(v) : 0;
    }
  }
  SizeBound(Gecode::Space& home, SizeBound& other)
      : Watcher(home, other),
        degrees_(home, other.degrees_),
        memberships_(home, other.memberships_),
        included_weight_(other.included_weight_),
        open_weight_(other.open_weight_),
        search_threshold_(other.search_threshold_),
        at_root_(other.at_root_) {}

  static Gecode::PropCost price() { return Gecode::PropCost::cubic(Gecode::PropCost::HI, 4U); }

  bool assigned(int v) {
    included_weight_ += x_[v].one() ? get_weight(v) : 0;
    open_weight_ -= get_weight(v);
    if (x_[v].zero() && degrees_[v] > 0) search_threshold_ = max_vertices;
    return true;
  }

  Gecode::ExecStatus propagate(Gecode::Space& home,
                               const Gecode::ModEventDelta& /*delta*/) override {
    GECODE_ES_CHECK(bound_by_decided(home));
    // Without an incumbent the bound prunes nothing, so a dive computes it only at the root.
    const bool weighted = graph().has_vertex_weights();
    const bool limited = get_min_excluded() > (weighted ? 0 : 1);
    const bool at_root = std::exchange(at_root_, false);
    if (!at_root && !limited) return Gecode::ES_FIX;

    thread_local Subgraph open;
    open.vertices.clear();
    double arcs = 0;
    for (int v = 0; v < x_.size(); ++v) {
      if (!x_[v].none()) continue;
      open.vertices.push_back(v);
      memberships_[v] = {degrees_[v]};
      arcs += degrees_[v];
    }
    if (open.size() == 0) return Gecode::ES_FIX;
    // On large sparse graphs the reductions and the brancher gain more than bitsets would.
    const double degree = arcs / open.size();
    const bool use_bitsets =
        shared_->reductions != Reductions::off &&
        (open.size() <= max_small_size || degree >= shared_->bitset_density * open.size());
    if (use_bitsets && limited && open.size() < search_threshold_ &&
        open.size() - degree <= IndependentSetSearch::max_subproblem_size) {
      open.connect(graph());
      GECODE_ES_CHECK(search_exactly(home, open));
      return bound_by_decided(home);
    }
    // Clique bounds are too weak on a dense graph that is too large for the exact search.
    if (use_bitsets && limited && !at_root) return Gecode::ES_FIX;
    open.connect(graph());
    const int excluded =
        weighted ? bound_excluded_weight(open) : bound_excluded_count(open, get_min_excluded());
    GECODE_ME_CHECK(total_.gq(home, included_weight_ + open_weight_ - excluded));
    return Gecode::ES_FIX;
  }

 private:
  /// Limits on the conflict search, which takes quadratic time and rarely finds many conflicts.
  static constexpr int max_conflicts = 12;
  static constexpr int max_open_for_conflicts = 2000;

  /// Up to this many open vertices, the bitset search runs at any density.
  static constexpr int max_small_size = 64;

  const Graph& graph() const { return *shared_->graph; }
  int get_weight(int v) const { return static_cast<int>(graph().vertex_weight(v)); }

  /// The open weight that must be excluded for the cover to meet the cost limit.
  int get_min_excluded() const { return included_weight_ + open_weight_ - total_.max(); }

  Gecode::ExecStatus bound_by_decided(Gecode::Space& home) {
    GECODE_ME_CHECK(total_.gq(home, included_weight_));
    GECODE_ME_CHECK(total_.lq(home, included_weight_ + open_weight_));
    return Gecode::ES_OK;
  }

  /// Includes the vertices that the search proves to be in every cover within the limit. If it
  /// proves nothing, the next attempt is deferred until the open subgraph is smaller.
  Gecode::ExecStatus search_exactly(Gecode::Space& home, const Subgraph& open) {
    thread_local IndependentSetSearch search;
    thread_local Buffer<int> weights;
    weights.resize(graph().has_vertex_weights() ? open.size() : 0);
    for (int i = 0; i < length(weights); ++i) weights[i] = get_weight(open.vertices[i]);
    // The work limit exceeds a node's edge scans, and is small enough for timely clock checks.
    const std::int64_t work =
        std::clamp<std::int64_t>(8L * length(open.targets), 3'000'000, 20'000'000);
    const auto& [complete, best, refuted_vertices] =
        search.run(open, weights, get_min_excluded() - 1, work);
    const int size = included_weight_ + open_weight_ - best.weight;
    if (refuted_vertices.empty() && !complete) search_threshold_ = open.size() - (open.size() / 8);
    const bool offers = shared_->offer && !best.vertices.empty();
    if (offers) shared_->offer({make_cover_without(open, best.vertices), size});
    if (offers || best.vertices.empty()) {
      if (complete) return Gecode::ES_FAILED;
      GECODE_ME_CHECK(total_.le(home, size));
      for (const int i : refuted_vertices) GECODE_ME_CHECK(x_[open.vertices[i]].one(home));
      return Gecode::ES_OK;
    }
    GECODE_ME_CHECK(complete ? total_.eq(home, size) : total_.lq(home, size));
    // Another attempt would find the same set again, until branching changes the subgraph.
    if (!complete) search_threshold_ = max_small_size;
    if (!complete || shared_->reductions != Reductions::all) return Gecode::ES_OK;
    const Solution cover = make_cover_without(open, best.vertices);
    for (const int v : open.vertices) GECODE_ME_CHECK(x_[v].eq(home, cover[v]));
    return Gecode::ES_OK;
  }

  /// The cover with all open vertices except `excluded`.
  Solution make_cover_without(const Subgraph& open, std::span<const int> excluded) const {
    Solution cover(x_.size());
    for (int v = 0; v < x_.size(); ++v) cover[v] = x_[v].max();
    for (const int i : excluded) cover[open.vertices[i]] = 0;
    return cover;
  }

  /// An upper bound on the number of open vertices outside a cover.
  int bound_excluded_count(const Subgraph& open, int min_excluded) {
    thread_local CliqueCover cliques;
    int excluded = cliques.split(open);
    const int target_count = excluded - min_excluded + 1;
    if (target_count > 0 && target_count <= std::min(max_conflicts, 1 + (excluded / 3)) &&
        open_weight_ <= max_open_for_conflicts) {
      excluded -= cliques.find_conflicts(open, target_count);
    }
    store_memberships(open, cliques);
    return excluded;
  }

  /// An upper bound on the weight of the open vertices outside a cover.
  int bound_excluded_weight(const Subgraph& open) {
    thread_local WeightedCliques cliques;
    const int excluded = cliques.cover(graph(), open);
    store_memberships(open, cliques);
    return excluded;
  }

  template <class Cliques>
  void store_memberships(const Subgraph& open, const Cliques& cliques) {
    for (int i = 0; i < open.size(); ++i)
      memberships_[open.vertices[i]] = cliques.get_membership(open, i);
  }

  LocalArray<int> degrees_;
  LocalArray<CliqueMembership> memberships_;
  int included_weight_ = 0;
  int open_weight_ = 0;
  /// The exact search runs below this many open vertices. Excluding a vertex resets it.
  int search_threshold_ = max_vertices;
  bool at_root_ = true;
};

}  // namespace

LocalArray<CliqueMembership> post_cover_size(Gecode::Home home, const Gecode::BoolVarArgs& x,
                                             const std::shared_ptr<const Graph>& graph,
                                             const LocalArray<int>& degrees,
                                             const Gecode::IntVar& size,
                                             ExactSearchOptions search) {
  const LocalArray<CliqueMembership> memberships(home, x.size());
  if (home.failed()) return memberships;
  (void)new (home)
      SizeBound(home, Gecode::ViewArray<Gecode::Int::BoolView>(home, x),
                std::make_shared<const BoundSettings>(BoundSettings{std::move(search), graph}),
                size, degrees, memberships);
  return memberships;
}

}  // namespace graft::cover
