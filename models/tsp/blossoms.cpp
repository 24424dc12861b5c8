#include "tsp/blossoms.hpp"

#include <algorithm>
#include <numeric>

namespace graft::tsp {
namespace {

/// Grows sets of nodes along the most fractional edges first, and tests each set on the way.
class BlossomFinder {
 public:
  int run(std::span<const CostedEdge> edges, std::span<const float> frequencies,
          std::span<const int> missing, Clauses& clauses) {
    edges_ = edges;
    frequencies_ = frequencies;
    initialise(missing);
    const int before = clauses.size();
    for (const int edge : order_) {
      const int set = merge(set_index_[edges[edge].u], set_index_[edges[edge].v]);
      if (set < 0 || !sets_[set].odd || sets_[set].boundary > 0.7) continue;
      // A set that changed little since its last clause would give a nearly identical one.
      if (sets_[set].boundary > sets_[set].last_boundary - 0.15F) continue;
      sets_[set].last_boundary = sets_[set].boundary;
      add_clause(set, clauses);
    }
    return clauses.size() - before;
  }

 private:
  struct Set {
    int size = 1;
    bool odd = false;
    float boundary = 0;       ///< The sum of the rounding errors of its boundary edges.
    float last_boundary = 2;  ///< That sum when it last gave a clause.
  };

  float get_rounding_error(int edge) const {
    return std::min(frequencies_[edge], 1 - frequencies_[edge]);
  }

  void initialise(std::span<const int> missing) {
    const int nodes = length(missing);
    sets_.assign(nodes, {});
    set_index_.resize(nodes);
    std::ranges::iota(set_index_, 0);
    next_member_ = set_index_;
    first_end_.assign(nodes, -1);
    next_end_.resize(2 * edges_.size());
    order_.clear();
    for (int v = 0; v < nodes; ++v) sets_[v].odd = missing[v] == 1;
    for (int end = 0; end < length(next_end_); ++end) {
      const int edge = end / 2;
      const int v = end % 2 == 0 ? edges_[edge].u : edges_[edge].v;
      next_end_[end] = std::exchange(first_end_[v], end);
      sets_[v].odd ^= frequencies_[edge] > 0.5F;
      sets_[v].boundary += get_rounding_error(edge);
      if (end % 2 == 0 && get_rounding_error(edge) > 0.08F) order_.push_back(edge);
    }
    std::ranges::sort(order_, std::greater(), [&](int edge) { return get_rounding_error(edge); });
  }

  /// Calls visit(edge, the set at its other end) for the edges of a set's members.
  template <class Visit>
  void for_each_edge(int set, Visit visit) const {
    int v = set;
    do {
      for (int end = first_end_[v]; end >= 0; end = next_end_[end]) {
        visit(end / 2, set_index_[edges_[end / 2].u + edges_[end / 2].v - v]);
      }
      v = next_member_[v];
    } while (v != set);
  }

  /// Returns the merged set, or -1 if `large == small`.
  int merge(int large, int small) {
    if (large == small) return -1;
    if (sets_[large].size < sets_[small].size) std::swap(large, small);
    Set& joined = sets_[large];
    joined.boundary += sets_[small].boundary;
    for_each_edge(small, [&](int edge, int other) {
      joined.boundary -= other == large ? 2 * get_rounding_error(edge) : 0;
    });
    for (int v = small; set_index_[v] == small; v = next_member_[v]) set_index_[v] = large;
    std::swap(next_member_[large], next_member_[small]);
    joined.size += sets_[small].size;
    if (sets_[small].odd) joined.last_boundary = 2;
    joined.odd ^= sets_[small].odd;
    return large;
  }

  void add_clause(int set, Clauses& clauses) const {
    for_each_edge(set, [&](int edge, int other) {
      if (other != set)
        clauses.literals.push_back((2 * edge) + static_cast<int>(frequencies_[edge] > 0.5F));
    });
    const std::span added = std::span(clauses.literals).subspan(clauses.starts.back());
    std::ranges::sort(added);
    for (int i = 0; i < clauses.size(); ++i) {
      if (std::ranges::equal(clauses[i], added)) {
        clauses.discard_unclosed();
        return;
      }
    }
    clauses.close(0);
  }

  std::span<const CostedEdge> edges_;
  std::span<const float> frequencies_;
  std::vector<Set> sets_;  ///< A set is stored at the index of one of its nodes.
  Buffer<int> set_index_;
  Buffer<int> next_member_;  ///< A circular list of each set's members.
  Buffer<int> first_end_;    ///< For each node, a list of edge ends; edge e has 2e and 2e + 1.
  Buffer<int> next_end_;
  Buffer<int> order_;
};

}  // namespace

int add_blossoms(std::span<const CostedEdge> edges, std::span<const float> frequencies,
                 std::span<const int> missing, Clauses& clauses) {
  thread_local BlossomFinder finder;
  return finder.run(edges, frequencies, missing, clauses);
}

}  // namespace graft::tsp
