#pragma once

#include "cut/model.hpp"

namespace graft::cut {

/// A greedy cut in about linear time: a breadth-first assignment, then improving flips. To meet
/// `side_size`, the vertices of minimum flip loss leave the larger side. Weights must be integers,
/// and the cost is the loss of constraints.hpp.
CostedSolution compute_greedy_cut(const Graph& graph, const std::optional<SideSize>& side_size);

}  // namespace graft::cut
