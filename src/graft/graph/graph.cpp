#include "graft/graph/graph.hpp"

#include <cstdint>
#include <limits>
#include <numeric>

#include "graft/base/error.hpp"

namespace graft {

Graph::Graph(int vertices, std::span<const Edge> edges) : offsets_(vertices + 1) {
  for (const Edge& edge : edges) {
    if (std::min(edge.u, edge.v) < 0 || std::max(edge.u, edge.v) >= vertices) {
      throw InputError("the edge {}-{} lies outside a graph of {} vertices", edge.u, edge.v,
                       vertices);
    }
    ++offsets_[edge.u + 1];
    ++offsets_[edge.v + 1];
  }
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());

  // Group the edges by one end; visiting the groups in order then fills each list sorted.
  std::vector<int> incident(offsets_.back());
  std::vector<int> end = offsets_;
  for (int e = 0; e < length(edges); ++e) {
    incident[end[edges[e].u]++] = e;
    incident[end[edges[e].v]++] = e;
  }
  targets_.resize(incident.size());
  const bool weighted =
      std::ranges::any_of(edges, [](const Edge& edge) { return edge.weight != 1; });
  weights_.resize(weighted ? incident.size() : 0);
  end = offsets_;
  for (int v = 0; v < vertices; ++v) {
    for (int i = offsets_[v]; i < offsets_[v + 1]; ++i) {
      const Edge& edge = edges[incident[i]];
      const int u = edge.u + edge.v - v;
      if (u == v || (end[u] > offsets_[u] && targets_[end[u] - 1] == v)) continue;
      if (weighted) weights_[end[u]] = edge.weight;
      targets_[end[u]++] = v;
    }
  }

  // Close the gaps that loops and duplicates left.
  int arc_count = 0;
  for (int v = 0; v < vertices; ++v) {
    for (int arc = std::exchange(offsets_[v], arc_count); arc < end[v]; ++arc, ++arc_count) {
      targets_[arc_count] = targets_[arc];
      if (weighted) weights_[arc_count] = weights_[arc];
    }
  }
  offsets_.back() = arc_count;
  targets_.resize(arc_count);
  weights_.resize(weighted ? arc_count : 0);

  constexpr int max_matrix_vertices = 1500;
  if (vertices > max_matrix_vertices) return;
  matrix_.resize(static_cast<std::size_t>(vertices) * vertices);
  for (int v = 0; v < vertices; ++v) {
    for (const int u : neighbours(v)) matrix_[(v * vertices) + u] = true;
  }
}

Graph::Graph(Graph graph, std::vector<double> vertex_weights) : Graph(std::move(graph)) {
  if (!vertex_weights.empty() && length(vertex_weights) != size()) {
    throw InputError("{} weights for a graph of {} vertices", vertex_weights.size(), size());
  }
  vertex_weights_ = std::move(vertex_weights);
}

std::vector<Edge> Graph::edges() const {
  std::vector<Edge> result;
  result.reserve(edge_count());
  for (int u = 0; u < size(); ++u) {
    for (int arc = first_arc(u); arc < first_arc(u + 1); ++arc) {
      if (u < target(arc)) result.push_back({u, target(arc), weight(arc)});
    }
  }
  return result;
}

Graph build_nearest_neighbour_graph(int vertices, const std::function<double(int, int)>& distance) {
  const int neighbour_count = std::min(5, vertices - 1);
  std::vector<Edge> edges;
  std::vector<Edge> nearest;
  for (int v = 0; v < vertices; ++v) {
    nearest.assign(neighbour_count,
                   {v, v, std::numeric_limits<double>::infinity()});  // The nearest first.
    for (int u = 0; u < vertices; ++u) {
      if (u == v) continue;
      const Edge edge{v, u, distance(v, u)};
      if (edge.weight >= nearest.back().weight) continue;
      nearest.pop_back();
      nearest.insert(std::ranges::upper_bound(nearest, edge.weight, {}, &Edge::weight), edge);
    }
    edges.insert(edges.end(), nearest.begin(), nearest.end());
  }
  return {vertices, edges};
}

Graph complement(const Graph& graph) {
  const std::int64_t n = graph.size();
  const std::int64_t count = (n * (n - 1) / 2) - graph.edge_count();
  if (count > max_edges) {
    throw InputError("the graph's complement has {} edges; the limit is {}", count, max_edges);
  }
  std::vector<Edge> missing;
  missing.reserve(count);
  for (int u = 0; u < n; ++u) {
    for (int v = u + 1; v < n; ++v) {
      if (!graph.adjacent(u, v)) missing.push_back({u, v});
    }
  }
  return {graph.size(), missing};
}

}  // namespace graft
