#include <algorithm>
#include <bit>
#include <cmath>

#include "graft/model/watcher.hpp"
#include "tsp/constraints.hpp"

namespace graft::tsp {
namespace {

class HeldKarp : public Watcher<HeldKarp, Gecode::Int::BoolView, CandidateGraph> {
 public:
  HeldKarp(Gecode::Home home, const Gecode::ViewArray<Gecode::Int::BoolView>& x,
           const std::shared_ptr<const CandidateGraph>& candidates, Gecode::Int::IntView cost,
           const LocalArray<EdgeRelaxation>& relaxation, bool assign_tours)
      : Watcher(home, x, candidates, cost),
        relaxation_(relaxation),
        multipliers_(home, candidates->nodes()),
        stored_clauses_(home, 1 + (clause_capacity_per_node * candidates->nodes())),
        open_(x.size()),
        initial_limit_(cost.max()),
        assign_tours_(assign_tours) {
    std::ranges::copy(candidates->multipliers, multipliers_.items().begin());
    for (const Gecode::Int::BoolView& edge : x) open_ -= static_cast<int>(edge.assigned());
  }
  HeldKarp(Gecode::Space& home, HeldKarp& other)
      : Watcher(home, other),
        relaxation_(home, other.relaxation_),
        multipliers_(home, other.multipliers_),
        stored_clauses_(home, other.stored_clauses_),
        open_(other.open_),
        initial_limit_(other.initial_limit_),
        deviation_(other.deviation_),
        filtered_at_(other.filtered_at_),
        remaining_ascents_(other.remaining_ascents_),
        at_root_(other.at_root_),
        assign_tours_(other.assign_tours_) {}

  static Gecode::PropCost price() { return Gecode::PropCost::cubic(Gecode::PropCost::HI, 4U); }

  /// A decision that agrees with the relaxation does not change it, so it needs no new ascent.
  bool assigned(int e) {
    const EdgeRelaxation& edge = relaxation_[e];
    deviation_ += x_[e].one() ? 1 - edge.frequency : edge.frequency;
    if (x_[e].one() != edge.in_tree) deviation_ += 1;
    return --open_ == 0 || needs_ascent();
  }

  Gecode::ExecStatus propagate(Gecode::Space& home,
                               const Gecode::ModEventDelta& /*delta*/) override {
    if (shared_->nodes() == 0) {
      GECODE_ME_CHECK(total_.eq(home, static_cast<long long>(shared_->kept_cost)));
      return Gecode::ES_FIX;
    }
    if (needs_ascent() && remaining_ascents_ == 0) remaining_ascents_ = node_ascents;
    if (remaining_ascents_ == 0 && open_ > 0 && filtered_at_ == total_.max()) return Gecode::ES_FIX;

    thread_local OneTree tree;
    thread_local Buffer<int> open;
    load(tree, open);
    const FixedPoint limit = (total_.max() - shared_->kept_cost) * fixed_point_one;
    const int iterations = remaining_ascents_ == 0 ? 0 : at_root_ ? 40 : 20;
    const FixedPoint bound =
        ascend(tree, {iterations, at_root_ ? 0.03 : 0.05, limit}, length(open));
    if (bound > limit) return Gecode::ES_FAILED;
    const long long total_bound = shared_->kept_cost + round_up(bound);
    GECODE_ME_CHECK(open.empty() ? total_.eq(home, total_bound) : total_.gq(home, total_bound));

    // Repeat the ascent while it finds new clauses, within a work limit for one propagation.
    const int first_new = iterations == 0 ? 0 : tree.clauses().size();
    const bool found = iterations > 0 && !tree.is_tour() && tree.add_clauses() > 0;
    remaining_ascents_ =
        found ? std::max(0, remaining_ascents_ - 1 - (length(open) / edges_per_ascent)) : 0;
    at_root_ = at_root_ && remaining_ascents_ > 0;
    store_clauses(tree.clauses(), first_new, open);

    const Buffer<FixedPoint>& reduced_costs = tree.compute_reduced_costs(multipliers_.items());
    for (int i = 0; i < length(open); ++i) {
      relaxation_[open[i]] = {tree.frequency(i),
                              static_cast<float>(reduced_costs[i]) / fixed_point_one,
                              tree.in_tree(i)};
      if ((tree.is_tour() && assign_tours_) || reduced_costs[i] > limit - bound) {
        GECODE_ME_CHECK(x_[open[i]].eq(home, static_cast<int>(tree.in_tree(i))));
      }
    }
    deviation_ = 0;
    filtered_at_ = total_.max();
    return remaining_ascents_ > 0 || (open_ == 0 && !open.empty()) ? Gecode::ES_NOFIX
                                                                   : Gecode::ES_FIX;
  }

 private:
  static constexpr int root_ascents = 9;
  static constexpr int node_ascents = 2;
  static constexpr int edges_per_ascent = 6000;
  static constexpr int clause_capacity_per_node = 16;

  /// An ascent passes over all edges, so a large model lets the deviation grow further first.
  bool needs_ascent() const {
    return deviation_ > std::max(0.1F, static_cast<float>(open_ - 5000) / 1000);
  }

  /// Without an incumbent, no failure corrects a dive that follows stale frequencies. So the ascent
  /// repeats with longer steps while the bound rises, since cluster multipliers may be far from
  /// optimal.
  FixedPoint ascend(OneTree& tree, OneTree::Ascent ascent, int open_edges) {
    FixedPoint bound = tree.ascend(multipliers_.items(), ascent);
    int extra_ascents =
        total_.max() == initial_limit_ ? 6 - (2 * open_edges / edges_per_ascent) : 0;
    for (; extra_ascents > 0 && bound <= ascent.cutoff && !tree.is_tour() &&
           tree.get_bound_increase() > 0.02;
         --extra_ascents) {
      ascent = {20, std::min(1.0, 3 * ascent.first_step), ascent.cutoff};
      bound = tree.ascend(multipliers_.items(), ascent);
    }
    return bound;
  }

  void load(OneTree& tree, Buffer<int>& open) const {
    tree.reset(shared_->nodes());
    open.clear();
    thread_local Buffer<int> open_index;
    open_index.resize(x_.size());
    for (int e = 0; e < x_.size(); ++e) {
      if (x_[e].one()) tree.add_required_edge(shared_->edges[e]);
      if (!x_[e].none()) continue;
      tree.add_open_edge(shared_->edges[e], relaxation_[e].frequency);
      open_index[e] = length(open);
      open.push_back(e);
    }
    Clauses& clauses = tree.clauses();
    for (std::span<const int> rest = stored_clauses_.items(); rest[0] > 0;
         rest = rest.subspan(rest[0] + 2)) {
      bool satisfied = false;
      for (const int literal : rest.subspan(2, rest[0])) {
        const Gecode::Int::BoolView edge = x_[literal / 2];
        if (edge.none()) clauses.literals.push_back((2 * open_index[literal / 2]) + (literal % 2));
        satisfied |= edge.assigned() && edge.val() != literal % 2;
      }
      satisfied ? clauses.discard_unclosed()
                : clauses.close(static_cast<FixedPoint>(std::bit_cast<float>(rest[1])));
    }
  }

  /// Stores the active and new clauses that fit: for each its length, multiplier and literals, with
  /// a terminating 0.
  void store_clauses(const Clauses& clauses, int first_new, const Buffer<int>& open) {
    std::span<int> storage = stored_clauses_.items();
    for (int i = 0; i < clauses.size(); ++i) {
      const std::span<const int> literals = clauses[i];
      const bool useful = clauses.multipliers[i] > 0 || i >= first_new;
      if (!useful || literals.empty() || literals.size() + 3 > storage.size()) continue;
      storage[0] = length(literals);
      storage[1] = std::bit_cast<int>(static_cast<float>(clauses.multipliers[i]));
      std::ranges::transform(literals, storage.begin() + 2,
                             [&](int literal) { return (2 * open[literal / 2]) + (literal % 2); });
      storage = storage.subspan(literals.size() + 2);
    }
    storage[0] = 0;
  }

  LocalArray<EdgeRelaxation> relaxation_;
  LocalArray<FixedPoint> multipliers_;
  LocalArray<int> stored_clauses_;
  int open_;
  int initial_limit_;
  float deviation_ = 0;  ///< Of the decisions since the last ascent from its frequencies.
  int filtered_at_ = 0;
  int remaining_ascents_ = root_ascents;
  bool at_root_ = true;
  bool assign_tours_;
};

}  // namespace

LocalArray<EdgeRelaxation> post_tour_cost(Gecode::Home home, const Gecode::BoolVarArgs& x,
                                          const std::shared_ptr<const CandidateGraph>& candidates,
                                          const Gecode::IntVar& cost, bool assign_tours) {
  const LocalArray<EdgeRelaxation> relaxation(home, x.size());
  if (home.failed()) return relaxation;
  (void)new (home) HeldKarp(home, Gecode::ViewArray<Gecode::Int::BoolView>(home, x), candidates,
                            cost, relaxation, assign_tours);
  return relaxation;
}

}  // namespace graft::tsp
