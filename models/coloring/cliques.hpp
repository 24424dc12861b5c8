#pragma once

#include <vector>

#include "graft/graph/graph.hpp"

namespace graft::coloring {

using Cliques = std::vector<std::vector<int>>;

/// Distinct cliques, the largest first. They are grown greedily from the vertices of highest
/// degree, and a short exact search on bitsets looks for a larger one. The work is bounded,
/// whatever the graph's size.
Cliques find_large_cliques(const Graph& graph);

}  // namespace graft::coloring
