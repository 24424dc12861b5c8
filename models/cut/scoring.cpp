#include "cut/scoring.hpp"

#include <algorithm>

#include "cut/model.hpp"
#include "graft/encodings/beliefs.hpp"
#include "graft/encodings/squash.hpp"

namespace graft::cut {
namespace {

/// `side` is the vertex's preferred value. `inverse_unit` is 1 / the mean open weight of a vertex.
/// `gap` is the size of the cost's domain times `inverse_unit`.
auto make_node_row(const VertexWeights& vertex, int side, float inverse_unit, float gap) {
  const auto scaled = [&](int weight) { return static_cast<float>(weight) * inverse_unit; };
  const float preferred_penalty = scaled(vertex.penalty[side]);
  const float opposite_penalty = scaled(vertex.penalty[1 - side]);
  return Row{column<"open_weight">((6 * squash(scaled(vertex.open_weight))) - 3),
             column<"unclaimed">(4 * squash(scaled(vertex.unpacked_weight))),
             // This is the bias towards the preferred side.
             column<"lean">(4 * squash(scaled(side == 1 ? vertex.bias : -vertex.bias))),
             // These are how far the bound rises on the preferred side, and on the other.
             column<"penalty_with">(4 * squash(preferred_penalty)),
             column<"penalty_against">(4 * squash(opposite_penalty)),
             column<"penalty_per_gap">(3 * squash((opposite_penalty + preferred_penalty) / gap)),
             column<"gap">((4 * squash(gap)) - 2)};
}

/// A vertex has only one move, so all features are node features. The network needs one column.
auto make_move_row() { return Row{column<"constant">(0)}; }

void encode_bound(const Node& node, Residual& residual) {
  const auto& model = static_cast<const CutModel&>(node.space);
  thread_local Subgraph open;
  open.vertices.clear();
  float total_weight = 1;
  for (int v = 0; v < node.x.size(); ++v) {
    if (!node.x.open(v)) continue;
    open.vertices.push_back(v);
    total_weight += static_cast<float>(model.weights(v).open_weight);
  }
  if (residual.rounds > 0) open.connect(model.graph());
  const float inverse_unit = static_cast<float>(open.size()) / total_weight;
  const float gap = static_cast<float>(model.cost().size()) * inverse_unit;
  for (int i = 0; i < open.size(); ++i) {
    const int v = open.vertices[i];
    const int side = model.preferred_value(v);
    // An arc is positive if the preferred sides of its ends satisfy the edge.
    for (int arc = 0; residual.rounds > 0 && arc < open.degree(i); ++arc) {
      const int u = open.targets[open.offsets[i] + arc];
      const auto weight =
          static_cast<float>(model.graph().weight(open.arcs[open.offsets[i] + arc]));
      const bool apart = model.preferred_value(open.vertices[u]) != side;
      residual.add_arc(u, (apart ? weight : -weight) * inverse_unit);
    }
    residual.add_node(make_node_row(model.weights(v), side, inverse_unit, gap));
    residual.add_move({v, side, i}, make_move_row());
  }
}

void rank_by_belief(const Node& node, Ranking& ranking) {
  thread_local SideBeliefs beliefs;
  beliefs.compute(static_cast<const Model&>(node.space).graph(), node.x);
  for (int i = 0; i < beliefs.open.size(); ++i) {
    const float belief = beliefs.belief[i];
    ranking.offer(beliefs.open.vertices[i], static_cast<int>(belief > 0), -std::abs(belief));
  }
}

void rank_by_weight(const Node& node, Ranking& ranking) {
  const auto& model = static_cast<const CutModel&>(node.space);
  for (int v = 0; v < node.x.size(); ++v) {
    if (!node.x.open(v)) continue;
    const VertexWeights& vertex = model.weights(v);
    const double weight =
        vertex.open_weight + (0.5 * std::abs(vertex.bias)) + (2.0 * vertex.unpacked_weight);
    ranking.offer(v, model.preferred_value(v), static_cast<float>(-weight));
  }
}

}  // namespace

Encoding make_bound_encoding() {
  return {{"cut-bound", column_names(&make_node_row), column_names(&make_move_row)}, encode_bound};
}

Scorer make_cut_rule(Objective objective) {
  return objective == Objective::quality ? rank_by_belief : rank_by_weight;
}

}  // namespace graft::cut
