#include "cover/greedy.hpp"

#include <bit>

#include "graft/base/bucket_queue.hpp"

namespace graft::cover {
namespace {

/// A logarithmic key of `neighbour_weight / vertex_weight`, with 16 buckets for each doubling. It
/// separates low degrees, and rarely changes for a vertex of high degree.
int compute_ratio_key(double neighbour_weight, double vertex_weight) {
  const auto ratio = static_cast<float>((neighbour_weight + 1e-3) / (vertex_weight + 1e-3));
  return static_cast<int>(std::bit_cast<std::uint32_t>(ratio) >> 19U);
}

}  // namespace

CostedSolution compute_greedy_cover(const Graph& graph, std::span<const int> forced) {
  CostedSolution cover{Solution(graph.size()), 0};
  std::vector<double> neighbour_weight(graph.size());  // Over open neighbours.
  BucketQueue open(graph.size());
  for (int v = graph.size() - 1; v >= 0; --v) {
    if (graph.has_vertex_weights()) {
      for (const int u : graph.neighbours(v)) neighbour_weight[v] += graph.vertex_weight(u);
    } else {
      neighbour_weight[v] = graph.degree(v);
    }
    open.set(v, compute_ratio_key(neighbour_weight[v], graph.vertex_weight(v)));
  }

  std::vector<int> taken;
  const auto include = [&](std::span<const int> vertices) {
    taken.clear();
    for (const int v : vertices) {
      if (!open.contains(v)) continue;
      open.remove(v);
      taken.push_back(v);
    }
    for (const int v : taken) {
      cover.solution[v] = 1;
      cover.cost += static_cast<int>(graph.vertex_weight(v));
      for (const int u : graph.neighbours(v)) {
        if (!open.contains(u)) continue;
        neighbour_weight[u] -= graph.vertex_weight(v);
        open.set(u, compute_ratio_key(neighbour_weight[u], graph.vertex_weight(u)));
      }
    }
  };
  include(forced);
  for (int v = open.pop(); v >= 0; v = open.pop()) include(graph.neighbours(v));
  return cover;
}

}  // namespace graft::cover
