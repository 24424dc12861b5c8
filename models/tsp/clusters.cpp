#include "tsp/clusters.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <ranges>
#include <utility>

namespace graft::tsp {
namespace {

/// An edge separates clusters if it is this many times as long as the tree's median edge.
constexpr double long_edge_factor = 5;
/// A merged cluster takes steps only if its distance from the rest exceeds its inner cost by this
/// factor.
constexpr double separation = 1.5;
/// Both ends of an edge take a step, each by this fraction of its cost.
constexpr double step_fraction = 0.5;

}  // namespace

double Clusters::find(int nodes, std::span<const CostedEdge> edges, std::span<const int> tree) {
  clusters_.clear();
  long_edges_.clear();
  if (tree.empty()) return 1;
  costs_.clear();
  for (const int edge : tree) costs_.push_back(std::abs(edges[edge].cost));
  double total = std::ranges::fold_left(costs_, 1.0, std::plus());
  const auto median = costs_.begin() + (length(costs_) / 2);
  std::ranges::nth_element(costs_, median);
  const double max_cost = long_edge_factor * std::max<double>(*median, 0.01 * total / length(tree));
  for (const int edge : tree) {
    if (edges[edge].cost <= max_cost) continue;
    long_edges_.push_back(edges[edge]);
    total -= edges[edge].cost;
  }
  if (!long_edges_.empty()) connect_short_edges(nodes, edges, max_cost);
  std::ranges::sort(long_edges_, {}, &CostedEdge::cost);
  for (const CostedEdge& edge : long_edges_) merge_along(edge);
  return total / (length(tree) - length(long_edges_) + 1);
}

void Clusters::connect_short_edges(int nodes, std::span<const CostedEdge> edges, double max_cost) {
  forest_.resize(nodes);
  std::ranges::iota(forest_, 0);
  for (const CostedEdge& edge : edges) {
    if (edge.cost <= max_cost) forest_[find_root(forest_, edge.u)] = find_root(forest_, edge.v);
  }
  cluster_index_.assign(nodes, -1);
  for (const CostedEdge& edge : long_edges_) {
    for (const int root : {find_root(forest_, edge.u), find_root(forest_, edge.v)}) {
      if (cluster_index_[root] >= 0) continue;
      cluster_index_[root] = length(clusters_);
      clusters_.emplace_back();
    }
  }
  for (int node = 0; node < nodes; ++node)
    cluster_index_[node] = cluster_index_[find_root(forest_, node)];
}

void Clusters::merge_along(const CostedEdge& edge) {
  const auto outermost = [&](int node) {
    int cluster = cluster_index_[node];
    while (clusters_[cluster].parent >= 0) cluster = clusters_[cluster].parent;
    return cluster;
  };
  const std::array ends{outermost(edge.u), outermost(edge.v)};
  if (ends[0] == ends[1]) return;
  for (const int end : ends) {
    Cluster& cluster = clusters_[end];
    cluster.parent = length(clusters_);
    if (edge.cost > separation * cluster.inner_cost) cluster.distance = step_fraction * edge.cost;
  }
  clusters_.push_back({.inner_cost = static_cast<double>(edge.cost)});
}

void Clusters::step(double size, float momentum, std::span<const int> active,
                    std::span<const int> excess) {
  for (const int node : active) {
    if (cluster_index_[node] >= 0)
      clusters_[cluster_index_[node]].excess += static_cast<float>(excess[node]);
  }
  for (Cluster& cluster : clusters_) {
    if (cluster.parent >= 0) clusters_[cluster.parent].excess += cluster.excess;
    // A cluster whose multipliers overshoot gains an edge from many nodes at once.
    const float slope = std::clamp(std::exchange(cluster.excess, 0), -2.F, 2.F);
    cluster.direction = (momentum * cluster.direction) + slope;
    cluster.shift = size * cluster.distance * ((momentum * cluster.direction) + slope);
  }
  for (Cluster& cluster : std::views::reverse(clusters_)) {
    if (cluster.parent >= 0) cluster.shift += clusters_[cluster.parent].shift;
  }
}

}  // namespace graft::tsp
