#include "cover/weighted_cliques.hpp"

#include <algorithm>
#include <numeric>

namespace graft::cover {

void WeightedCliques::grow_clique(const Subgraph& open, int v) {
  members_.assign(1, v);
  candidates_.clear();
  work_ += open.degree(v);
  for (const int u : open.neighbours(v)) {
    if (remaining_[u] > 0) candidates_.push_back(u);
  }
  while (!candidates_.empty()) {
    // A vertex of low degree has few other cliques to join.
    const int member = std::ranges::min(candidates_, {}, [&](int u) { return open.degree(u); });
    members_.push_back(member);
    if (candidates_.size() == 1) break;
    work_ += open.degree(member);
    for (const int u : open.neighbours(member)) marks_[u] = member;
    std::erase_if(candidates_, [&](int u) { return marks_[u] != member; });
  }
}

int WeightedCliques::cover(const Graph& graph, const Subgraph& open) {
  const int n = open.size();
  remaining_.resize(n);
  for (int v = 0; v < n; ++v)
    remaining_[v] = static_cast<int>(graph.vertex_weight(open.vertices[v]));
  order_.resize(n);
  std::ranges::iota(order_, 0);
  std::ranges::sort(order_, {}, [&](int v) { return std::pair(open.degree(v), v); });
  last_clique_.assign(n, 0);
  last_size_.assign(n, 1);
  marks_.assign(n, -1);
  cliques_ = 0;
  work_ = 0;

  // A clique's weight is the minimum remaining weight of its members. That can take cubic time, so
  // beyond `work_limit` it is the maximum, which covers all members at once.
  const std::int64_t work_limit = 500'000 + (std::int64_t{2} * length(open.targets));
  const auto remaining = [&](int v) { return remaining_[v]; };
  int bound = 0;
  for (const int v : order_) {
    for (; remaining_[v] > 0; ++cliques_) {
      grow_clique(open, v);
      const int weight = remaining_[work_ < work_limit ? std::ranges::min(members_, {}, remaining)
                                                       : std::ranges::max(members_, {}, remaining)];
      bound += weight;
      for (const int member : members_) {
        remaining_[member] -= weight;
        last_clique_[member] = cliques_;
        last_size_[member] = length(members_);
      }
    }
  }
  cliques_ = std::max(cliques_, 1);  // Vertices of weight 0 belong to clique 0.
  return bound;
}

}  // namespace graft::cover
