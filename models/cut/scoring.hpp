#pragma once

#include "graft/brancher/scorer.hpp"

namespace graft::cut {

/// Describes a CutModel by the weights that its bound keeps for each vertex.
Encoding make_bound_encoding();

/// For quality, this branches on the vertex with the strongest belief. For proofs, it takes the one
/// with the heaviest edges, where weight that the bound has not used counts most.
Scorer make_cut_rule(Objective objective);

}  // namespace graft::cut
