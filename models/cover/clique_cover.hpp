#pragma once

#include "cover/constraints.hpp"
#include "graft/graph/subgraph.hpp"

namespace graft::cover {

/// Bounds the size of an independent set from above. Keep one and call it again, to avoid
/// allocations.
class CliqueCover {
 public:
  /// Splits the graph greedily into cliques, and returns how many. An independent set has at most
  /// one vertex in each.
  int split(const Subgraph& graph);

  /// After split(): finds up to `target_count` disjoint sets of cliques that no independent set
  /// intersects entirely, and returns their number. Each lowers the bound by one (Li and Quan,
  /// 2010).
  int find_conflicts(const Subgraph& graph, int target_count);

  CliqueMembership get_membership(const Subgraph& graph, int v) const {
    const int clique = clique_index_[v];
    return CliqueMembership::make(graph.degree(v), sizes_[clique], length(sizes_) - 1 - clique,
                                  in_conflict_[clique] != 0);
  }

 private:
  std::span<const int> get_members(int clique) const {
    return {members_.data() + starts_[clique], members_.data() + starts_[clique + 1]};
  }
  /// Unit propagation from putting `v` in the set. Returns a clique that becomes empty, or -1.
  int propagate_units(const Subgraph& graph, int v);
  /// Adds the emptied clique, and those whose vertices emptied it, to `conflict_`.
  void add_reasons(int emptied);

  Buffer<int> order_;          ///< The vertices by ascending degree.
  Buffer<int> degree_starts_;  ///< Where each degree begins in `order_`.
  Buffer<int> clique_index_;
  Buffer<int> sizes_;
  Buffer<int> counts_;     ///< For each clique, its neighbours of the current vertex.
  Buffer<int> members_;    ///< The vertices by their cliques.
  Buffer<int> starts_;     ///< Where each clique begins in `members_`.
  Buffer<int> remaining_;  ///< For each clique, its vertices that unit propagation has not removed.
  Buffer<int> removed_by_;  ///< For each vertex, the clique that removed it, or -1.
  Buffer<int> forced_;
  Buffer<int> conflict_;
  Buffer<int> reasons_;
  Buffer<char> in_conflict_;  ///< For each clique, whether a conflict has used it.
};

}  // namespace graft::cover
