#pragma once

// The stages that train a part of a search policy. Each returns the policy with that part replaced.

#include "graft/training/replay.hpp"
#include "graft/training/search/training_set.hpp"

namespace graft {

/// Imitates the best solutions of TrainingSet::imitated_indices, and then calls
/// run_hill_climbing().
Policy train_quality_network(TrainingSet& set, Policy policy, double deadline);

/// Starts from the better of the policy's weights and `alternative`. A step changes the weights of
/// a few move features, and is accepted if the first solutions of the imitated instances improve.
/// Unlike a ranking loss, this finds choices that pay only when a whole dive follows them.
Weights run_hill_climbing(TrainingSet& set, const Policy& policy, const Weights& alternative,
                          double deadline);

/// Whether a solved training instance has values for the value network to score.
bool has_literals(TrainingSet& set);

/// Trains the value network by policy iteration, and lists its subsolvers in the priors.
Policy train_value_network(TrainingSet& set, Policy policy, double deadline);

/// Learns from subtree sizes, and keeps the result if whole searches with it have a lower loss.
Policy train_proof_network(TrainingSet& set, Policy policy, double deadline);

/// Learns which variables change together, from the samples of improving neighbourhoods.
Policy train_region_network(TrainingSession& session, Policy policy, const ReplayBuffer& samples,
                            double deadline);

// Racing (Birattari et al., 2002): each of the named searches runs alone, and those that fall
// behind are eliminated.

/// Sets Priors::initial_heuristic to the initial heuristic with the lowest first-solution loss, or
/// to none.
Policy race_initial_heuristics(TrainingSet& set, Policy policy, const std::set<std::string>& names,
                               double deadline);

/// Sets Priors::first_solution or Priors::proof to the weights under which that goal is reached
/// soonest. The table is empty if they would not have beaten the default weights.
Policy race_complete_searches(TrainingSet& set, Policy policy, Priors::Topic topic,
                              const std::set<std::string>& names, double deadline);

/// The weights that minimise the mean logarithm of the time, given each search's time in each
/// round. A search with half the weight is assumed to finish at half the rate.
std::vector<double> fit_time_shares(const std::vector<std::vector<double>>& rounds);

}  // namespace graft
