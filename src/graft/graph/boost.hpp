#pragma once

// Makes Graph a Boost.Graph vertex-list, edge-list, incidence and adjacency graph, and converts
// other Boost graphs to it.

#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <boost/property_map/property_map.hpp>
#include <boost/range/iterator_range.hpp>
#include <utility>

#include "graft/graph/graph.hpp"

namespace graft {

/// Boost's edge descriptor: both directions of an edge compare equal.
struct Arc {
  int source = 0;
  int target = 0;
  double weight = 1;

  bool operator==(const Arc& other) const {
    return std::minmax(source, target) == std::minmax(other.source, other.target);
  }
};

/// Walks the arcs of one vertex or, with `EachEdgeOnce`, those of all that lead to a higher one.
template <bool EachEdgeOnce>
class ArcIterator : public boost::iterator_facade<ArcIterator<EachEdgeOnce>, Arc,
                                                  boost::forward_traversal_tag, Arc> {
 public:
  ArcIterator() = default;
  ArcIterator(const Graph& graph, int source, int arc)
      : graph_(&graph), source_(source), arc_(arc) {
    skip_reverse_arcs();
  }

  Arc dereference() const { return {source_, graph_->target(arc_), graph_->weight(arc_)}; }
  bool equal(const ArcIterator& other) const { return arc_ == other.arc_; }
  void increment() {
    ++arc_;
    skip_reverse_arcs();
  }

 private:
  void skip_reverse_arcs() {
    for (; EachEdgeOnce && arc_ < 2 * graph_->edge_count(); ++arc_) {
      while (arc_ >= graph_->first_arc(source_ + 1)) ++source_;
      if (source_ < graph_->target(arc_)) return;
    }
  }

  const Graph* graph_ = nullptr;
  int source_ = 0;
  int arc_ = 0;
};

inline auto vertices(const Graph& g) {
  return std::pair(boost::counting_iterator<int>(0), boost::counting_iterator<int>(g.size()));
}
inline auto edges(const Graph& g) {
  return std::pair(ArcIterator<true>(g, 0, 0), ArcIterator<true>(g, 0, 2 * g.edge_count()));
}
inline auto out_edges(int v, const Graph& g) {
  return std::pair(ArcIterator<false>(g, v, g.first_arc(v)),
                   ArcIterator<false>(g, v, g.first_arc(v + 1)));
}
inline auto adjacent_vertices(int v, const Graph& g) {
  return std::pair(g.neighbours(v).data(), g.neighbours(v).data() + g.degree(v));
}
inline int num_vertices(const Graph& g) { return g.size(); }
inline int num_edges(const Graph& g) { return g.edge_count(); }
inline int out_degree(int v, const Graph& g) { return g.degree(v); }
inline int source(const Arc& arc, const Graph& /*graph*/) { return arc.source; }
inline int target(const Arc& arc, const Graph& /*graph*/) { return arc.target; }
inline boost::typed_identity_property_map<int> get(boost::vertex_index_t /*tag*/,
                                                   const Graph& /*graph*/) {
  return {};
}

/// Copies any Boost graph that has a vertex index, with weights from a property map.
template <class BoostGraph, class WeightMap>
Graph from_boost(const BoostGraph& graph, WeightMap weights) {
  const auto index = get(boost::vertex_index, graph);
  std::vector<Edge> list;
  for (const auto& edge : boost::make_iterator_range(edges(graph))) {
    list.push_back({static_cast<int>(get(index, source(edge, graph))),
                    static_cast<int>(get(index, target(edge, graph))),
                    static_cast<double>(get(weights, edge))});
  }
  return {static_cast<int>(num_vertices(graph)), list};
}

/// Copies any Boost graph that has a vertex index. Edges weigh their `edge_weight_t` property if
/// that is their first, and otherwise 1.
template <class BoostGraph>
Graph from_boost(const BoostGraph& graph) {
  if constexpr (requires {
                  requires std::is_same_v<typename BoostGraph::edge_property_type::tag_type,
                                          boost::edge_weight_t>;
                }) {
    return from_boost(graph, get(boost::edge_weight, graph));
  } else {
    return from_boost(graph, boost::static_property_map<double>(1));
  }
}

}  // namespace graft

template <>
struct boost::graph_traits<graft::Graph> {
  struct traversal_category : vertex_list_graph_tag,
                              edge_list_graph_tag,
                              incidence_graph_tag,
                              adjacency_graph_tag {};
  using directed_category = undirected_tag;
  using edge_parallel_category = disallow_parallel_edge_tag;
  using vertex_descriptor = int;
  using edge_descriptor = graft::Arc;
  using vertex_iterator = counting_iterator<int>;
  using edge_iterator = graft::ArcIterator<true>;
  using out_edge_iterator = graft::ArcIterator<false>;
  using adjacency_iterator = const int*;
  using vertices_size_type = int;
  using edges_size_type = int;
  using degree_size_type = int;
  static int null_vertex() { return -1; }
};

template <>
struct boost::property_map<graft::Graph, boost::vertex_index_t> {
  using type = typed_identity_property_map<int>;
  using const_type = type;
};
