#include "tsp/model.hpp"

#include <algorithm>
#include <numeric>

namespace graft::tsp {

TourModel::TourModel(std::shared_ptr<const CandidateGraph> candidates, Reductions reductions)
    : candidates_(std::move(candidates)), reductions_(reductions) {
  const Gecode::BoolVarArgs x(*this, length(candidates_->edges), 0, 1);
  // No tour has an edge whose cost has reached the limit.
  const int max_cost = Gecode::Int::Limits::max - 50'000'000;
  const auto min_cost =
      static_cast<int>(std::clamp<std::int64_t>(candidates_->bound, -max_cost, max_cost));
  set_variables(x, Gecode::IntVar(*this, min_cost, max_cost));
  exhaustive = candidates_->complete;
  if (candidates_->possible) {
    instance_bound = min_cost;
  } else {
    fail();
  }
  far_end_ = post_circuit(*this, x, candidates_);
  for (int path = 0; path < candidates_->paths; ++path) decide(path, 1);
  relaxation_ = post_tour_cost(*this, x, candidates_, cost(), reductions == Reductions::all);
}

TourModel::TourModel(TourModel& other)
    : Model(other),
      candidates_(other.candidates_),
      reductions_(other.reductions_),
      far_end_(*this, other.far_end_),
      relaxation_(*this, other.relaxation_) {}

std::vector<Link> TourModel::links() const {
  std::vector<Link> all = candidates_->kept;
  const Domains x = domains();
  for (int e = candidates_->paths; e < x.size(); ++e) {
    const CostedEdge& edge = candidates_->edges[e];
    if (x.min(e) == 1)
      all.emplace_back(candidates_->node_to_site[edge.u], candidates_->node_to_site[edge.v]);
  }
  return all;
}

bool TourModel::is_stranded() const {
  constexpr double max_relative_increase = 0.02;
  const auto first = static_cast<double>(candidates_->bound);
  if (candidates_->complete || cost().min() - first <= max_relative_increase * std::abs(first))
    return false;
  // Selecting candidates again is expensive, so the tour must have grown since the last time.
  const Domains x = domains();
  int taken = 0;
  for (int e = candidates_->paths; e < x.size(); ++e) taken += x.min(e);
  return taken >= std::max(3, candidates_->nodes() / 8);
}

std::unique_ptr<Model> TourModel::rescue() const {
  if (!candidates_->possible || candidates_->nodes() == 0) return nullptr;
  // A failed space may hold conflicting edges, so add them one by one, by descending frequency. If
  // it holds none, the most frequent open edge guarantees progress.
  const Domains x = domains();
  std::vector<int> order(x.size() - candidates_->paths);
  std::ranges::iota(order, candidates_->paths);
  std::ranges::stable_sort(order, std::greater(),
                           [&](int e) { return std::pair(x.min(e), relaxation_[e].frequency); });
  std::vector<Link> kept = candidates_->kept;
  std::vector<int> far_end = candidates_->other_end;
  for (const int e : order) {
    const auto [u, v, cost] = candidates_->edges[e];
    const bool likely = x.min(e) == 1 && relaxation_[e].frequency > 0.5F;
    if (!likely && kept.size() > candidates_->kept.size()) break;
    const int a = far_end[u];
    const int b = far_end[v];
    if (a < 0 || b < 0 || a == v) continue;
    far_end[u] = far_end[v] = -1;
    far_end[a] = b;
    far_end[b] = a;
    kept.emplace_back(candidates_->node_to_site[u], candidates_->node_to_site[v]);
  }
  if (kept.size() == candidates_->kept.size()) return nullptr;
  CandidateOptions options;
  options.per_node = 16;
  options.check_clock = candidates_->check_clock;
  return std::make_unique<TourModel>(
      select_candidates(shrink_paths(candidates_->sites, kept), options), reductions_);
}

}  // namespace graft::tsp
