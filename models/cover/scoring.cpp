#include "cover/scoring.hpp"

#include <algorithm>

#include "cover/model.hpp"
#include "graft/encodings/squash.hpp"
#include "graft/graph/subgraph.hpp"

namespace graft::cover {
namespace {

/// What an open vertex adds to its neighbours' features, or the sum of that over some vertices.
struct NeighbourTerms {
  float inverse_degree = 0;
  float inverse_degree_squared = 0;
  float in_small_clique = 0;  ///< Including a vertex of a small clique tightens the bound.
  float in_conflict = 0;

  static NeighbourTerms make(const CliqueMembership& vertex) {
    const float inverse = 1 / static_cast<float>(1 + vertex.degree);
    const float in_pair = vertex.clique_size == 2 ? 0.4F : 0;
    return {inverse, inverse * inverse, vertex.clique_size == 1 ? 1 : in_pair,
            static_cast<float>(vertex.in_conflict)};
  }

  void add(const NeighbourTerms& other) {
    inverse_degree += other.inverse_degree;
    inverse_degree_squared += other.inverse_degree_squared;
    in_small_clique += other.in_small_clique;
    in_conflict += other.in_conflict;
  }
};

auto make_node_row(const CliqueMembership& vertex, float inverse_degree,
                   float inverse_mean_degree) {
  const float relative_degree = static_cast<float>(vertex.degree) * inverse_mean_degree;
  return Row{column<"degree">(8 * (squash(relative_degree) - 0.6F)),
             column<"looseness">((12 * inverse_degree) - 1),
             column<"clique_smallness">((4.F / vertex.clique_size) - 1.5F),
             // The last cliques hold the vertices that fitted in no earlier one.
             column<"leftover">(3 / (1.F + vertex.cliques_after)),
             column<"in_conflict">(vertex.in_conflict)};
}

/// `gap` is the size of the cost's domain, from the lower bound to the incumbent.
auto make_move_row(int degree, int max_degree, const NeighbourTerms& neighbour_sums,
                   float inverse_mean_degree, float gap) {
  return Row{
      column<"degree_per_highest">(
          (10 * static_cast<float>(degree) / static_cast<float>(max_degree)) - 9),
      // These two are high if the neighbours have low degrees, and so are soon reduced.
      column<"pressure">(12 * (squash(neighbour_sums.inverse_degree) - 0.55F)),
      column<"urgency">((12 * squash(neighbour_sums.inverse_degree_squared)) - 2),
      column<"neighbours_in_small_cliques">(
          (neighbour_sums.in_small_clique * inverse_mean_degree * 4) - 1),
      column<"neighbours_in_conflict">((neighbour_sums.in_conflict * inverse_mean_degree * 3) - 1),
      column<"gap">(3 * squash(gap / 3))};
}

/// Encodes only the vertices of high degree, which are the branching candidates. A search node
/// takes microseconds, so message passing over all vertices would dominate it.
void encode_cliques(const Node& node, Residual& residual) {
  const auto& model = static_cast<const CoverModel&>(node.space);
  thread_local std::vector<NeighbourTerms> terms;  // They stay 0 for decided vertices.
  thread_local Buffer<int> open;
  terms.assign(node.x.size(), {});
  open.clear();
  int max_degree = 1;
  float degrees = 1;
  for (int v = 0; v < node.x.size(); ++v) {
    if (!node.x.open(v)) continue;
    const CliqueMembership& vertex = model.get_membership(v);
    terms[v] = NeighbourTerms::make(vertex);
    open.push_back(v);
    max_degree = std::max(max_degree, vertex.degree);
    degrees += static_cast<float>(vertex.degree);
  }
  const float inverse_mean_degree = static_cast<float>(open.size()) / degrees;
  const auto degree_limit = static_cast<float>(max_degree);
  const float min_degree = std::clamp(std::lerp(1 / inverse_mean_degree, degree_limit, 0.4F),
                                      0.75F * degree_limit, degree_limit);
  const auto gap = static_cast<float>(model.cost().size());
  for (const int v : open) {
    const CliqueMembership& vertex = model.get_membership(v);
    if (static_cast<float>(vertex.degree) < min_degree) continue;
    NeighbourTerms neighbour_sums;
    for (const int u : model.graph().neighbours(v)) neighbour_sums.add(terms[u]);
    residual.add_move(
        {v, 1, residual.nodes()},
        make_move_row(vertex.degree, max_degree, neighbour_sums, inverse_mean_degree, gap));
    residual.add_node(make_node_row(vertex, terms[v].inverse_degree, inverse_mean_degree));
  }
}

}  // namespace

Encoding make_clique_encoding() {
  return {{"cover-cliques", column_names(&make_node_row), column_names(&make_move_row)},
          encode_cliques};
}

Scorer make_degree_rule(Objective objective) {
  return [include = objective == Objective::proof](const Node& node, Ranking& ranking) {
    thread_local Subgraph open;
    const Graph& graph = static_cast<const Model&>(node.space).graph();
    open.select(graph, [&](int v) { return node.x.open(v); });
    if (graph.has_vertex_weights() && !include) {
      thread_local Buffer<float> degrees;
      open.weighted_degrees(graph, degrees);
      for (int v = 0; v < open.size(); ++v) ranking.offer(open.vertices[v], 0, degrees[v]);
      return;
    }
    for (int v = 0; v < open.size(); ++v) {
      const auto degree = static_cast<float>(open.degree(v));
      // Ties go to the highest total neighbour degree for quality, and to the lowest for proofs.
      float neighbour_sums = 0;
      for (const int u : open.neighbours(v)) neighbour_sums += static_cast<float>(open.degree(u));
      const float score = degree - (neighbour_sums / (neighbour_sums + (degree * degree) + 1));
      ranking.offer(open.vertices[v], include, include ? -score : score);
    }
  };
}

}  // namespace graft::cover
