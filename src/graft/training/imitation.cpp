#include <algorithm>

#include "graft/brancher/plan.hpp"
#include "graft/search/tree/dive.hpp"
#include "graft/search/tree/tree_search.hpp"
#include "graft/training/episode.hpp"

namespace graft {
namespace {

/// The best solution of a short limited discrepancy search with the policy, or null.
SubproblemPtr run_short_search(const Episode& episode, const Subproblem& root) {
  int nodes_left = 1500;
  SubproblemPtr best;
  const auto take_node = [&] { return --nodes_left > 0 && !episode.actor.should_stop(); };
  bool pruned = true;
  for (int limit = 0; pruned && nodes_left > 0; limit += 1 + limit) {
    TreeSearch tree(root.clone(), take_node, {.discrepancies = {limit}});
    if (best) tree.limit_cost(best->cost().val() - 1);
    while (SubproblemPtr better = tree.next()) best = std::move(better);
    pruned = tree.is_pruned();
  }
  return best;
}

/// The moves of a ranking that lead to a solution, and the others.
struct Agreement {
  Agreement(const Ranking& ranking, const Solution& target) {
    for (int m = 0; m < length(ranking.scores); ++m) {
      const Move& move = ranking.residual.moves[m];
      (move.allows(target[move.variable]) ? agreeing : others).push_back(m);
    }
  }

  void add_sample(Episode& episode) const {
    if (agreeing.empty() || others.empty()) return;
    episode.samples.push_back(
        make_ranking_sample(episode.ranking.residual, agreeing, others, episode.random));
  }

  std::vector<int> agreeing;
  std::vector<int> others;
};

}  // namespace

void collect_hindsight(Episode& episode) {
  constexpr double sampled_share = 0.25;
  const SubproblemPtr space = episode.make_dive_root();
  if (space->status() != Gecode::SS_BRANCH) return;
  const SubproblemPtr best = run_short_search(episode, *space);
  if (!best) return;
  const Solution target = best->values();

  while (space->status() == Gecode::SS_BRANCH && !episode.actor.should_stop()) {
    const Ranking& ranking = episode.rank_moves(*space);
    const Agreement moves(ranking, target);
    if (moves.agreeing.empty()) return;
    if (!moves.others.empty() && episode.random.draw_bernoulli(sampled_share))
      moves.add_sample(episode);
    const int next = std::ranges::min(moves.agreeing, {}, [&](int m) { return ranking.scores[m]; });
    space->decide(ranking.residual.moves[next]);
  }
}

void collect_imitation(Episode& episode, const Solution& target) {
  constexpr double samples_per_descent = 24;
  const SubproblemPtr space = episode.actor.make_root(episode.instance);
  if (space->status() != Gecode::SS_BRANCH) return;
  const int variables = space->domains().count_open();
  // A repair starts with most variables fixed.
  if (episode.random.draw_bernoulli(episode.options.repairs)) {
    const double fixed_share = episode.random.draw_uniform_real();
    for (int i = 0; i < length(target); ++i) {
      if (episode.random.draw_bernoulli(fixed_share)) space->decide({i, target[i]});
    }
  }
  while (space->status() == Gecode::SS_BRANCH && space->domains().count_open() > 0 &&
         !episode.actor.should_stop()) {
    const Ranking& ranking = episode.rank_moves(*space);
    const int best = best_move(ranking, space->node());
    if (best < 0) return;
    Agreement(ranking, target).add_sample(episode);
    // A pass over the graph for every variable would take too long, so one ranking decides many.
    const int open = space->domains().count_open();
    for (const int m : sort_moves(ranking)) {
      const int variable = ranking.residual.moves[m].variable;
      if (!space->domains().open(variable)) continue;
      space->decide({variable, target[variable]});
      if (space->status() != Gecode::SS_BRANCH ||
          open - space->domains().count_open() >= variables / samples_per_descent)
        break;
    }
  }
}

}  // namespace graft
