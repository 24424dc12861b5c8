#include "graft/graph/components.hpp"

#include "graft/graph/subgraph.hpp"

namespace graft {

std::vector<Component> find_components(const Graph& graph, const std::vector<bool>& excluded) {
  constexpr signed char skipped = 2;
  std::vector<signed char> side(graph.size());  // 1 or -1 once the vertex is reached.
  for (int v = 0; v < length(excluded); ++v) side[v] = excluded[v] ? skipped : 0;
  std::vector<Component> result;
  for (int start = 0; start < graph.size(); ++start) {
    if (side[start] != 0) continue;
    side[start] = 1;
    Component& component = result.emplace_back(Component{{start}});
    for (int next = 0; next < length(component.vertices); ++next) {
      const int v = component.vertices[next];
      for (const int u : graph.neighbours(v)) {
        if (side[u] == 0) {
          side[u] = static_cast<signed char>(-side[v]);
          component.vertices.push_back(u);
        }
        component.bipartite &= side[u] != side[v];
        component.edges += static_cast<int>(u < v && side[u] != skipped);
      }
    }
  }
  return result;
}

Graph induce_subgraph(const Graph& graph, std::span<const int> vertices) {
  Subgraph subgraph;
  subgraph.vertices.assign(vertices.begin(), vertices.end());
  subgraph.connect(graph);
  std::vector<double> weights;
  if (graph.has_vertex_weights()) {
    for (const int v : vertices) weights.push_back(graph.vertex_weight(v));
  }
  return {Graph(subgraph.size(), subgraph.edges(graph)), std::move(weights)};
}

}  // namespace graft
