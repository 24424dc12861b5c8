#include "cover/folding.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_set>

namespace graft::cover {
namespace {

/// A mutable view of a graph that supports vertex removal and contraction.
class GraphFolder {
 public:
  explicit GraphFolder(const Graph& graph) : graph_(graph), vertices_(graph.size()) {
    for (int v = graph.size() - 1; v >= 0; --v) {
      vertices_[v].weight = graph.vertex_weight(v);
      vertices_[v].degree = graph.degree(v);
      if (graph.degree(v) <= 2) queue_.push_back(v);
    }
  }

  FoldedGraph run(const std::function<void()>& check_clock) {
    for (int step = 1; !queue_.empty(); ++step) {
      if (step % 1024 == 0) check_clock();
      const int v = queue_.back();
      queue_.pop_back();
      if (!vertices_[v].removed && vertices_[v].degree <= 2) reduce(v);
    }
    if (folds_.empty()) return {};
    check_clock();
    return build_result();
  }

 private:
  struct Vertex {
    double weight = 0;
    int degree = 0;
    bool removed = false;
    std::vector<int> added_neighbours;  ///< From contractions.
  };

  static std::int64_t make_edge_key(int u, int v) {
    return (std::int64_t{std::min(u, v)} * max_vertices) + std::max(u, v);
  }
  bool adjacent(int u, int v) const {
    return graph_.adjacent(u, v) || added_edges_.contains(make_edge_key(u, v));
  }
  int get_list_size(int v) const {
    return graph_.degree(v) + length(vertices_[v].added_neighbours);
  }

  template <class Visit>
  void for_each_neighbour(int v, Visit visit) const {
    for (const std::span<const int> list :
         {graph_.neighbours(v), std::span<const int>(vertices_[v].added_neighbours)}) {
      for (const int u : list) {
        if (!vertices_[u].removed) visit(u);
      }
    }
  }

  void remove(int v) {
    vertices_[v].removed = true;
    for_each_neighbour(v, [&](int u) {
      if (--vertices_[u].degree <= 2) queue_.push_back(u);
    });
  }

  void reduce(int v) {
    std::array ends{-1, -1};
    int count = 0;
    for_each_neighbour(v, [&](int u) { ends.at(count++) = u; });
    const auto [a, b] = ends;
    const double weight = vertices_[v].weight;
    const bool on_path = count == 2 && !adjacent(a, b);
    if (on_path && weight < vertices_[a].weight + vertices_[b].weight) {
      if (weight >= std::max(vertices_[a].weight, vertices_[b].weight)) merge(v, a, b);
      return;
    }
    // A neighbour of at most the weight of v is included. Heavier ones are reduced by that weight.
    folds_.push_back({v, a, b});
    remove(v);
    for (const int u : std::span(ends).first(count)) {
      vertices_[u].weight -= weight;
      if (vertices_[u].weight <= 0) remove(u);
    }
  }

  /// Some minimum cover has either `v` or both `a` and `b`, so `a` and `b` are contracted.
  void merge(int v, int a, int b) {
    if (get_list_size(a) < get_list_size(b)) std::swap(a, b);
    folds_.push_back({v, a, -1, b});
    vertices_[a].weight += vertices_[b].weight - vertices_[v].weight;
    remove(v);
    for_each_neighbour(b, [&](int u) {
      if (adjacent(a, u)) return;
      added_edges_.insert(make_edge_key(a, u));
      for (const auto& [from, to] : {std::pair(a, u), std::pair(u, a)}) {
        vertices_[from].added_neighbours.push_back(to);
        ++vertices_[from].degree;
      }
    });
    remove(b);
  }

  FoldedGraph build_result() {
    std::vector<int> kept;
    std::vector<int> new_index(graph_.size());
    std::vector<double> weights;
    std::vector<Edge> edges;
    for (int v = 0; v < graph_.size(); ++v) {
      if (vertices_[v].removed) continue;
      new_index[v] = length(kept);
      kept.push_back(v);
      if (graph_.has_vertex_weights()) weights.push_back(vertices_[v].weight);
      for_each_neighbour(v, [&](int u) {
        if (u < v) edges.push_back({new_index[u], new_index[v]});
      });
    }
    Graph reduced(Graph(length(kept), edges), std::move(weights));
    return {std::move(reduced), std::move(kept), std::move(folds_)};
  }

  const Graph& graph_;
  std::vector<Vertex> vertices_;
  std::unordered_set<std::int64_t> added_edges_;
  std::vector<int> queue_;  ///< Vertices whose degree may be two or less.
  std::vector<Fold> folds_;
};

}  // namespace

FoldedGraph fold_low_degrees(const Graph& graph, const std::function<void()>& check_clock) {
  return GraphFolder(graph).run(check_clock);
}

}  // namespace graft::cover
