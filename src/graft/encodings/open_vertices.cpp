#include <algorithm>
#include <cmath>

#include "graft/brancher/checks.hpp"
#include "graft/encodings/stock.hpp"
#include "graft/graph/subgraph.hpp"

namespace graft {
namespace {

/// Computes twice the triangle count of each vertex. At high degrees the count is estimated from a
/// sample of the neighbours, so that the time stays linear in the edges.
void count_triangles(const Subgraph& open, Buffer<float>& triangles) {
  constexpr int max_scanned = 32;
  thread_local std::vector<int> marked_by;
  marked_by.assign(open.size(), -1);
  triangles.assign(open.size(), 0);
  for (int v = 0; v < open.size(); ++v) {
    for (const int u : open.neighbours(v)) marked_by[u] = v;
    for (const int u : open.neighbours(v)) {
      // Each edge is scanned once, from the end with fewer neighbours.
      if (std::pair(open.degree(u), u) > std::pair(open.degree(v), v)) continue;
      const int scanned = std::min(open.degree(u), max_scanned);
      int shared = 0;
      for (const int w : open.neighbours(u).first(scanned)) shared += marked_by[w] == v;
      const float count = static_cast<float>(shared * open.degree(u)) / static_cast<float>(scanned);
      triangles[u] += count;
      triangles[v] += count;
    }
  }
}

/// A vertex's weight against two means: -1 if it is far lighter, 0 if equal, 1 if far heavier.
struct RelativeWeight {
  float to_neighbours = 0;
  float to_all = 0;
};

/// Without vertex weights, they are all 0.
void compare_weights(const Graph& graph, const Subgraph& open, std::span<const float> degrees,
                     std::vector<RelativeWeight>& relative) {
  relative.assign(open.size(), {});
  if (!graph.has_vertex_weights()) return;
  double mean = 1e-9;
  for (const int v : open.vertices) mean += graph.vertex_weight(v) / open.size();
  for (int v = 0; v < open.size(); ++v) {
    const double own = graph.vertex_weight(open.vertices[v]);
    const auto count = static_cast<float>(open.degree(v));
    relative[v] = {(count - degrees[v]) / (count + degrees[v] + 1e-6F),
                   static_cast<float>((own - mean) / (own + mean))};
  }
}

/// `inverse_root` is 1 / sqrt(degree + 1), `neighbour_max` is its maximum over the neighbours, and
/// `pressure` is the sum of its squares over them.
auto make_node_row(float inverse_root, float neighbour_max, float pressure, float triangles,
                   RelativeWeight weight) {
  const float inverse = inverse_root * inverse_root;
  return Row{
      column<"inverse_degree">(4 * inverse),
      column<"inverse_root_degree">((4 * inverse_root) - 1.5F),
      // The pressure estimates how many neighbours a greedy search would exclude instead of it.
      column<"neighbour_pressure">(4 * (1 - pressure) / (1 + pressure)),
      // This is positive if its degree is lower than that of every neighbour.
      column<"lead_over_neighbours">(4 * (inverse_root - neighbour_max) /
                                     (inverse_root + neighbour_max)),
      // Triangles are counted for each pair of neighbours here, and for each neighbour below.
      column<"clustering">(4 * triangles * inverse * inverse),
      column<"shared_neighbours">(triangles * inverse / (2 + (triangles * inverse))),
      column<"weight_over_neighbours">(3 * weight.to_neighbours),
      column<"weight_over_mean">(3 * weight.to_all)};
}

auto make_move_row(int value) { return Row{column<"value">((2 * value) - 1)}; }

void encode_open_vertices(const Graph& graph, const Domains& x, Residual& residual) {
  thread_local Subgraph open;
  thread_local Buffer<float> triangles;
  thread_local Buffer<float> degrees;
  thread_local Buffer<float> inverse_roots;
  check_variable_count(graph.size(), x);
  open.select(graph, [&](int v) { return x.open(v); });
  count_triangles(open, triangles);
  open.weighted_degrees(graph, degrees);
  thread_local std::vector<RelativeWeight> weights;
  compare_weights(graph, open, degrees, weights);
  inverse_roots.resize(degrees.size());
  std::ranges::transform(degrees, inverse_roots.begin(),
                         [](float degree) { return 1 / std::sqrt(degree + 1); });
  // While the graph is dense, only a 0 makes progress: it assigns all of a vertex's neighbours.
  constexpr int dense_degree = 6;
  const bool sparse = length(open.targets) <= dense_degree * open.size();
  residual.neighbours = open.targets;
  residual.scales.resize(open.targets.size());
  for (int v = 0; v < open.size(); ++v) {
    const float own = inverse_roots[v];
    float pressure = 0;
    float largest = 0;
    for (int arc = open.offsets[v]; arc < open.offsets[v + 1]; ++arc) {
      const float other = inverse_roots[open.targets[arc]];
      // Arcs have the symmetric normalisation of a graph convolution.
      residual.scales[arc] = own * other;
      pressure += other * other;
      largest = std::max(largest, other);
    }
    residual.add_node(make_node_row(own, largest, pressure, triangles[v], weights[v]),
                      open.offsets[v + 1]);
    residual.add_move({open.vertices[v], 0, v}, make_move_row(0));
    // A 1 on a vertex with one open edge or none covers no more than a 1 on its neighbour would.
    if (sparse && open.degree(v) > 1) residual.add_move({open.vertices[v], 1, v}, make_move_row(1));
  }
}

}  // namespace

const StockEncoding& open_vertices_encoding() {
  static const StockEncoding encoding{
      {"open-vertices", column_names(&make_node_row), column_names(&make_move_row)},
      encode_open_vertices};
  return encoding;
}

}  // namespace graft
