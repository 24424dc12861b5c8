#pragma once

#include "graft/search/problem.hpp"

namespace graft::coloring {

/// DSATUR without tie-breaking, in linear time: the most saturated vertex gets the lowest colour
/// that no neighbour has.
CostedSolution compute_greedy_colouring(const Graph& graph);

}  // namespace graft::coloring
