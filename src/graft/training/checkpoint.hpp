#pragma once

#include "graft/search/problem.hpp"
#include "graft/training/learner/learner.hpp"
#include "graft/training/options.hpp"

namespace graft {

/// The content of a checkpoint, which is a policy file with more metadata and tensors. The replay
/// buffer is not saved; it refills in seconds.
struct TrainingState {
  /// Throws InputError if the checkpoint is damaged, or from a run with other options.
  static TrainingState load(const TrainOptions& options);
  void save(const TrainOptions& options) const;

  /// Throws InputError unless the checkpoint is for this problem and these instances. Features that
  /// the encoding has gained start with zero weights and zero optimiser state, so Q is unchanged.
  void adapt_to(const Problem& problem, const std::string& checksum, const TrainOptions& options);

  /// For a single network the best validated policy; for the whole search the current candidate.
  Policy policy;
  std::unique_ptr<Learner> learner;  ///< Null for the whole search, whose stages have their own.
  double seconds = 0;
  std::int64_t update_count = 0;
  std::int64_t episode_count = 0;
  std::int64_t sample_count = 0;
  std::string log;  ///< CSV, with a row for each validation.
  /// get_problem_name() and InstanceSource::checksum. Both are optional in a checkpoint.
  std::string problem_name;
  std::string instance_checksum;
};

/// The problem's name, which for a MiniZinc model omits the directory.
std::string get_problem_name(const Problem& problem);

inline std::string get_checkpoint_path(const TrainOptions& options) {
  return options.output + ".checkpoint";
}

/// Whether the run resumes the checkpoint of a single network.
bool resumes_single_network(const TrainOptions& options);

}  // namespace graft
