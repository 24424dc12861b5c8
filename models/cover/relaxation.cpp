#include "cover/relaxation.hpp"

#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <boost/property_map/function_property_map.hpp>

#include "graft/graph/subgraph.hpp"

namespace graft::cover {
namespace {

using Network =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, unsigned int, unsigned int>;
using Arcs = std::vector<std::pair<int, int>>;

/// A maximum flow through two copies of the vertices: from the source to the first copy v, along an
/// edge to the second copy n + u, and on to the sink. Each copy carries at most the vertex's
/// weight.
class DoubleCoverFlow {
 public:
  DoubleCoverFlow(const Graph& graph, const std::function<void()>& check_clock)
      : graph_(graph), n_(graph.size()), half_(n_ + (2 * graph.edge_count())) {
    Subgraph whole;
    whole.select(graph, [](int /*v*/) { return true; });
    whole.find_reverse_arcs(reverse_arc_);
    const int source = 2 * n_;
    const int sink = source + 1;
    Arcs arcs(2 * (static_cast<std::size_t>(half_) + n_));
    std::vector<unsigned int> reverse(arcs.size());
    std::vector<std::int64_t> capacity(arcs.size());
    const auto add_arc_pair = [&](int from, int to, int forward, int backward,
                                  std::int64_t amount) {
      arcs[forward] = {from, to};
      arcs[backward] = {to, from};
      reverse[forward] = backward;
      reverse[backward] = forward;
      capacity[forward] = amount;
    };
    for (int v = 0; v < n_; ++v) {
      const auto weight = static_cast<std::int64_t>(graph.vertex_weight(v));
      add_arc_pair(source, v, (2 * half_) + v, get_terminal_index(v), weight);
      add_arc_pair(n_ + v, sink, half_ + get_terminal_index(v), (2 * half_) + n_ + v, weight);
      for (int arc = graph.first_arc(v); arc < graph.first_arc(v + 1); ++arc) {
        const int u = graph.target(arc);
        add_arc_pair(v, n_ + u, get_arc_index(v, arc), half_ + get_arc_index(u, reverse_arc_[arc]),
                     weight + 1);
      }
    }
    check_clock();
    Network network(boost::edges_are_sorted, arcs.begin(), arcs.end(), sink + 1);
    arcs = {};

    // Boost's algorithm has no interrupt hook, so the reverse-arc lookup of each push checks the
    // clock.
    int pushes = 0;
    const auto reversed = [&](const Network::edge_descriptor& arc) {
      if (++pushes % 4096 == 0) check_clock();
      return Network::edge_descriptor(target(arc, network), reverse[arc.idx]);
    };
    residual_.resize(capacity.size());
    const auto by_arc = [&](std::vector<std::int64_t>& values) {
      return boost::make_iterator_property_map(values.data(), get(boost::edge_index, network));
    };
    boost::boykov_kolmogorov_max_flow(
        network, by_arc(capacity), by_arc(residual_),
        boost::make_function_property_map<Network::edge_descriptor>(reversed),
        get(boost::vertex_index, network), source, sink);
  }

  /// Whether either copy of `v` has residual capacity.
  bool has_slack(int v) const {
    return residual_[(2 * half_) + v] > 0 || residual_[half_ + get_terminal_index(v)] > 0;
  }
  /// Whether anything flows along this arc of v, in either direction.
  bool is_used(int v, int arc) const {
    return residual_[half_ + get_arc_index(v, arc)] > 0 ||
           residual_[half_ + get_arc_index(graph_.target(arc), reverse_arc_[arc])] > 0;
  }

 private:
  // The network lists the arcs of the first copies, of the second, of the source and of the sink. A
  // copy's first arc is that to its terminal.
  int get_terminal_index(int v) const { return graph_.first_arc(v) + v; }
  static int get_arc_index(int v, int arc) { return arc + v + 1; }

  const Graph& graph_;
  int n_;
  int half_;  ///< The number of arcs of all first copies.
  Buffer<int> reverse_arc_;
  std::vector<std::int64_t> residual_;
};

}  // namespace

// Complementary slackness gives implications between "v is excluded" (node v) and "v is included"
// (node n + v). As in 2-SAT, their strong components give a maximal consistent assignment.
std::vector<VertexStatus> solve_relaxation(const Graph& graph,
                                           const std::function<void()>& check_clock) {
  const int n = graph.size();
  const DoubleCoverFlow flow(graph, check_clock);
  Arcs implications;
  for (int v = 0; v < n; ++v) {
    for (const int u : graph.neighbours(v)) implications.emplace_back(v, n + u);
  }
  for (int v = 0; v < n; ++v) {
    if (flow.has_slack(v)) implications.emplace_back(n + v, v);
    for (int arc = graph.first_arc(v); arc < graph.first_arc(v + 1); ++arc) {
      if (flow.is_used(v, arc)) implications.emplace_back(n + v, graph.target(arc));
    }
  }
  check_clock();
  const Network network(boost::edges_are_sorted, implications.begin(), implications.end(), 2 * n);
  std::vector<int> component(2 * static_cast<std::size_t>(n));  // In reverse topological order.
  boost::strong_components(network, boost::make_iterator_property_map(
                                        component.data(), get(boost::vertex_index, network)));
  std::vector<VertexStatus> statuses(n);
  for (int v = 0; v < n; ++v) {
    if (component[v] != component[n + v])
      statuses[v] = component[v] < component[n + v] ? VertexStatus::excluded : VertexStatus::taken;
  }
  return statuses;
}

}  // namespace graft::cover
