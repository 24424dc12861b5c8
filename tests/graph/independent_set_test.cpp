#include "graft/graph/independent_set.hpp"

#include "graft/graph/generators.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

/// The weight of the heaviest clique among the candidates, by listing every clique.
int compute_max_clique_weight(const Graph& graph, const std::vector<int>& weights,
                              std::vector<int> candidates) {
  int max_weight = 0;
  while (!candidates.empty()) {
    const int v = candidates.back();
    candidates.pop_back();
    std::vector<int> common = candidates;
    std::erase_if(common, [&](int u) { return !graph.adjacent(u, v); });
    max_weight = std::max(max_weight, (weights.empty() ? 1 : weights[v]) +
                                          compute_max_clique_weight(graph, weights, common));
  }
  return max_weight;
}

Subgraph make_full_subgraph(const Graph& graph) {
  Subgraph full_subgraph;
  full_subgraph.select(graph, [](int /*v*/) { return true; });
  return full_subgraph;
}

}  // namespace

TEST_CASE(
    "the bitset search finds the maximum-weight clique, and refuted vertices are in no better "
    "one") {
  IndependentSetSearch search;
  for (int i = 0; i < 60; ++i) {
    CAPTURE(i);
    Random random(i, Stream::test);
    const Graph graph = generate_graph(
        "er:n=1-28,p=0.5-0.9+er:n=60-80,p=0.3-0.5+dense:n=130-200,p=0.15", random, false);
    std::vector<int> weights(i % 2 == 0 ? 0 : graph.size());
    for (int& weight : weights) weight = random.draw_index(i % 4 == 1 ? 4 : 200);
    const Subgraph full_subgraph = make_full_subgraph(graph);
    std::vector<int> remaining(full_subgraph.vertices.begin(), full_subgraph.vertices.end());
    const int optimum = compute_max_clique_weight(graph, weights, remaining);
    CHECK(search.run(full_subgraph, weights, 0, INT32_MAX, true).best.weight == optimum);

    const Subgraph missing = make_full_subgraph(complement(graph));
    const auto& actual = search.run(missing, weights, optimum - 1, INT32_MAX);
    CHECK(actual.complete);
    CHECK(compute_max_clique_weight(graph, weights, actual.best.vertices) == optimum);

    const auto& partial = search.run(missing, weights, 0, 2000);
    for (const int v : partial.refuted_vertices) std::erase(remaining, v);
    CHECK(std::max(partial.best.weight, compute_max_clique_weight(graph, weights, remaining)) ==
          optimum);
  }
}

TEST_CASE("the bitset search finds a clique among candidates of every width") {
  // Of a complete multipartite graph, the heaviest clique has the heaviest vertex of each side.
  for (const int vertices : {150, 270, 370, 500, 750, 1500}) {
    std::vector<Edge> edges;
    std::vector<int> weights;
    for (int v = 0; v < vertices; ++v) {
      weights.push_back(v < 3 ? 5 : 2);
      for (int u = v % 3; u < v; u += 3) edges.push_back({u, v});
    }
    const Subgraph sides = make_full_subgraph(Graph(vertices, edges));
    CHECK(IndependentSetSearch().run(sides, {}, 0, INT32_MAX).best.weight == 3);
    CHECK(IndependentSetSearch().run(sides, weights, 0, INT32_MAX).best.weight == 15);
  }
}

}  // namespace graft::test
