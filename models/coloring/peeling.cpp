#include "coloring/peeling.hpp"

#include <algorithm>
#include <ranges>

#include "graft/graph/components.hpp"
#include "graft/search/instance.hpp"

namespace graft::coloring {
namespace {

struct PeeledGraph : VertexParts {
  CostedSolution join(std::span<const CostedSolution> solutions) const override {
    CostedSolution joined{scatter_values(solutions, graph->size(), -1)};
    Solution& colours = joined.solution;
    std::vector<int> marked_by(graph->size() + 1,
                               -1);  // Per colour, its last adjacent vertex.
    for (const int v : std::views::reverse(peeled)) {
      for (const int u : graph->neighbours(v)) {
        if (colours[u] >= 0) marked_by[colours[u]] = v;
      }
      for (colours[v] = 0; marked_by[colours[v]] == v;) ++colours[v];
    }
    for (const int colour : colours) joined.cost = std::max(joined.cost, colour + 1);
    return joined;
  }

  std::shared_ptr<const Graph> graph;
  std::vector<int> peeled;  ///< Coloured greedily, in reverse order.
};

/// Repeatedly removes vertices of degree below `bound`. Returns a flag for each removed vertex.
std::vector<bool> peel_low_degrees(const Graph& graph, int bound, std::vector<int>& peeled) {
  std::vector<int> degrees(graph.size());
  for (int v = 0; v < graph.size(); ++v) {
    degrees[v] = graph.degree(v);
    if (degrees[v] < bound) peeled.push_back(v);
  }
  std::vector<bool> removed(graph.size());
  for (int next = 0; next < length(peeled); ++next) {
    removed[peeled[next]] = true;
    for (const int u : graph.neighbours(peeled[next])) {
      if (degrees[u]-- == bound) peeled.push_back(u);
    }
  }
  return removed;
}

}  // namespace

std::unique_ptr<Decomposition> peel_graph(
    const std::shared_ptr<const Graph>& graph, int bound,
    const std::function<std::shared_ptr<const Instance>(Graph)>& make_part,
    const std::function<void()>& check_clock) {
  if (bound < 3 && !std::ranges::all_of(find_components(*graph), &Component::bipartite)) bound = 3;
  auto whole = std::make_unique<PeeledGraph>();
  whole->graph = graph;
  whole->costs_add = false;
  whole->own_cost = bound;
  for (const Component& part :
       find_components(*graph, peel_low_degrees(*graph, bound, whole->peeled))) {
    if (part.bipartite) {
      // Greedy colouring in breadth-first order uses two colours.
      whole->peeled.insert(whole->peeled.end(), part.vertices.rbegin(), part.vertices.rend());
      continue;
    }
    if (length(part.vertices) == graph->size()) return nullptr;
    check_clock();
    whole->parts.push_back(make_part(induce_subgraph(*graph, part.vertices)));
    whole->part_vertices.insert(whole->part_vertices.end(), part.vertices.begin(),
                                part.vertices.end());
  }
  return whole;
}

}  // namespace graft::coloring
