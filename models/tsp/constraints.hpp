#pragma once

// The constraints of a tour. `x[e]` is 1 if the tour has edge e of the candidate graph.

#include <gecode/int.hh>
#include <memory>

#include "graft/model/local_array.hpp"
#include "tsp/candidate_graph.hpp"

namespace graft::tsp {

/// What the Held-Karp relaxation says about an open edge.
struct EdgeRelaxation {
  /// The fraction of recent 1-trees that had the edge. It estimates the edge's value in the linear
  /// relaxation.
  float frequency = 0;
  /// How far the bound would rise if the edge left the best 1-tree or, if it is not in it, entered.
  float reduced_cost = 0;
  bool in_tree = false;
};

/// Posts that each node has two edges, and that no cycle closes early. Returns, for each end of a
/// path of chosen edges, the far end. No variable may be assigned yet.
LocalArray<int> post_circuit(Gecode::Home home, const Gecode::BoolVarArgs& x,
                             const std::shared_ptr<const CandidateGraph>& candidates);

/// Posts that the tour, including the kept links, costs `cost`. It uses the Held-Karp bound and
/// reduced-cost filtering. With `assign_tours`, a 1-tree that is a tour is assigned immediately,
/// which is valid only without side constraints and without recomputation.
LocalArray<EdgeRelaxation> post_tour_cost(Gecode::Home home, const Gecode::BoolVarArgs& x,
                                          const std::shared_ptr<const CandidateGraph>& candidates,
                                          const Gecode::IntVar& cost, bool assign_tours);

}  // namespace graft::tsp
