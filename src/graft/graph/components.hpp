#pragma once

#include <vector>

#include "graft/graph/graph.hpp"

namespace graft {

struct Component {
  std::vector<int> vertices;  ///< In breadth-first order, so that neighbours are close in the list.
  int edges = 0;
  bool bipartite = true;
};

/// The connected components of the subgraph on the vertices that are not `excluded`. That list has
/// a flag for each vertex, or is empty.
std::vector<Component> find_components(const Graph& graph, const std::vector<bool>& excluded = {});

/// The subgraph on these vertices, numbered in their order, with the weights of edges and vertices.
Graph induce_subgraph(const Graph& graph, std::span<const int> vertices);

}  // namespace graft
