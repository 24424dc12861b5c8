#include "tsp/scoring.hpp"

#include <algorithm>

#include "graft/encodings/squash.hpp"
#include "tsp/model.hpp"

namespace graft::tsp {
namespace {

/// Edges below this frequency are omitted from the residual. The others form the support.
constexpr float min_frequency = 0.03F;

/// This is 0 for an edge that all recent 1-trees agree on, and 1 for one that half of them had.
float compute_fractionality(float frequency) { return 4 * frequency * (1 - frequency); }

/// Sums over the open edges at a node. Costs are in units of the mean cost in the support.
struct IncidentEdges {
  float count = 0;
  // These are over the edges in the support.
  float fractionality = 0;
  float frequency = 0;
  float expected_cost = 0;
  // Sums over the other edges; `alternatives` weights each by how low its reduced cost is.
  float alternatives = 0;
  float min_reduced_cost = 1e9F;
};

auto make_node_row(bool path_end, const IncidentEdges& edges) {
  const float missing = path_end ? 1 : 2;  // The edges that the node still needs.
  return Row{column<"path_end">(path_end),
             column<"doubt">(edges.fractionality - 1),
             column<"degree_error">(3 * (edges.frequency - missing)),
             column<"edge_length">((6 * squash(edges.expected_cost / missing)) - 3),
             column<"rivals">((4 * squash(edges.alternatives)) - 1),
             column<"cheapest_rival">((4 * squash(3 * edges.min_reduced_cost)) - 2),
             column<"few_edges">(3 / (1 + edges.count - missing))};
}

/// `inverse_unit` is 1 / the mean cost in the support. `gap` is the size of the cost's domain times
/// `inverse_unit`.
auto make_move_row(const EdgeRelaxation& edge, int cost, float inverse_unit, float gap) {
  const float reduced_cost = edge.reduced_cost * inverse_unit;
  const float sign = edge.in_tree ? 1 : -1;
  return Row{column<"share">((4 * edge.frequency) - 2),
             column<"doubt">(2 * compute_fractionality(edge.frequency)),
             // The "slight" columns magnify the small values of the columns before them.
             column<"slight_doubt">((3 * squash((1 - edge.frequency) * 20)) - 1),
             column<"regret">(sign * 3 * squash(4 * reduced_cost)),
             column<"slight_regret">(sign * 3 * squash(30 * reduced_cost)),
             column<"length">((6 * squash(static_cast<float>(cost) * inverse_unit)) - 3),
             column<"gap">(3 * squash(gap))};
}

class EdgeEncoder {
 public:
  void encode(const Node& node, bool for_quality, Residual& residual) {
    const auto& model = static_cast<const TourModel&>(node.space);
    const CandidateGraph& candidates = model.candidates();
    residual_index_.resize(candidates.nodes());
    int count = 0;
    for (int v = 0; v < candidates.nodes(); ++v)
      residual_index_[v] = model.far_end(v) < 0 ? -1 : count++;
    float total_cost = 1;
    float total_frequency = 1e-6F;
    float max_fractionality = 0;
    support_.clear();
    for (int e = candidates.paths; e < node.x.size(); ++e) {
      if (!node.x.open(e) || model.relaxation(e).frequency < min_frequency) continue;
      const float frequency = model.relaxation(e).frequency;
      support_.push_back(e);
      total_cost += frequency * std::abs(static_cast<float>(candidates.edges[e].cost));
      total_frequency += frequency;
      max_fractionality = std::max(max_fractionality, compute_fractionality(frequency));
    }
    inverse_unit_ = total_frequency / total_cost;
    for (int v = 0; v < candidates.nodes(); ++v) {
      if (residual_index_[v] >= 0) add_node(model, node.x, v, residual);
    }

    // A dive may have no incumbent, and then the gap is undefined.
    const float gap = for_quality ? 0 : static_cast<float>(model.cost().size()) * inverse_unit_;
    for (const int e : support_) {
      const EdgeRelaxation& edge = model.relaxation(e);
      // A dive includes frequent edges, and a proof branches on fractional ones.
      if (for_quality ? edge.frequency < 0.25F
                      : compute_fractionality(edge.frequency) < 0.4 * max_fractionality)
        continue;
      const auto [u, v, cost] = candidates.edges[e];
      residual.add_move(
          {e, for_quality ? 1 : model.preferred_value(e), residual_index_[u], residual_index_[v]},
          make_move_row(edge, cost, inverse_unit_, gap));
    }
  }

 private:
  void add_node(const TourModel& model, const Domains& x, int v, Residual& residual) const {
    const CandidateGraph& candidates = model.candidates();
    const Graph& graph = candidates.graph;
    IncidentEdges sums;
    for (int arc = graph.first_arc(v); arc < graph.first_arc(v + 1); ++arc) {
      const int e = static_cast<int>(graph.weight(arc));
      if (!x.open(e)) continue;
      const EdgeRelaxation& edge = model.relaxation(e);
      ++sums.count;
      if (edge.frequency < min_frequency) {
        const float reduced_cost = edge.reduced_cost * inverse_unit_;
        sums.alternatives += 1 / (1 + (8 * reduced_cost));
        sums.min_reduced_cost = std::min(sums.min_reduced_cost, reduced_cost);
        continue;
      }
      residual.add_arc(residual_index_[graph.target(arc)], edge.frequency);
      sums.fractionality += compute_fractionality(edge.frequency);
      sums.frequency += edge.frequency;
      sums.expected_cost +=
          edge.frequency * static_cast<float>(candidates.edges[e].cost) * inverse_unit_;
    }
    const bool path_end = model.far_end(v) != v;
    if (path_end) residual.add_arc(residual_index_[model.far_end(v)], -1);
    residual.label(candidates.sites->get_city(candidates.node_to_site[v]));
    residual.add_node(make_node_row(path_end, sums));
  }

  Buffer<int> residual_index_;  ///< For each node, or -1.
  Buffer<int> support_;
  float inverse_unit_ = 1;  ///< 1 / the mean cost in the support.
};

}  // namespace

Encoding make_edge_encoding(Objective objective) {
  return {{objective == Objective::quality ? "tour-edges" : "tour-edges-proof",
           column_names(&make_node_row), column_names(&make_move_row)},
          [objective](const Node& node, Residual& residual) {
            thread_local EdgeEncoder encoder;
            encoder.encode(node, objective == Objective::quality, residual);
          }};
}

Scorer make_tour_rule(Objective objective) {
  return [objective](const Node& node, Ranking& ranking) {
    const auto& model = static_cast<const TourModel&>(node.space);
    for (int e = 0; e < node.x.size(); ++e) {
      const float frequency = model.relaxation(e).frequency;
      if (!node.x.open(e) || frequency < min_frequency) continue;
      const float cost = std::abs(static_cast<float>(model.candidates().edges[e].cost)) + 1;
      if (objective == Objective::quality) {
        ranking.offer(e, 1, -frequency * std::pow(cost, -0.03F));
      } else {
        ranking.offer(e, model.preferred_value(e),
                      -compute_fractionality(frequency) * std::pow(cost, 0.75F));
      }
    }
  };
}

}  // namespace graft::tsp
