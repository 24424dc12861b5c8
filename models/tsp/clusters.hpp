#pragma once

#include <span>
#include <vector>

#include "tsp/blossoms.hpp"

namespace graft::tsp {

/// The root of `node` in the union-find `forest` of parent indices, with path halving.
inline int find_root(std::span<int> forest, int node) {
  while (forest[node] != node) node = forest[node] = forest[forest[node]];
  return node;
}

/// Nested groups of nodes that are far from the rest. A cluster's multipliers must change together
/// on the scale of its outgoing edges, and differ on the scale of its inner edges. No single step
/// size suits both, so each cluster takes its own subgradient step. Reusable, to avoid allocations.
class Clusters {
 public:
  /// Finds them by single linkage, from the open `edges` and those of them that are in the `tree`.
  /// Returns the mean cost of the tree's edges inside clusters.
  double find(int nodes, std::span<const CostedEdge> edges, std::span<const int> tree);
  bool empty() const { return clusters_.empty(); }

  /// Takes a step of `size` times each cluster's distance from the rest. `excess` is the
  /// subgradient of the nodes in `active`.
  void step(double size, float momentum, std::span<const int> active, std::span<const int> excess);
  /// How far the last step moves a node's multiplier.
  double shift(int node) const {
    return cluster_index_[node] < 0 ? 0 : clusters_[cluster_index_[node]].shift;
  }

 private:
  struct Cluster {
    int parent = -1;        ///< Comes later in the list.
    double inner_cost = 0;  ///< The cost of its longest linkage edge.
    double distance = 0;    ///< The step length, or 0 if the cluster is not well separated.
    float excess = 0;
    float direction = 0;
    double shift = 0;
  };

  /// Makes a cluster of each component of the edges of cost at most `max_cost`.
  void connect_short_edges(int nodes, std::span<const CostedEdge> edges, double max_cost);
  void merge_along(const CostedEdge& edge);

  std::vector<Cluster> clusters_;
  Buffer<int> cluster_index_;  ///< For each node its smallest cluster, or -1.
  Buffer<int> forest_;         ///< A union-find forest of the nodes.
  Buffer<int> costs_;
  std::vector<CostedEdge> long_edges_;
};

}  // namespace graft::tsp
