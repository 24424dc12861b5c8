#pragma once

// Runs several branchers on the same instances and seeds.

#include <climits>
#include <cmath>
#include <string>
#include <vector>

#include "graft/search/solve.hpp"

namespace graft {

/// Identifies the inputs of a run, so that a later change can be detected.
struct TrialInputs {
  std::string fingerprint;  ///< Of the instance as it was read or generated; its copies share it.
  std::string instance;     ///< The checksum of its file, if any, and then the reading options.
  std::string brancher;     ///< The checksum of its policy, formula or name.

  /// False for a row of a CSV file without the checksum columns.
  bool is_recorded() const { return !brancher.empty(); }
  bool has_same_instance(const TrialInputs& other) const {
    return fingerprint == other.fingerprint && instance == other.instance;
  }
};

/// One brancher's run on one instance.
struct Trial {
  using Key = std::tuple<std::string, std::string, std::uint64_t>;

  std::string instance;
  std::string brancher;
  bool maximise = false;
  Result result;
  std::uint64_t seed = 1;
  std::optional<double> listed = std::nullopt;  ///< The instance's best value from `--best`.
  TrialInputs inputs = {};

  /// Unique within a comparison.
  Key get_key() const { return {instance, brancher, seed}; }
};

struct NamedInstance {
  std::string name;
  std::shared_ptr<const Instance> instance;
};
using NamedInstances = std::vector<NamedInstance>;
using NamedBranchers = std::vector<std::pair<std::string, Branchers>>;

/// The schedule of compare(). A round runs every brancher on one instance with one seed; the rounds
/// cycle through the instances, with the next seed in each cycle.
struct PairedExperiment {
  int thread_count = 1;  ///< Rounds that run concurrently.
  int max_seed_count = 1;
  int min_round_count = INT_MAX;  ///< Further rounds start only if `budget_seconds` allows.
  double budget_seconds = INFINITY;
};

/// Returns the trials round by round, in the order of `branchers`. Interrupted rounds are omitted.
std::vector<Trial> compare(const NamedInstances& instances, const NamedBranchers& branchers,
                           const SolveOptions& options, const PairedExperiment& experiment = {});

/// Drops the solution, and all but the last of improvements within 5% of the same time.
Result compact_result(Result result);

}  // namespace graft
