#pragma once

#include <span>

#include "graft/search/problem.hpp"

namespace graft::cover {

/// A cover that contains `forced`, in linear time. It repeatedly excludes the vertex with the
/// minimum ratio of open neighbour weight to own weight, and includes its neighbours.
CostedSolution compute_greedy_cover(const Graph& graph, std::span<const int> forced);

}  // namespace graft::cover
