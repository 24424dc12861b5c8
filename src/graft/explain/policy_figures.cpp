#include "graft/explain/policy_figures.hpp"

#include <format>

#include "graft/brancher/plan.hpp"
#include "graft/explain/probes.hpp"
#include "graft/report/drawing.hpp"
#include "graft/search/solve.hpp"

namespace graft {
namespace {

/// The vertex of the best move of each ranking in a dive.
std::vector<int> record_decision_order(const Instance& instance, const Scorer& scorer) {
  std::vector<int> order;
  const Branching recording([&](const Node& node, Ranking& ranking) {
    ranking.residual.labelled = true;
    scorer(node, ranking);
    const int best = best_move(ranking, node);
    if (best >= 0) order.push_back(get_vertex(ranking.residual, ranking.residual.moves[best]));
  });
  SolveOptions options;
  options.search = Search::dive;
  solve(instance, {recording, recording}, options);
  return order;
}

void colour_by_order(Drawing& drawing, const std::vector<int>& order) {
  constexpr int numbered = 12;
  for (Drawing::Dot& dot : drawing.dots) dot = {dot.position, "#ffffff", dot.name};
  for (int step = length(order) - 1; step >= 0; --step) {
    if (order[step] < 0 || order[step] >= length(drawing.dots)) continue;
    Drawing::Dot& dot = drawing.dots[order[step]];
    const int late = 255 * step / length(order);
    dot.fill = std::format("#{:02x}{:02x}{:02x}", 40 + (late * 5 / 6), 20 + (late * 4 / 5),
                           130 - (late / 3));
    dot.label = step < numbered ? std::to_string(step + 1) : "";
  }
}

}  // namespace

void add_policy_figures(Page& page, const Instance& instance, const Solution& best,
                        const Embedding& embedding, const Scorer& scorer) {
  Drawing graph = draw_solution(instance, best);
  const std::vector<Place> plane = project_to_principal_plane(embedding);
  const auto map = [&] {
    Drawing drawing;
    for (int r = 0; r < length(plane); ++r) {
      drawing.dots.emplace_back(graph.dots[embedding.rows[r].vertex]).position = plane[r];
    }
    return drawing.to_svg();
  };
  page.add_figure("The best solution found", "Point at a vertex for its name.", graph.to_svg());
  page.add_figure("The embeddings at the root",
                  "Their first two principal components, in the same colours.", map());
  colour_by_order(graph, record_decision_order(instance, scorer));
  page.add_figure(
      "The order of a dive's decisions",
      "Dark comes first and yellow last. The policy did not have to decide white vertices.",
      graph.to_svg());
  page.add_figure("That order among the embeddings", "The first decisions are numbered.", map());
}

}  // namespace graft
