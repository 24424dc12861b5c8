#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graft/graph/bitset_search.hpp"
#include "graft/graph/subgraph.hpp"

namespace graft {

/// An exact search for a maximum-weight independent set or clique within a work budget, for dense
/// or small graphs. Reuse an instance to avoid allocations.
///
/// Each vertex defines a subproblem on its compatible predecessors, which a BitsetSearch solves.
/// Renumbering keeps the bitsets short, and refuted vertices remain valid if the budget runs out.
class IndependentSetSearch {
 public:
  /// The search stops at a subproblem with more vertices than this.
  static constexpr int max_subproblem_size = 1024;

  struct Result {
    bool complete = false;
    /// The best set found; only the weight if none exceeds `lower_bound`.
    SetIncumbent best;
    /// Vertices that are in no set heavier than `best`.
    std::vector<int> refuted_vertices;
  };

  /// `weights` has one for each vertex, none of them negative, or is empty if all weigh 1. With
  /// `complement`, the sets are the graph's cliques. A unit of `work` takes a few nanoseconds.
  const Result& run(const Subgraph& graph, std::span<const int> weights, int lower_bound,
                    std::int64_t work, bool complement = false);

 private:
  /// Puts a vertex of the highest degree last, and so on with the rest, and fills `rows_`.
  void order_vertices(const Subgraph& graph, bool complement);
  std::span<std::uint64_t> get_row(int v) {
    return std::span(rows_).subspan(static_cast<std::size_t>(v) * word_count_, word_count_);
  }
  /// Searches the first `count` vertices: those that can join `chosen`, or all if that is -1.
  void search_subproblem(int count, int chosen);
  template <int Words>
  void search_with_width(int chosen);
  template <class Search>
  void load_subproblem(Search& search);

  Result result_;
  std::span<const int> weights_;
  Buffer<int> order_;  ///< The graph's number for each vertex. Other members use the new numbers.
  Buffer<int> indices_;
  Buffer<int> degrees_;
  int word_count_ = 0;
  Buffer<std::uint64_t> rows_;  ///< The adjacency matrix.
  Buffer<std::uint64_t> subproblem_mask_;
  Buffer<int> subproblem_;
  Buffer<std::int64_t> keys_;
};

}  // namespace graft
