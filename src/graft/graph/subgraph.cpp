#include "graft/graph/subgraph.hpp"

namespace graft {

void Subgraph::connect(const Graph& graph) {
  thread_local std::vector<int> local_indices;  // All -1 between calls.
  if (length(local_indices) < graph.size()) local_indices.resize(graph.size(), -1);
  int* const local_index = local_indices.data();
  int max_arc_count = 0;
  for (int i = 0; i < size(); ++i) {
    local_index[vertices[i]] = i;
    max_arc_count += graph.degree(vertices[i]);
  }
  offsets.resize(size() + 1);
  targets.resize(max_arc_count);
  arcs.resize(max_arc_count);
  int count = 0;
  for (int i = 0; i < size(); ++i) {
    offsets[i] = count;
    const int end = graph.first_arc(vertices[i] + 1);
    // Write unconditionally: a branch here would be mispredicted half the time.
    for (int arc = graph.first_arc(vertices[i]); arc < end; ++arc) {
      const int target = local_index[graph.target(arc)];
      targets[count] = target;
      arcs[count] = arc;
      count += static_cast<int>(target >= 0);
    }
  }
  offsets.back() = count;
  targets.resize(count);
  arcs.resize(count);
  for (const int v : vertices) local_index[v] = -1;
}

void Subgraph::find_reverse_arcs(Buffer<int>& reverse) const {
  // Targets are sorted, so the arcs into a vertex come up in the order of those out of it.
  thread_local Buffer<int> next;
  next = offsets;
  reverse.resize(targets.size());
  for (int arc = 0; arc < length(targets); ++arc) reverse[arc] = next[targets[arc]]++;
}

void Subgraph::weighted_degrees(const Graph& graph, Buffer<float>& degrees) const {
  degrees.resize(size());
  for (int i = 0; i < size(); ++i) degrees[i] = static_cast<float>(degree(i));
  if (!graph.has_vertex_weights()) return;
  for (int i = 0; i < size(); ++i) {
    double neighbour_weight = 0;
    for (const int j : neighbours(i)) neighbour_weight += graph.vertex_weight(vertices[j]);
    constexpr double max_degree = 1e6;  // For a vertex of weight 0.
    const double weight = graph.vertex_weight(vertices[i]);
    degrees[i] = static_cast<float>(
        neighbour_weight < max_degree * weight ? neighbour_weight / weight : max_degree);
  }
}

std::vector<Edge> Subgraph::edges(const Graph& graph) const {
  std::vector<Edge> result;
  result.reserve(targets.size() / 2);
  for (int i = 0; i < size(); ++i) {
    for (int arc = offsets[i]; arc < offsets[i + 1]; ++arc) {
      if (i < targets[arc]) result.push_back({i, targets[arc], graph.weight(arcs[arc])});
    }
  }
  return result;
}

}  // namespace graft
