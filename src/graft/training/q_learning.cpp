#include <algorithm>
#include <array>
#include <cmath>

#include "graft/network/inference.hpp"
#include "graft/search/tree/dive.hpp"
#include "graft/training/episode.hpp"

namespace graft {
namespace {

void collect_dive_transitions(Episode& episode, double epsilon, double cost_unit) {
  constexpr int n_steps = 2;
  struct Step {
    Residual residual;
    int move;
    double cost_so_far;
  };
  std::vector<Step> steps;
  SubproblemPtr space = episode.make_dive_root();
  while (space->status() == Gecode::SS_BRANCH) {
    if (episode.actor.should_stop()) return;
    const int chosen = episode.choose_move(*space, epsilon);
    if (chosen < 0) {
      take_alternative(*space, 0);
      continue;
    }
    steps.push_back({episode.ranking.residual, chosen, space->cost_so_far()});
    space->decide(episode.ranking.residual.moves[chosen]);
  }
  const double final_cost = episode.actor.get_dive_cost(std::move(space));
  for (int t = 0; t < length(steps); ++t) {
    const bool is_terminal = t + n_steps >= length(steps);
    const double reached = is_terminal ? final_cost : steps[t + n_steps].cost_so_far;
    const auto sample = std::make_shared<Sample>(steps[t].residual, std::array{steps[t].move});
    sample->outcomes = {static_cast<float>((reached - steps[t].cost_so_far) / cost_unit)};
    if (!is_terminal) sample->successors = {steps[t + n_steps].residual};
    episode.samples.push_back(sample);
  }
}

void collect_proof_transitions(Episode& episode, double epsilon) {
  constexpr int descent_count = 30;
  const std::optional<ReferenceCosts> costs =
      find_reference_costs(episode.problem, episode.instance, episode.options);
  for (int i = 0; i < descent_count; ++i) {
    SubproblemPtr space = episode.make_proof_root(costs);
    while (space->status() == Gecode::SS_BRANCH && !episode.actor.should_stop()) {
      const int chosen = episode.choose_move(*space, epsilon);
      if (chosen < 0) break;
      const Move move = episode.ranking.residual.moves[chosen];
      const auto sample = std::make_shared<Sample>(episode.ranking.residual, std::array{chosen});
      sample->outcomes = {1};  // Counts this node, and its branches that are leaves.
      std::array branches = make_children(*space, move);
      for (const SubproblemPtr& branch : branches) {
        if (branch->status() == Gecode::SS_BRANCH && !episode.rank_moves(*branch).scores.empty()) {
          sample->successors.push_back(episode.ranking.residual);
        } else {
          ++sample->outcomes[0];
        }
      }
      episode.samples.push_back(sample);
      space = std::move(branches.at(episode.random.draw_index(2)));
    }
  }
}

}  // namespace

void collect_transitions(Episode& episode, double epsilon, double cost_unit) {
  if (episode.options.objective == Objective::quality) {
    collect_dive_transitions(episode, epsilon, cost_unit);
  } else {
    collect_proof_transitions(episode, epsilon);
  }
}

float compute_q_target(const Sample& transition, const Weights& target, Objective objective) {
  constexpr float max_log_size = 50;
  thread_local Buffer<float> q;
  const bool is_proof = objective == Objective::proof;
  float total = transition.outcomes[0];
  for (const Residual& successor : transition.successors) {
    evaluate(target, successor, q);
    const float best = std::ranges::min(q);
    total += is_proof ? std::exp(std::min(best, max_log_size)) : best;
  }
  return is_proof ? std::log(total) : total;
}

}  // namespace graft
