#pragma once

#include "graft/search/problem.hpp"
#include "tsp/constraints.hpp"

namespace graft::tsp {

/// The TSP with a Boolean for each edge of a candidate graph. The cost is that of the whole tour,
/// including the kept links.
class TourModel : public Model {
 public:
  TourModel(std::shared_ptr<const CandidateGraph> candidates, Reductions reductions);
  TourModel(TourModel& other);
  Gecode::Space* copy() override { return new TourModel(*this); }

  Solution solution() const override { return candidates_->sites->tour(links()); }
  /// The kept links and the chosen edges.
  std::vector<Link> links() const;

  int preferred_value(int e) const override { return relaxation_[e].frequency >= 0.5F ? 1 : 0; }
  /// Ties go to short edges.
  double priority(int e) const override { return -candidates_->edges[e].cost; }
  /// A dive can run out of candidate edges. This keeps its paths and selects new candidates.
  std::unique_ptr<Model> rescue() const override;
  /// A large increase of the bound means that the candidates lack the edges to close the tour.
  bool is_stranded() const override;

  const CandidateGraph& candidates() const { return *candidates_; }
  const EdgeRelaxation& relaxation(int e) const { return relaxation_[e]; }
  /// The other end of the node's path: the node itself if it has no edge yet, -1 if it has two.
  int far_end(int node) const { return far_end_[node]; }

 private:
  std::shared_ptr<const CandidateGraph> candidates_;
  Reductions reductions_;
  LocalArray<int> far_end_;
  LocalArray<EdgeRelaxation> relaxation_;
};

}  // namespace graft::tsp
