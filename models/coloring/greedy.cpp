#include "coloring/greedy.hpp"

#include <algorithm>
#include <numeric>

#include "graft/base/bucket_queue.hpp"

namespace graft::coloring {

CostedSolution compute_greedy_colouring(const Graph& graph) {
  std::vector<int> by_degree(graph.size());
  std::ranges::iota(by_degree, 0);
  std::ranges::stable_sort(by_degree, {}, [&](int v) { return graph.degree(v); });
  // The key is the maximum degree minus the vertex's saturation.
  BucketQueue open(graph.size());
  for (const int v : by_degree) open.set(v, graph.degree(by_degree.back()));

  // A vertex's colour is at most its degree, so it needs degree + 1 flags.
  std::vector<bool> adjacent_colours((2 * graph.edge_count()) + graph.size());
  const auto has_adjacent_colour = [&](int v, int colour) {
    return adjacent_colours[graph.first_arc(v) + v + colour];
  };
  CostedSolution colouring{Solution(graph.size()), 0};
  for (int v = open.pop(); v >= 0; v = open.pop()) {
    int colour = 0;
    while (has_adjacent_colour(v, colour)) ++colour;
    colouring.solution[v] = colour;
    colouring.cost = std::max(colouring.cost, colour + 1);
    for (const int u : graph.neighbours(v)) {
      if (!open.contains(u) || colour > graph.degree(u) || has_adjacent_colour(u, colour)) continue;
      has_adjacent_colour(u, colour) = true;
      open.set(u, open.key(u) - 1);
    }
  }
  return colouring;
}

}  // namespace graft::coloring
