#include <algorithm>
#include <cmath>

#include "graft/brancher/checks.hpp"
#include "graft/encodings/squash.hpp"
#include "graft/encodings/stock.hpp"
#include "graft/graph/subgraph.hpp"

namespace graft {
namespace {

/// Counts over a closed neighbourhood, which is a vertex together with its neighbours.
struct NeighbourCounts {
  int open = 0;
  int ones = 0;
  /// The vertices with no 1 in their own closed neighbourhood, as long as one may still come.
  int undominated = 0;
  /// The same, but each counts as 1 / the number of open vertices that could dominate it.
  float weighted_undominated = 0;
};

void count_neighbours(const Graph& graph, const Domains& x, std::vector<NeighbourCounts>& counts) {
  counts.assign(graph.size(), {});
  const auto update_neighbourhood = [&](int v, auto add) {
    add(counts[v]);
    for (const int u : graph.neighbours(v)) add(counts[u]);
  };
  for (int v = 0; v < graph.size(); ++v) {
    if (x.open(v)) update_neighbourhood(v, [](NeighbourCounts& entry) { ++entry.open; });
    if (x.min(v) == 1) update_neighbourhood(v, [](NeighbourCounts& entry) { ++entry.ones; });
  }
  for (int v = 0; v < graph.size(); ++v) {
    if (counts[v].ones > 0 || counts[v].open == 0) continue;
    const float weight = 1 / static_cast<float>(counts[v].open);
    update_neighbourhood(v, [&](NeighbourCounts& entry) {
      ++entry.undominated;
      entry.weighted_undominated += weight;
    });
  }
}

/// The columns' names say "untouched" for undominated. `coverage` is the vertex's undominated count
/// over the highest of any open vertex.
auto make_state_node_row(bool open, int min, const NeighbourCounts& counts, float coverage) {
  return Row{
      column<"open">(open),
      column<"one">(min),
      column<"untouched">(counts.ones == 0),
      column<"ones_around">(2 * squash(static_cast<float>(counts.ones) / 2)),
      column<"few_open_around">(4 / static_cast<float>(1 + counts.open)),
      column<"untouched_around">((4 * squash(static_cast<float>(counts.undominated) / 4)) - 1),
      column<"all_touched_around">(counts.undominated == 0),
      column<"untouched_per_most">(std::min(2 * coverage, 3.F) - 1),
      column<"claim">((4 * squash(counts.weighted_undominated)) - 1)};
}

/// The products with the value's sign let a shallow head prefer a 1 where it dominates much.
auto make_state_move_row(int value, const NeighbourCounts& counts, float coverage) {
  const float sign = value == 1 ? 1 : -1;
  return Row{column<"value">(sign), column<"value_by_untouched">(sign * 2 * coverage),
             column<"value_by_claim">(sign * 2 * squash(counts.weighted_undominated))};
}

void encode_vertex_states(const Graph& graph, const Domains& x, Residual& residual) {
  thread_local std::vector<NeighbourCounts> counts;
  thread_local Subgraph part;
  check_variable_count(graph.size(), x);
  count_neighbours(graph, x, counts);
  part.select(graph, [&](int v) { return counts[v].open > 0; });
  int max_undominated = 1;
  for (const int v : part.vertices) {
    if (x.open(v)) max_undominated = std::max(max_undominated, counts[v].undominated);
  }
  for (int i = 0; i < part.size(); ++i) {
    const int v = part.vertices[i];
    const NeighbourCounts& entry = counts[v];
    // Only an open vertex can still affect a neighbour. The arc is positive if it would be the
    // first to dominate that neighbour.
    for (const int j : part.neighbours(i)) {
      const int u = part.vertices[j];
      if (!x.open(v) && !x.open(u)) continue;
      const NeighbourCounts& other = counts[u];
      const bool first = (x.open(v) && other.ones == 0) || (x.open(u) && entry.ones == 0);
      residual.add_arc(
          j, (first ? 2.F : -0.5F) / std::sqrt(static_cast<float>(entry.open * other.open)));
    }
    const float coverage =
        static_cast<float>(entry.undominated) / static_cast<float>(max_undominated);
    residual.label(v);
    residual.add_node(make_state_node_row(x.open(v), x.min(v), entry, coverage));
    if (!x.open(v)) continue;
    residual.add_move({v, 0, i}, make_state_move_row(0, entry, coverage));
    residual.add_move({v, 1, i}, make_state_move_row(1, entry, coverage));
  }
}

}  // namespace

const StockEncoding& vertex_states_encoding() {
  static const StockEncoding encoding{
      {"vertex-states", column_names(&make_state_node_row), column_names(&make_state_move_row)},
      encode_vertex_states};
  return encoding;
}

}  // namespace graft
