#pragma once

#include <cstdint>

#include "graft/graph/subgraph.hpp"

namespace graft::cut {

/// Packs frustrated cycles, those with an odd number of positive edges, into the open part of a
/// graph. Every cut frustrates an edge of each, so the packed weight is a bound on the loss. The
/// decided vertices are merged into one, the ground, and a vertex's bias is its edge to the ground.
/// Reusable, to avoid allocations.
class CyclePacking {
 public:
  /// Requires `open` and `bias` to be set. Stops once the packed weight exceeds `cutoff`. `cache`
  /// holds the parent node's short cycles, which are tried first, and receives those of this node.
  /// It must be non-empty and initially zero.
  std::int64_t pack(const Graph& graph, std::int64_t cutoff, std::span<int> cache);

  Subgraph open;
  Buffer<int> bias;  ///< Afterwards, the part that no packed cycle uses.
  /// After pack(), the unpacked weight of each arc: positive if it favours equal sides.
  Buffer<int> coupling;

 private:
  static constexpr int ground = -1;

  struct Visit {
    int side = 0;  ///< +1 or -1 if the path from the root frustrates nothing; 0 if not reached.
    int depth = 0;
    int arc = ground;  ///< Leads to the parent.
  };

  void consume(int arc, int amount);
  void consume_bias(int v, int amount);
  void pack_bias_pairs();
  void pack_triangles();
  void pack_cached_cycles(const Graph& graph, std::span<const int> cache);
  /// Packs the residual weight of the arcs in `cycle_` and, unless `ground`, the biases of `u` and
  /// `v`.
  void pack_cycle(int u, int v);
  /// Searches breadth-first from the queue, and packs the shortest cycles that it closes. Returns
  /// whether there were any.
  bool pack_from_queue();
  bool pack_from_ground();
  void pack_closed_cycle(int u, int arc);
  bool is_done() const { return packed_ > cutoff_ || remaining_work_ < 0; }

  std::int64_t packed_ = 0;
  std::int64_t cutoff_ = 0;
  std::int64_t remaining_work_ = 0;
  int cache_capacity_ = 0;
  Buffer<int> reverse_;
  std::vector<Visit> visits_;
  Buffer<int> queue_;
  Buffer<int> cycle_;
  Buffer<int> arc_to_;
  std::vector<int> local_arc_;  ///< The index in `open` of each arc of the whole graph.
  /// For each cycle, the number of its arcs, the two arcs' ends with a bias or -1, and the arcs.
  Buffer<int> cached_cycles_;
  std::vector<int> local_vertex_;
};

}  // namespace graft::cut
