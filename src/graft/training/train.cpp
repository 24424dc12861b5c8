#include "graft/training/train.hpp"

#include <filesystem>

#include "graft/base/file_backup.hpp"
#include "graft/base/output_lock.hpp"
#include "graft/training/instance_directory.hpp"
#include "graft/training/session.hpp"

namespace graft {

std::vector<std::string> list_training_outputs(const TrainOptions& options) {
  return {options.output, get_checkpoint_path(options), options.output + ".log.csv"};
}

std::vector<std::string> list_training_inputs(const Problem& problem, const TrainOptions& options) {
  if (!options.family.empty()) return {};
  return InstanceDirectory(problem, options.folder).instance_paths;
}

double get_validation_time_limit(const TrainOptions& options) {
  constexpr double runs_per_training_time = 30;
  if (options.time_limit > 0) return options.time_limit;
  return std::min(SolveOptions().time_limit, 60 * options.minutes / runs_per_training_time);
}

TrainingResult train(const Problem& problem, const TrainOptions& options) {
  if (options.algorithm == Algorithm::hindsight && options.objective == Objective::proof)
    throw InputError("hindsight trains for quality only; train proofs with rollout or dqn");
  if (std::filesystem::is_other(options.output))
    throw InputError("cannot write {}: a policy needs a regular file", options.output);
  Cluster cluster;
  std::optional<OutputLock> lock;
  if (cluster.get_rank() == 0) {
    const std::vector<std::string> inputs = list_training_inputs(problem, options);
    for (const std::string& path : list_training_outputs(options)) {
      const bool is_log = path == options.output + ".log.csv";
      require_output_path(path, is_log ? FileKind::training_log : FileKind::policy, inputs);
    }
    lock.emplace(options.output);
  }
  Learner::load_libtorch();  // Before the session's clock starts.
  const bool is_whole_search = options.algorithm == Algorithm::automatic &&
                               problem.uses_general_search() &&
                               options.objective == Objective::quality && options.updates == 0 &&
                               !resumes_single_network(options);
  TrainOptions resolved = options;
  if (!is_whole_search && options.algorithm == Algorithm::automatic)
    resolved.algorithm = Algorithm::rollout;
  TrainingSession session(problem, resolved, cluster);
  Policy policy = is_whole_search ? train_whole_search(session) : train_single_network(session);
  if (session.is_interrupted() && session.is_root() && !session.has_saved_policy()) {
    const bool has_checkpoint = session.state.seconds > 0;
    const std::string message =
        std::format("interrupted before validation, so {} was not written{}", options.output,
                    has_checkpoint ? "; --resume continues from the checkpoint" : "");
    if (!has_checkpoint) throw std::runtime_error(message);
    session.report(message);
  }
  return {std::move(policy), session.instances.held_out,
          session.get_seconds() - session.get_resumed_seconds(), session.has_saved_policy(),
          is_whole_search};
}

}  // namespace graft
