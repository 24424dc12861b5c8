#pragma once

#include "graft/brancher/scorer.hpp"

namespace graft::cover {

/// Describes a CoverModel by the cliques of its bound.
Encoding make_clique_encoding();

/// For quality, excludes a vertex of minimum open degree or, with weights, of minimum ratio of open
/// neighbour weight to own weight. For proofs, includes a vertex of maximum degree.
Scorer make_degree_rule(Objective objective);

}  // namespace graft::cover
