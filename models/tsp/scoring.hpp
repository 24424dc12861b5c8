#pragma once

#include "graft/brancher/scorer.hpp"

namespace graft::tsp {

/// Describes a TourModel by its Held-Karp relaxation. The nodes are the ends of paths, joined by
/// the edges of recent 1-trees and, with a negative scale, by the paths themselves.
Encoding make_edge_encoding(Objective objective);

/// For quality, includes the edge of highest frequency. For proofs, branches on a long fractional
/// edge.
Scorer make_tour_rule(Objective objective);

}  // namespace graft::tsp
