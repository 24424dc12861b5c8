#pragma once

// The constraints of a cut. `x[v]` is the side of vertex v. An edge is frustrated if its weight is
// positive and it is not cut, or negative and cut; the loss is the total magnitude of those edges.

#include <gecode/int.hh>
#include <memory>

#include "graft/graph/graph.hpp"
#include "graft/model/local_array.hpp"
#include "graft/search/problem.hpp"

namespace graft::cut {

/// What the propagators keep for an open vertex. Encodings and rules read it too.
struct VertexWeights {
  /// The loss of its edges to decided vertices on side 0 minus that on side 1: the local field of
  /// an Ising model.
  int bias = 0;
  int open_weight = 0;  ///< The total magnitude of its edges to open vertices.

  // The remaining members are updated only while there is an incumbent.
  std::array<int, 2> penalty{};  ///< How far each side would raise the bound.
  int unpacked_weight = 0;       ///< The part of `open_weight` that no packed cycle uses.
};

/// Posts that the cut's loss equals `loss`, and returns each vertex's weights. Edge weights must be
/// integers, and all of `x` unassigned.
///
/// The lower bound sums the decided edges, each open vertex's better side, and a packing of
/// frustrated cycles. `reductions` assigns a vertex whose bias exceeds its open edge weight, which
/// is valid only without side constraints.
LocalArray<VertexWeights> post_cut_loss(Gecode::Home home, const Gecode::BoolVarArgs& x,
                                        const std::shared_ptr<const Graph>& graph,
                                        const Gecode::IntVar& loss, Reductions reductions);

}  // namespace graft::cut
