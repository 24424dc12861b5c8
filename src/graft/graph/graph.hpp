#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "graft/base/buffer.hpp"

namespace graft {

inline constexpr int max_vertices = 2'000'000;
inline constexpr int max_edges = 10'000'000;

struct Edge {
  int u = 0;
  int v = 0;
  double weight = 1;
};

/// An immutable undirected graph in flat arrays. Each edge is stored as two arcs, and a vertex's
/// arcs are sorted by their target. Include "graft/graph/boost.hpp" to use it with Boost.Graph.
class Graph {
 public:
  Graph() = default;
  /// Drops loops; of an edge that is listed several times, keeps the first.
  Graph(int vertices, std::span<const Edge> edges);
  /// The same edges, with a weight for each vertex or, if that list is empty, with none.
  Graph(Graph graph, std::vector<double> vertex_weights);

  int size() const { return length(offsets_) - 1; }
  int edge_count() const { return length(targets_) / 2; }
  int degree(int v) const { return offsets_[v + 1] - offsets_[v]; }

  bool has_vertex_weights() const { return !vertex_weights_.empty(); }
  /// In a graph without vertex weights, every vertex weighs 1.
  double vertex_weight(int v) const { return has_vertex_weights() ? vertex_weights_[v] : 1; }

  /// The arcs of `v` are those from first_arc(v) up to first_arc(v + 1).
  int first_arc(int v) const { return offsets_[v]; }
  int target(int arc) const { return targets_[arc]; }
  double weight(int arc) const { return weights_.empty() ? 1 : weights_[arc]; }

  std::span<const int> neighbours(int v) const {
    return {targets_.data() + offsets_[v], targets_.data() + offsets_[v + 1]};
  }
  /// The arc from `u` to `v`, or -1.
  int arc(int u, int v) const {
    const std::span<const int> adjacent_vertices = neighbours(u);
    const auto found = std::lower_bound(adjacent_vertices.begin(), adjacent_vertices.end(), v);
    if (found == adjacent_vertices.end() || *found != v) return -1;
    return offsets_[u] + static_cast<int>(found - adjacent_vertices.begin());
  }
  bool adjacent(int u, int v) const {
    return matrix_.empty() ? arc(u, v) >= 0 : matrix_[(u * size()) + v];
  }

  /// Each edge once, with u < v.
  std::vector<Edge> edges() const;

 private:
  std::vector<int> offsets_{0};
  std::vector<int> targets_;
  std::vector<double> weights_;  ///< Empty if all edges weigh 1.
  std::vector<double> vertex_weights_;
  std::vector<bool> matrix_;  ///< Adjacency, kept for small graphs only.
};

/// Joins each vertex to its five nearest, by edges that weigh the distance.
Graph build_nearest_neighbour_graph(int vertices, const std::function<double(int, int)>& distance);

/// The graph with exactly the edges that this one lacks. Throws InputError past `max_edges`.
Graph complement(const Graph& graph);

}  // namespace graft
