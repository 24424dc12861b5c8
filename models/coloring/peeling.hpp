#pragma once

#include "graft/search/problem.hpp"

namespace graft::coloring {

/// Splits a colouring problem into the components that may need more colours than the lower bound
/// `bound`. Bipartite components and vertices of degree below `bound` are coloured greedily
/// afterwards. Returns null if the only part would be the whole graph.
std::unique_ptr<Decomposition> peel_graph(
    const std::shared_ptr<const Graph>& graph, int bound,
    const std::function<std::shared_ptr<const Instance>(Graph)>& make_part,
    const std::function<void()>& check_clock);

}  // namespace graft::coloring
