#pragma once

#include <span>

#include "graft/base/buffer.hpp"
#include "graft/graph/graph.hpp"

namespace graft {

/// The subgraph on some vertices, renumbered from 0. It is meant to be kept and refilled: a refill
/// allocates nothing and takes time in proportion to those vertices' degrees, not the whole graph.
struct Subgraph {
  Buffer<int> vertices;  ///< The whole graph's index of each vertex.
  Buffer<int> offsets;   ///< The arcs of vertex i are offsets[i] up to offsets[i + 1].
  Buffer<int> targets;
  Buffer<int> arcs;  ///< The whole graph's index of each arc.

  int size() const { return length(vertices); }
  int degree(int i) const { return offsets[i + 1] - offsets[i]; }
  std::span<const int> neighbours(int i) const {
    return {targets.data() + offsets[i], targets.data() + offsets[i + 1]};
  }

  /// Fills in the arcs among `vertices`.
  void connect(const Graph& graph);

  /// Becomes the subgraph on the vertices that satisfy the predicate.
  template <class Predicate>
  void select(const Graph& graph, Predicate keep) {
    vertices.resize(graph.size());
    int count = 0;
    for (int v = 0; v < graph.size(); ++v) {
      vertices[count] = v;
      count += static_cast<int>(keep(v));
    }
    vertices.resize(count);
    connect(graph);
  }

  /// For each arc, its reverse arc. `vertices` must be in ascending order.
  void find_reverse_arcs(Buffer<int>& reverse) const;

  /// For each vertex, the weight of its neighbours in units of its own. Without vertex weights in
  /// the whole graph, that is its degree.
  void weighted_degrees(const Graph& graph, Buffer<float>& degrees) const;

  /// The edges, each once, with their weights in the whole graph.
  std::vector<Edge> edges(const Graph& graph) const;
};

}  // namespace graft
