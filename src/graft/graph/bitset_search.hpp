#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "graft/base/buffer.hpp"

namespace graft {

/// The best independent set so far and the remaining work budget, shared by all subproblems.
struct SetIncumbent {
  int weight = 0;                   ///< The lower bound that a set must exceed.
  std::vector<int> vertices;        ///< Empty until one is found.
  std::int64_t remaining_work = 0;  ///< A unit of work is one vertex put into a clique.
};

/// Branch and bound for a maximum-weight independent set of a graph with at most 64 * Words
/// vertices, in which every set of vertices is a few machine words (San Segundo et al., 2011). The
/// bound covers the candidates with cliques, and only the vertices that are left over are branched
/// on.
template <int Words, bool Weighted>
class BitsetSearch {
 public:
  using Set = std::array<std::uint64_t, Words>;
  static constexpr int capacity = 64 * Words;

  /// The graph. Cliques take the vertices in this order, so those of low degree should come first.
  Buffer<Set> neighbours;
  Buffer<int> weights;
  Buffer<int> vertex_ids;  ///< The id of each vertex in SetIncumbent::vertices.

  /// Improves on the incumbent with sets that extend `chosen`, which weighs `weight`. The search
  /// was complete unless the incumbent's work has run out.
  void run(SetIncumbent& incumbent, std::span<const int> chosen, int weight) {
    incumbent_ = &incumbent;
    chosen_.assign(chosen.begin(), chosen.end());
    const std::size_t count = vertex_ids.size();
    branches_.resize((count * (count + 1) / 2) + 1);
    Set all{};
    for (int v = 0; v < length(vertex_ids); ++v) flip_bit(all, v);
    expand(all, weight, branches_.data());
  }

 private:
  /// A vertex to branch on, with an upper bound on the weight of a set among it and its
  /// predecessors.
  struct Branch {
    int vertex;
    int bound;
  };

  static void flip_bit(Set& set, int v) { set[v >> 6] ^= std::uint64_t{1} << (v & 63); }
  static bool is_empty(const Set& set) {
    std::uint64_t any = 0;
    for (const std::uint64_t word : set) any |= word;
    return any == 0;
  }
  static Set subtract(Set set, const Set& other) {
    for (int w = 0; w < Words; ++w) set[w] &= ~other[w];
    return set;
  }

  template <class Visit>
  static void for_each_vertex(const Set& set, Visit visit) {
    for (int w = 0; w < Words; ++w) {
      for (std::uint64_t remaining = set[w]; remaining != 0; remaining &= remaining - 1)
        visit((64 * w) + std::countr_zero(remaining));
    }
  }

  /// Calls visit(v, word of v) for the vertices of a maximal clique among the candidates.
  template <class Visit>
  void grow_clique(Set candidates, Visit visit) const {
#pragma GCC unroll 16
    for (int w = 0; w < Words; ++w) {
      while (candidates[w] != 0) {
        const int v = (64 * w) + std::countr_zero(candidates[w]);
        for (int remaining = w; remaining < Words; ++remaining)
          candidates[remaining] &= neighbours[v][remaining];
        visit(v, w);
      }
    }
  }

  void expand(Set candidates, int weight, Branch* const branches) {
    if (is_empty(candidates)) {
      if (weight <= incumbent_->weight) return;
      incumbent_->weight = weight;
      incumbent_->vertices.assign(chosen_.begin(), chosen_.end());
      return;
    }
    const int slack = incumbent_->weight - weight;
    Branch* const end = Weighted ? cover_weights(candidates, slack, branches)
                                 : cover_vertices(candidates, slack, branches);
    for (const Branch* branch = end; branch != branches;) {
      const auto [v, bound] = *--branch;
      if (bound <= incumbent_->weight - weight || incumbent_->remaining_work < 0) return;
      flip_bit(candidates, v);
      chosen_.push_back(vertex_ids[v]);
      expand(subtract(candidates, neighbours[v]), weight + (Weighted ? weights[v] : 1), end);
      chosen_.pop_back();
    }
  }

  /// Lists the vertices that do not fit in `slack` cliques, and returns the end of the list.
  Branch* cover_vertices(Set uncovered, int slack, Branch* branch) {
    for (const std::uint64_t word : uncovered) incumbent_->remaining_work -= std::popcount(word);
    int cliques = 0;
    for (; cliques < slack && !is_empty(uncovered); ++cliques) {
      Set clique{};
      grow_clique(uncovered, [&](int v, int w) { clique[w] |= std::uint64_t{1} << (v & 63); });
      uncovered = subtract(uncovered, clique);
      cliques_[cliques] = clique;
    }
    const int absorbed = absorb_vertices(uncovered, cliques);
    for (int bound = cliques + 1; !is_empty(uncovered); ++bound) {
      grow_clique(uncovered, [&](int v, int w) {
        uncovered[w] ^= std::uint64_t{1} << (v & 63);
        *branch++ = {v, bound};
      });
    }
    incumbent_->remaining_work -= absorbed;
    return branch;
  }

  /// Takes vertices out of `uncovered` that cannot raise the bound, and returns the work. If v
  /// leaves one vertex of a clique, and the two leave none of another, then v and those cliques
  /// hold two vertices of a set at most (San Segundo, Nikolaev and Batsyn, 2015).
  int absorb_vertices(Set& uncovered, int cliques) {
    int work = 0;
    for (int w = 0; w < Words; ++w) {
      for (std::uint64_t remaining = uncovered[w]; remaining != 0 && cliques >= 2;
           remaining &= remaining - 1) {
        const int v = (64 * w) + std::countr_zero(remaining);
        work += cliques;
        const auto [first, second] = find_conflict(v, cliques);
        if (first < 0) return work;
        flip_bit(uncovered, v);
        cliques_[std::max(first, second)] = cliques_[--cliques];
        cliques_[std::min(first, second)] = cliques_[--cliques];
      }
    }
    return work;
  }

  std::pair<int, int> find_conflict(int v, int cliques) const {
    for (int first = 0; first < cliques; ++first) {
      const Set compatible = subtract(cliques_[first], neighbours[v]);
      int count = 0;
      for (const std::uint64_t word : compatible) count += std::popcount(word);
      if (count != 1) continue;
      int w = 0;
      while (compatible[w] == 0) ++w;
      const Set& forced = neighbours[(64 * w) + std::countr_zero(compatible[w])];
      for (int second = 0; second < cliques; ++second) {
        if (second != first &&
            is_empty(subtract(subtract(cliques_[second], neighbours[v]), forced)))
          return {first, second};
      }
    }
    return {-1, -1};
  }

  /// The same with weights. Each clique weighs as much as its lightest member has left to cover,
  /// and the cliques together may weigh `slack`.
  Branch* cover_weights(Set uncovered, int slack, Branch* branch) {
    for_each_vertex(uncovered, [&](int v) { residual_weights_[v] = weights[v]; });
    int work = 0;
    while (!is_empty(uncovered)) {
      int size = 0;
      int min_weight = INT32_MAX;
      grow_clique(uncovered, [&](int v, int /*word*/) {
        members_[size++] = v;
        min_weight = std::min(min_weight, residual_weights_[v]);
      });
      work += size;
      slack -= min_weight;
      if (slack < 0) break;
      for (const int v : std::span(members_).first(size))
        uncovered[v >> 6] ^= static_cast<std::uint64_t>((residual_weights_[v] -= min_weight) == 0)
                             << (v & 63);
    }
    for_each_vertex(uncovered, [&](int v) { *branch++ = {v, INT32_MAX}; });
    incumbent_->remaining_work -= work;
    return branch;
  }

  SetIncumbent* incumbent_ = nullptr;
  Buffer<int> chosen_;
  Buffer<Branch> branches_;  ///< The lists of all nodes on the path, one after the other.
  std::array<Set, capacity> cliques_{};
  std::array<int, capacity> residual_weights_{};
  std::array<int, capacity> members_{};
};

}  // namespace graft
