#include <algorithm>
#include <cmath>

#include "graft/search/tree/dive.hpp"
#include "graft/training/episode.hpp"

namespace graft {
namespace {

/// The moves to compare: the best by Q, then others from ever further down the ranking.
std::vector<int> pick_siblings(const Ranking& ranking, int count, Random& random) {
  std::vector<int> order = sort_moves(ranking);
  std::vector<int> picked;
  for (int i = 0; i < count && !order.empty(); ++i) {
    const double max_rank = std::pow(length(order), static_cast<double>(i) / (count - 1));
    const auto chosen = order.begin() + random.draw_index(static_cast<int>(std::lround(max_rank)));
    picked.push_back(*chosen);
    order.erase(chosen);
  }
  return picked;
}

/// Records outcome(move) for some moves at a node. Equal outcomes give no sample.
template <class Outcome>
void compare_siblings(Episode& episode, const Subproblem& space, int count, Outcome outcome) {
  const Ranking& ranking = episode.rank_moves(space);
  if (ranking.scores.size() < 2) return;
  auto sample =
      std::make_shared<Sample>(ranking.residual, pick_siblings(ranking, count, episode.random));
  std::vector<double> outcomes;
  for (const Move& move : sample->residual.moves) outcomes.push_back(outcome(move));
  const auto [lowest, highest] = std::ranges::minmax(outcomes);
  if (lowest == highest || episode.actor.should_stop()) return;
  for (const double value : outcomes)
    sample->outcomes.push_back(static_cast<float>(value - lowest));
  episode.samples.push_back(std::move(sample));
}

void sample_dive(Episode& episode, SubproblemPtr space, int dive_length) {
  constexpr int sibling_count = 6;
  constexpr double samples_per_dive = 6;
  constexpr double random_moves_per_dive = 0.5;
  while (space->status() == Gecode::SS_BRANCH && !episode.actor.should_stop()) {
    if (episode.random.draw_bernoulli(samples_per_dive / dive_length)) {
      compare_siblings(episode, *space, sibling_count, [&](const Move& move) {
        return episode.actor.get_dive_cost(make_child(*space, move));
      });
    }
    const bool explores = episode.random.draw_bernoulli(random_moves_per_dive / (dive_length + 4));
    if (const int chosen = explores ? episode.choose_move(*space, 1) : -1; chosen >= 0) {
      const Move& move = episode.ranking.residual.moves[chosen];
      space->decide(move);
    } else {
      take_alternative(*space, 0);
    }
  }
}

void collect_dive_rollouts(Episode& episode) {
  SubproblemPtr root = episode.make_dive_root();
  if (root->status() != Gecode::SS_BRANCH) return;
  int dive_length = 0;
  episode.actor.run_dive(root->clone(), &dive_length);
  sample_dive(episode, std::move(root), dive_length);

  // Instances may differ in scale by any factor, and should count alike.
  double total = 0;
  for (const auto& sample : episode.samples) total += std::ranges::max(sample->outcomes);
  for (const auto& sample : episode.samples) {
    const auto unit = static_cast<float>(total / length(episode.samples));
    for (float& outcome : sample->outcomes) outcome /= unit;
  }
}

/// Descends at random, then samples from the leaf upwards while the subtrees stay affordable.
/// Returns the number of nodes.
int sample_descent(Episode& episode, SubproblemPtr space) {
  constexpr int sibling_count = 5;
  const int max_subtree_size = episode.options.subtree;
  const double always_sampled = max_subtree_size / 4.0;
  std::vector<SubproblemPtr> path;
  while (space->status() == Gecode::SS_BRANCH && !episode.actor.should_stop()) {
    path.push_back(space->clone());
    take_alternative(*space, episode.random.draw_index(2));
  }
  int node_count = length(path);
  for (int size = 0; !path.empty() && size < max_subtree_size; path.pop_back()) {
    if (!episode.random.draw_bernoulli(always_sampled / (size + 1))) {
      size += size / 2;
      continue;
    }
    size = 0;
    compare_siblings(episode, *path.back(), sibling_count, [&](const Move& move) {
      std::array branches = make_children(*path.back(), move);
      // The first move is the policy's own. One far worse need not be measured to the end.
      const int node_limit = size == 0 ? 2 * max_subtree_size : 20 + (4 * size);
      const int nodes = episode.actor.count_tree_nodes(branches, node_limit);
      if (size == 0) size = nodes;
      node_count += nodes;
      return std::log(1 + nodes);
    });
  }
  return node_count;
}

/// Descends at random and samples every node, with subtree sizes estimated from the bounds: a
/// tree grows exponentially with the gap that is left to close. Returns the number of nodes.
int sample_bounds(Episode& episode, SubproblemPtr space) {
  constexpr int sibling_count = 8;
  const double log_size = std::log(episode.options.subtree);
  int node_count = 0;
  while (space->status() == Gecode::SS_BRANCH && !episode.actor.should_stop()) {
    compare_siblings(episode, *space, sibling_count, [&](const Move& move) {
      double size = 0;
      for (const SubproblemPtr& branch : make_children(*space, move)) {
        const double gap = branch->status() == Gecode::SS_BRANCH ? branch->cost().size() : 0;
        size += std::exp(log_size * gap / space->cost().size());
      }
      node_count += 2;
      return std::log(size);
    });
    take_alternative(*space, episode.random.draw_index(2));
  }
  return node_count;
}

}  // namespace

void collect_proof_rollouts(Episode& episode, const std::optional<ReferenceCosts>& costs) {
  const int nodes_per_instance = episode.options.estimate ? 2000 : 20'000;
  constexpr int max_descent_count = 100;
  for (int node_count = 0, i = 0; node_count < nodes_per_instance && i < max_descent_count; ++i) {
    node_count += (episode.options.estimate ? sample_bounds : sample_descent)(
        episode, episode.make_proof_root(costs));
  }
}

void collect_rollouts(Episode& episode) {
  if (episode.options.objective == Objective::quality) {
    collect_dive_rollouts(episode);
  } else {
    collect_proof_rollouts(
        episode, find_reference_costs(episode.problem, episode.instance, episode.options));
  }
}

}  // namespace graft
