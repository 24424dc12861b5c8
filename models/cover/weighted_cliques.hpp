#pragma once

#include "cover/constraints.hpp"
#include "graft/graph/subgraph.hpp"

namespace graft::cover {

/// Bounds the weight of an independent set from above. Each clique gets a weight, so that the
/// cliques of every vertex together weigh at least as much as it does (Warren and Hicks, 2006). An
/// independent set meets a clique once at most, so it weighs no more than all cliques together.
/// Reusable, to avoid allocations.
class WeightedCliques {
 public:
  /// Returns the bound for `open`, which is a subgraph of `graph`.
  int cover(const Graph& graph, const Subgraph& open);

  /// After cover(): the membership of `v` in the last clique that covers it.
  CliqueMembership get_membership(const Subgraph& open, int v) const {
    return CliqueMembership::make(open.degree(v), last_size_[v], cliques_ - 1 - last_clique_[v],
                                  false);
  }

 private:
  /// Fills `members_` with a maximal clique around `v`, among the vertices with weight left.
  void grow_clique(const Subgraph& open, int v);

  Buffer<int> remaining_;  ///< For each vertex, the part of its weight that no clique covers yet.
  Buffer<int> order_;
  Buffer<int> members_;
  Buffer<int> candidates_;
  Buffer<int> last_clique_;
  Buffer<int> last_size_;
  Buffer<int> marks_;  ///< For each vertex, the last member that was seen to be its neighbour.
  int cliques_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace graft::cover
