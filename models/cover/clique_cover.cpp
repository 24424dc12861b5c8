#include "cover/clique_cover.hpp"

#include <algorithm>
#include <numeric>

namespace graft::cover {
namespace {

/// Sorts 0 .. `count` - 1 by `key`, which is below `keys`, into `sorted`. `starts` gets the offset
/// of each key.
template <class Key>
void counting_sort(int count, int keys, Key key, Buffer<int>& starts, Buffer<int>& sorted) {
  starts.assign(keys + 2, 0);
  for (int i = 0; i < count; ++i) ++starts[key(i) + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  sorted.resize(count);
  for (int i = 0; i < count; ++i) sorted[starts[key(i) + 1]++] = i;
}

}  // namespace

int CliqueCover::split(const Subgraph& graph) {
  const int n = graph.size();
  counting_sort(n, n, [&](int v) { return graph.degree(v); }, degree_starts_, order_);
  // Unprocessed vertices belong to a sentinel clique that no vertex can join.
  clique_index_.assign(n, n);
  sizes_.assign(n + 1, 0);
  counts_.assign(n + 1, 0);
  int cliques = 0;
  for (const int v : order_) {
    int joined = cliques;
    for (const int u : graph.neighbours(v)) {
      const int clique = clique_index_[u];
      joined = std::min(joined, ++counts_[clique] == sizes_[clique] ? clique : cliques);
    }
    for (const int u : graph.neighbours(v)) counts_[clique_index_[u]] = 0;
    clique_index_[v] = joined;
    ++sizes_[joined];
    cliques += joined == cliques;
  }
  sizes_.resize(cliques);
  in_conflict_.assign(cliques, 0);
  return cliques;
}

int CliqueCover::find_conflicts(const Subgraph& graph, int target_count) {
  constexpr int max_clique_size = 3;
  const int cliques = length(sizes_);
  counting_sort(graph.size(), cliques, [&](int v) { return clique_index_[v]; }, starts_, members_);
  int found = 0;
  for (int size = 1; size <= max_clique_size; ++size) {
    for (int clique = cliques - 1; clique >= 0; --clique) {
      if (sizes_[clique] != size || in_conflict_[clique] != 0) continue;
      conflict_.assign(1, clique);
      const bool refuted = std::ranges::all_of(get_members(clique), [&](int v) {
        const int emptied = propagate_units(graph, v);
        if (emptied >= 0) add_reasons(emptied);
        return emptied >= 0;
      });
      if (!refuted) continue;
      if (++found == target_count) return found;
      for (const int used : conflict_) in_conflict_[used] = 1;
    }
  }
  return found;
}

int CliqueCover::propagate_units(const Subgraph& graph, int v) {
  remaining_ = sizes_;
  removed_by_.assign(graph.size(), -1);
  forced_.assign(1, v);
  for (int next = 0; next < length(forced_); ++next) {
    const int cause = clique_index_[forced_[next]];
    for (const int u : graph.neighbours(forced_[next])) {
      const int clique = clique_index_[u];
      if (removed_by_[u] >= 0 || in_conflict_[clique] != 0) continue;
      removed_by_[u] = cause;
      if (--remaining_[clique] == 0) return clique;
      if (remaining_[clique] > 1 || clique == cause) continue;
      forced_.push_back(
          *std::ranges::find_if(get_members(clique), [&](int w) { return removed_by_[w] < 0; }));
    }
  }
  return -1;
}

void CliqueCover::add_reasons(int emptied) {
  reasons_.assign({conflict_.front(), emptied});
  for (int next = 1; next < length(reasons_); ++next) {
    for (const int u : get_members(reasons_[next])) {
      const int cause = removed_by_[u];
      if (cause >= 0 && !std::ranges::contains(reasons_, cause)) reasons_.push_back(cause);
    }
  }
  conflict_.insert(conflict_.end(), reasons_.begin(), reasons_.end());
}

}  // namespace graft::cover
