#include "coloring/cliques.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <tuple>

#include "graft/graph/independent_set.hpp"

namespace graft::coloring {
namespace {

/// Greedily adds the common neighbour of highest degree among the remaining candidates.
std::vector<int> grow_clique(const Graph& graph, int start, std::int64_t& remaining_work) {
  thread_local Subgraph common;
  std::vector<int> clique{start};
  common.vertices.assign(graph.neighbours(start).begin(), graph.neighbours(start).end());
  while (common.size() > 0) {
    // Once the work limit is reached, the first common neighbour is used.
    int best = 0;
    if (remaining_work > 0) {
      common.connect(graph);
      for (int i = 0; i < common.size(); ++i) {
        remaining_work -= graph.degree(common.vertices[i]);
        if (common.degree(i) > common.degree(best)) best = i;
      }
    }
    const int added = clique.emplace_back(common.vertices[best]);
    std::erase_if(common.vertices, [&](int v) { return !graph.adjacent(added, v); });
  }
  std::ranges::sort(clique);
  return clique;
}

void add_larger_clique(const Graph& graph, Cliques& cliques) {
  constexpr int max_vertex_count = 2000;
  constexpr int work_limit = 500'000;
  if (cliques.empty() || graph.size() > max_vertex_count) return;
  Subgraph subgraph;
  subgraph.select(graph, [](int /*v*/) { return true; });
  IndependentSetSearch search;
  const std::vector<int>& larger =
      search.run(subgraph, {}, length(cliques.front()), work_limit, true).best.vertices;
  if (!larger.empty()) cliques.insert(cliques.begin(), larger);
}

}  // namespace

Cliques find_large_cliques(const Graph& graph) {
  std::vector<int> starts(graph.size());
  std::ranges::iota(starts, 0);
  std::ranges::stable_sort(starts, std::greater(), [&](int v) { return graph.degree(v); });
  Cliques cliques;
  std::int64_t remaining_work = 8'000'000;
  for (int i = 0; i < graph.size() && remaining_work > 0; ++i) {
    cliques.push_back(grow_clique(graph, starts[i], remaining_work));
    remaining_work -= 100;
  }
  // Ties in size are broken by total degree, which constrains the rest of the graph most.
  std::ranges::sort(cliques, std::greater(), [&](const std::vector<int>& clique) {
    std::int64_t edges = 0;
    for (const int v : clique) edges += graph.degree(v);
    return std::tuple<std::size_t, std::int64_t, const std::vector<int>&>(clique.size(), edges,
                                                                          clique);
  });
  cliques.erase(std::unique(cliques.begin(), cliques.end()), cliques.end());
  add_larger_clique(graph, cliques);
  return cliques;
}

}  // namespace graft::coloring
