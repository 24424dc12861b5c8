#include <algorithm>

#include "graft/brancher/checks.hpp"
#include "graft/encodings/beliefs.hpp"
#include "graft/encodings/squash.hpp"
#include "graft/encodings/stock.hpp"

namespace graft {
namespace {

/// Sums over the edges from a vertex to its open neighbours.
struct EdgeSums {
  float magnitude = 0;
  float squares = 0;
  float support = 0;     ///< How far the neighbours' beliefs favour its believed side, on balance.
  float opposition = 0;  ///< The same over only those that favour the other side, negated.
};

/// Signed values are positive towards the side that the vertex is believed to take.
auto make_side_node_row(float belief, float early_belief, float bias, const EdgeSums& sums,
                        float max_belief) {
  // The standard deviation of the field if the open neighbours took random sides.
  const float spread = std::sqrt(sums.squares);
  return Row{column<"belief">((4 * squash(belief / 2)) - 1),
             column<"early_belief">(3 * squash(early_belief / 2)),
             // The bias comes from the decided neighbours alone.
             column<"lean">(3 * squash(bias / 2)),
             column<"open_spread">((4 * squash(spread)) - 1.5F),
             column<"support">(3 * squash(sums.support / 2)),
             column<"opposition">(3 * squash(sums.opposition)),
             column<"belief_per_spread">((4 * squash(belief / (spread + 0.1F))) - 2),
             column<"belief_per_strongest">((2 * belief / (max_belief + 1e-9F)) - 1)};
}

auto make_side_move_row(bool against_belief) {
  return Row{column<"against_belief">(against_belief)};
}

void encode_sides(const Graph& graph, const Domains& x, Residual& residual) {
  thread_local SideBeliefs beliefs;
  // Every sign is taken relative to a vertex's believed side, +1 or -1, so that the network cannot
  // tell the two sides apart.
  thread_local Buffer<float> side;
  thread_local Buffer<float> expected_side;  // It lies between -1 and 1.
  check_variable_count(graph.size(), x);
  beliefs.compute(graph, x);
  const Subgraph& open = beliefs.open;
  side.resize(open.size());
  expected_side.resize(open.size());
  float max_belief = 0;
  for (int v = 0; v < open.size(); ++v) {
    side[v] = beliefs.belief[v] < 0 ? -1 : 1;
    expected_side[v] = squash(2 * beliefs.belief[v]);
    max_belief = std::max(max_belief, std::abs(beliefs.belief[v]));
  }
  residual.neighbours = open.targets;
  residual.scales.resize(open.targets.size());
  for (int v = 0; v < open.size(); ++v) {
    EdgeSums sums;
    const std::span scales(residual.scales.data() + open.offsets[v], open.degree(v));
    for (int arc = open.offsets[v]; arc < open.offsets[v + 1]; ++arc) {
      const float coupling = beliefs.couplings[arc] * side[v];
      const float support = coupling * expected_side[open.targets[arc]];
      residual.scales[arc] = coupling * side[open.targets[arc]];
      sums.magnitude += std::abs(coupling);
      sums.squares += coupling * coupling;
      sums.support += support;
      sums.opposition += std::max(0.F, -support);
    }
    const float damping = 1.5F / (1 + sums.magnitude);
    for (float& scale : scales) scale *= damping;
    const float belief = std::abs(beliefs.belief[v]);
    const float bias = side[v] * beliefs.bias[v];
    residual.label(open.vertices[v]);
    residual.add_node(
        make_side_node_row(belief, side[v] * beliefs.early[v], bias, sums, max_belief),
        open.offsets[v + 1]);
    // A vertex that no message has reached would start a second region, inconsistent with the
    // first.
    if (belief == 0 && max_belief > 0 && !residual.inspected) continue;
    const int believed = side[v] > 0 ? 1 : 0;
    residual.add_move({open.vertices[v], believed, v}, make_side_move_row(false));
    if (bias < 0) residual.add_move({open.vertices[v], 1 - believed, v}, make_side_move_row(true));
  }
}

}  // namespace

const StockEncoding& sides_encoding() {
  static const StockEncoding encoding{
      {"sides", column_names(&make_side_node_row), column_names(&make_side_move_row)},
      encode_sides};
  return encoding;
}

}  // namespace graft
