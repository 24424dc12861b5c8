#pragma once

#include "graft/training/actor.hpp"
#include "graft/training/replay.hpp"

namespace graft {

/// One episode of a policy on an instance. The collect_*() functions append to `samples`.
struct Episode {
  Episode(const Problem& problem, const Instance& instance, const Policy& policy,
          const TrainOptions& options, std::function<bool()> should_stop, Random& random);

  /// The policy's ranking at a stable space. It is valid until the next call.
  const Ranking& rank_moves(const Subproblem& space);
  /// The index of the policy's move or, with probability `epsilon`, of any; -1 if there is none.
  int choose_move(const Subproblem& space, double epsilon);
  /// The root of the instance, or of a neighbourhood as large neighbourhood search repairs it.
  SubproblemPtr make_dive_root();
  /// A root that is limited to the costs on which branch and bound spends its time.
  SubproblemPtr make_proof_root(const std::optional<ReferenceCosts>& costs);

  const Problem& problem;
  const Instance& instance;
  const TrainOptions& options;
  Random& random;
  const Schema& schema;
  Scorer scorer;
  Actor actor;
  Ranking ranking;
  std::vector<std::shared_ptr<Sample>> samples;
};

/// The indices of the moves, the best first.
std::vector<int> sort_moves(const Ranking& ranking);

/// At some nodes of an epsilon-greedy trajectory, tries several moves and finishes each with the
/// policy. Outcomes are costs or, for proofs, the logarithms of subtree sizes.
void collect_rollouts(Episode& episode);
void collect_proof_rollouts(Episode& episode, const std::optional<ReferenceCosts>& costs);

/// Descends to a known solution, and labels the moves that agree with it.
void collect_imitation(Episode& episode, const Solution& target);

/// The same for the best solution of a short search. One search labels every move of the descent,
/// so it suits models whose dives are expensive; it needs an optimum that is nearly unique.
void collect_hindsight(Episode& episode);

/// Records the transitions of an epsilon-greedy trajectory. For quality they span two steps, and
/// rewards are costs in multiples of `cost_unit`. For proofs a move leads to both its branches.
void collect_transitions(Episode& episode, double epsilon, double cost_unit);

/// The Q-learning target of a transition under the target network.
float compute_q_target(const Sample& transition, const Weights& target, Objective objective);

}  // namespace graft
