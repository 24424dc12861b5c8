#pragma once

#include "graft/evaluation/experiment.hpp"
#include "graft/training/options.hpp"

namespace graft {

struct TrainingResult {
  Policy policy;            ///< The one that did best in validation.
  NamedInstances held_out;  ///< Instances that neither training nor validation has used.
  double seconds = 0;
  bool is_saved = false;  ///< False on other ranks than 0, and if interrupted before validation.
  bool is_whole_search = false;
};

/// Trains a policy; under mpirun, together with the other ranks. The best validated policy is kept
/// in `options.output`, beside a ".checkpoint" and a ".log.csv". Earlier files of these names are
/// backed up. Throws InputError, and writes nothing, if another run is writing them or if there is
/// nothing to learn from.
TrainingResult train(const Problem& problem, const TrainOptions& options);

/// The files that train() writes, and the instance files that it may read.
std::vector<std::string> list_training_outputs(const TrainOptions& options);
std::vector<std::string> list_training_inputs(const Problem& problem, const TrainOptions& options);

/// Compares the policy with the baselines on the held-out instances, and returns tables and a
/// conclusion. For the whole search it takes `summary_time_share` of `options.minutes`.
std::string summarise_training(const Problem& problem, const TrainingResult& trained,
                               const TrainOptions& options);
inline constexpr double summary_time_share = 0.12;

/// The time limit at which the whole search is validated.
double get_validation_time_limit(const TrainOptions& options);

}  // namespace graft
