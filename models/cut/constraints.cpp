#include "cut/constraints.hpp"

#include <algorithm>
#include <cstdlib>

#include "cut/cycle_packing.hpp"
#include "graft/model/watcher.hpp"

namespace graft::cut {
namespace {

using BoolViews = Gecode::ViewArray<Gecode::Int::BoolView>;

/// Sums that change with each decision, shared by the two propagators.
struct Totals {
  int fixed_loss = 0;  ///< Of decided edges, and of each open vertex on its better side.
  int open = 0;
};

/// Bounds the loss by the decided edges. It updates the vertex weights and the totals
/// incrementally, in time proportional to the decided vertex's degree.
class DecidedLoss : public Watcher<DecidedLoss, Gecode::Int::BoolView, Graph> {
 public:
  DecidedLoss(Gecode::Home home, const BoolViews& x, const std::shared_ptr<const Graph>& graph,
              Gecode::Int::IntView loss, const LocalArray<VertexWeights>& weights,
              const LocalArray<Totals>& totals, Reductions reductions)
      : Watcher(home, x, graph, loss),
        weights_(weights),
        totals_(totals),
        changed_(home, x.size()),
        reductions_(reductions) {
    totals_[0].open = x.size();
    for (int v = 0; v < x.size(); ++v) {
      for (int arc = graph->first_arc(v); arc < graph->first_arc(v + 1); ++arc) {
        weights_[v].open_weight += std::abs(static_cast<int>(graph->weight(arc)));
      }
      changed_.add(v);
    }
  }
  DecidedLoss(Gecode::Space& home, DecidedLoss& other)
      : Watcher(home, other),
        weights_(home, other.weights_),
        totals_(home, other.totals_),
        changed_(home, other.changed_),
        reductions_(other.reductions_) {}

  static Gecode::PropCost price() { return Gecode::PropCost::linear(Gecode::PropCost::LO, 4U); }

  bool assigned(int v) {
    const Graph& graph = *shared_;
    Totals& totals = totals_[0];
    const int side = x_[v].one() ? 1 : -1;
    totals.fixed_loss += std::max(0, -side * weights_[v].bias);
    --totals.open;
    for (int arc = graph.first_arc(v); arc < graph.first_arc(v + 1); ++arc) {
      const int u = graph.target(arc);
      if (!x_[u].none()) continue;
      VertexWeights& weights = weights_[u];
      const int change = -side * static_cast<int>(graph.weight(arc));
      // If this edge opposes the bias, the smaller of the two is lost whichever side u takes.
      if ((change < 0) != (weights.bias < 0)) {
        totals.fixed_loss += std::min(std::abs(change), std::abs(weights.bias));
      }
      weights.bias += change;
      weights.open_weight -= std::abs(change);
      if (is_bias_dominant(weights)) changed_.add(u);
    }
    return true;
  }

  Gecode::ExecStatus propagate(Gecode::Space& home,
                               const Gecode::ModEventDelta& /*delta*/) override {
    while (!changed_.empty()) {
      const int v = changed_.take();
      if (x_[v].none() && is_bias_dominant(weights_[v])) {
        GECODE_ME_CHECK(x_[v].eq(home, static_cast<int>(weights_[v].bias > 0)));
      }
    }
    GECODE_ME_CHECK(total_.gq(home, totals_[0].fixed_loss));
    if (totals_[0].open == 0) GECODE_ME_CHECK(total_.lq(home, totals_[0].fixed_loss));
    return Gecode::ES_FIX;
  }

 private:
  bool is_bias_dominant(const VertexWeights& weights) const {
    if (reductions_ == Reductions::off) return false;
    // A tie discards some optima, and which ones depends on the order.
    const bool tie_counts = reductions_ == Reductions::all || weights.open_weight == 0;
    return std::abs(weights.bias) + static_cast<int>(tie_counts) > weights.open_weight;
  }

  LocalArray<VertexWeights> weights_;
  LocalArray<Totals> totals_;
  WorkList changed_;
  Reductions reductions_;
};

/// Adds packed cycles to the bound of DecidedLoss, and rules out sides that would exceed the limit.
class CycleBound : public Watcher<CycleBound, Gecode::Int::BoolView, Graph> {
 public:
  CycleBound(Gecode::Home home, const BoolViews& x, const std::shared_ptr<const Graph>& graph,
             Gecode::Int::IntView loss, const LocalArray<VertexWeights>& weights,
             const LocalArray<Totals>& totals)
      : Watcher(home, x, graph, loss),
        weights_(weights),
        totals_(totals),
        cycles_(home, 1 + std::min(max_cache_size, 4 * graph->edge_count())),
        initial_limit_(loss.max()) {}
  CycleBound(Gecode::Space& home, CycleBound& other)
      : Watcher(home, other),
        weights_(home, other.weights_),
        totals_(home, other.totals_),
        cycles_(home, other.cycles_),
        initial_limit_(other.initial_limit_),
        last_limit_(other.last_limit_),
        next_run_at_(other.next_run_at_),
        at_root_(other.at_root_) {}

  static Gecode::PropCost price() { return Gecode::PropCost::cubic(Gecode::PropCost::HI, 4U); }

  /// Without an incumbent the bound prunes nothing, so a dive computes it only at the root.
  bool assigned(int /*v*/) const { return total_.max() < initial_limit_; }

  Gecode::ExecStatus propagate(Gecode::Space& home,
                               const Gecode::ModEventDelta& /*delta*/) override {
    if (!std::exchange(at_root_, false) && total_.max() == initial_limit_) return Gecode::ES_FIX;
    const bool same_limit = std::exchange(last_limit_, total_.max()) == total_.max();
    if (same_limit && totals_[0].open > next_run_at_) return Gecode::ES_FIX;
    thread_local CyclePacking packing;
    const Subgraph& open = packing.open;
    packing.open.select(*shared_, [&](int v) { return x_[v].none(); });
    next_run_at_ = open.size() - compute_run_interval(open);
    packing.bias.resize(open.size());
    for (int i = 0; i < open.size(); ++i) packing.bias[i] = weights_[open.vertices[i]].bias;
    const std::int64_t fixed = totals_[0].fixed_loss;
    const std::int64_t bound =
        fixed + packing.pack(*shared_, total_.max() - fixed, cycles_.items());
    GECODE_ME_CHECK(total_.gq(home, static_cast<long long>(bound)));
    if (total_.max() == initial_limit_) return Gecode::ES_FIX;

    bool narrowed = false;
    for (int i = 0; i < open.size(); ++i) {
      const VertexWeights& weights = update_penalties(packing, i);
      for (const int side : {0, 1}) {
        if (bound + weights.penalty[side] <= total_.max()) continue;
        GECODE_ME_CHECK(x_[open.vertices[i]].nq(home, side));
        narrowed = true;
      }
    }
    return narrowed ? Gecode::ES_NOFIX : Gecode::ES_FIX;
  }

 private:
  static constexpr int max_cache_size = 8000;

  /// The number of assignments until the next run. Each run scans the whole graph and its pruning
  /// triggers another, which on a long path takes quadratic time within one node. The interval
  /// keeps the total work of all runs within `work_limit`.
  int compute_run_interval(const Subgraph& open) const {
    constexpr double work_limit = 3e7;
    const double work = x_.size() + length(open.targets);
    return static_cast<int>(std::min(0.5, work / work_limit) * open.size());
  }

  /// A side's penalty is the unpacked bias of the vertex, and of each neighbour, that it opposes.
  const VertexWeights& update_penalties(const CyclePacking& packing, int i) {
    const Subgraph& open = packing.open;
    std::array penalty{std::max(0, packing.bias[i]), std::max(0, -packing.bias[i])};
    int unpacked_weight = 0;
    for (int arc = open.offsets[i]; arc < open.offsets[i + 1]; ++arc) {
      const int coupling = packing.coupling[arc];
      const int bias = packing.bias[open.targets[arc]];
      penalty[(coupling < 0) != (bias < 0) ? 1 : 0] += std::min(std::abs(coupling), std::abs(bias));
      unpacked_weight += std::abs(coupling);
    }
    VertexWeights& weights = weights_[open.vertices[i]];
    weights.penalty = penalty;
    weights.unpacked_weight = unpacked_weight;
    return weights;
  }

  LocalArray<VertexWeights> weights_;
  LocalArray<Totals> totals_;
  LocalArray<int> cycles_;  ///< The cache of CyclePacking::pack().
  int initial_limit_;
  int last_limit_ = -1;
  int next_run_at_ = 0;  ///< The open count for the next run under the same limit.
  bool at_root_ = true;
};

}  // namespace

LocalArray<VertexWeights> post_cut_loss(Gecode::Home home, const Gecode::BoolVarArgs& x,
                                        const std::shared_ptr<const Graph>& graph,
                                        const Gecode::IntVar& loss, Reductions reductions) {
  const LocalArray<VertexWeights> weights(home, x.size());
  if (home.failed()) return weights;
  const LocalArray<Totals> totals(home, 1);
  const BoolViews views(home, x);
  (void)new (home) DecidedLoss(home, views, graph, loss, weights, totals, reductions);
  (void)new (home) CycleBound(home, views, graph, loss, weights, totals);
  return weights;
}

}  // namespace graft::cut
