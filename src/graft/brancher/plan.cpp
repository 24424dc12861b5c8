#include "graft/brancher/plan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "graft/model/subproblem.hpp"

#include "graft/brancher/checks.hpp"

namespace graft {

bool splits(const Move& move, const Node& node) {
  const Domains& x = node.x;
  const int i = move.variable;
  if (i < 0 || i >= x.size() || !x.open(i)) return false;
  if (node.subproblem != nullptr) {
    const Phase& phase = node.subproblem->shared_data().phases[node.phase];
    const int index = i - phase.first(x);
    if (index < 0 || index >= phase.count || !may_branch(node, phase, i)) return false;
  }
  if (move.relation == Relation::equal) return x.contains(i, move.value);
  return move.allows(x.min(i)) != move.allows(x.max(i));
}

bool raises(const Move& move, const Domains& x) {
  if (move.relation != Relation::equal) return move.relation == Relation::at_least;
  return move.value > std::midpoint(x.min(move.variable), x.max(move.variable));
}

int best_move(const Ranking& ranking, const Node& node) {
  int best = -1;
  float lowest = std::numeric_limits<float>::infinity();
  for (int m = 0; m < length(ranking.scores); ++m) {
    const float score = ranking.scores[m];
    if (score < lowest && std::isfinite(score) && splits(ranking.residual.moves[m], node)) {
      best = m;
      lowest = score;
    }
  }
  return best;
}

int moves_per_ranking(const Ranking& ranking) {
  constexpr double work_per_move = 6e6;
  constexpr double min_rankings = 24;
  if (ranking.cheap) return 1;
  const Residual& residual = ranking.residual;
  const double nodes = residual.nodes() > 0 ? residual.nodes() : length(residual.moves);
  const double work = nodes * (nodes + (length(residual.neighbours) / 2.0));
  return static_cast<int>(std::max(1.0, std::min(nodes / min_rankings, work / work_per_move)));
}

std::vector<Move> select_independent_moves(const Ranking& ranking, int count) {
  const Residual& residual = ranking.residual;
  check_scorer_graph(residual);
  std::vector<std::pair<float, int>> order;
  for (int m = 0; m < length(ranking.scores); ++m) {
    if (std::isfinite(ranking.scores[m])) order.emplace_back(ranking.scores[m], m);
  }
  // Look a little further than `count`, since some moves will be too close to others.
  const auto considered = order.begin() + std::min(length(order), 2 * count);
  std::nth_element(order.begin(), considered, order.end());
  std::sort(order.begin(), considered);

  std::vector<Move> plan;
  std::vector<bool> near(residual.nodes());
  const auto is_near = [&](int node) { return node >= 0 && near[node]; };
  for (auto next = order.begin(); next != considered && length(plan) < count; ++next) {
    const Move& move = residual.moves[next->second];
    if (is_near(move.node) || is_near(move.other)) continue;
    plan.push_back(move);
    for (const int node : {move.node, move.other}) {
      if (node < 0) continue;
      near[node] = true;
      for (int arc = residual.offsets[node]; arc < residual.offsets[node + 1]; ++arc) {
        near[residual.neighbours[arc]] = true;
      }
    }
  }
  return plan;
}

}  // namespace graft
