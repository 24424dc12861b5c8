#include "graft/explain/properties.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/betweenness_centrality.hpp>
#include <boost/graph/clustering_coefficient.hpp>
#include <boost/graph/core_numbers.hpp>
#include <boost/graph/page_rank.hpp>

#include "graft/base/error.hpp"

namespace graft {

void require_analysable(const Graph& graph) {
  constexpr double max_step_count = 1e9;
  if (1.0 * graph.size() * (graph.size() + graph.edge_count()) <= max_step_count) return;
  throw InputError(
      "a graph of {} vertices and {} edges is over the limit for explanations: vertices times "
      "their sum may be {:.0f}",
      graph.size(), graph.edge_count(), max_step_count);
}

Properties compute_vertex_properties(const Graph& graph, const Form& form,
                                     const Solution& solution) {
  const int n = graph.size();
  // Core numbers need in-degrees, and clustering a quick test for an edge.
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> lists(n);
  boost::adjacency_list<boost::setS, boost::vecS, boost::undirectedS> sets(n);
  for (const Edge& edge : graph.edges()) {
    add_edge(edge.u, edge.v, lists);
    add_edge(edge.u, edge.v, sets);
  }
  Properties properties;
  properties.fill(std::vector<double>(n));
  if (n == 0) return properties;
  auto& [degree, core, clustering, betweenness, page_rank, role] = properties;
  const auto map = [&](auto& values) {
    return boost::make_iterator_property_map(values.begin(), get(boost::vertex_index, lists));
  };
  std::vector<std::size_t> cores(n);
  boost::core_numbers(lists, map(cores));
  for (int v = 0; v < n; ++v) {
    degree[v] = graph.degree(v);
    core[v] = static_cast<double>(cores[v]);
    clustering[v] = boost::clustering_coefficient(sets, v);
  }
  boost::brandes_betweenness_centrality(lists, map(betweenness));
  boost::graph::page_rank(lists, map(page_rank), boost::graph::n_iterations(50));
  if (!solution.empty()) role = form->roles(graph, solution);
  return properties;
}

}  // namespace graft
