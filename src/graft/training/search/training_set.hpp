#pragma once

#include "graft/evaluation/metrics.hpp"
#include "graft/search/search_log.hpp"
#include "graft/training/session.hpp"

namespace graft {

/// Shorter times hardly count, since starting a solver and reading its input take as long.
inline constexpr double negligible_seconds = 0.02;

/// The logarithm of a gap. Gaps below half a percent hardly count.
inline double log_gap(double gap) { return std::log(gap + 0.005); }

/// What training minimises: log_gap() of the primal integral, plus the logarithm of the time to
/// finish. So halving either is worth the same, on instances of any size. In a satisfaction problem
/// the two are the same measure, and only the time counts.
double compute_loss(const Result& result, std::optional<double> best, double time_limit,
                    bool has_objective = true);

/// For each brancher, its loss minus that of the first, over paired runs on all ranks. Collective.
std::vector<PairedStatistics> compare_losses(TrainingSession& session, NamedInstances instances,
                                             const NamedBranchers& branchers, double time_limit,
                                             double deadline);

/// This rank's training instances, with what the runs on each have shown. Thread-safe.
class TrainingSet {
 public:
  struct Record {
    bool has_objective = true;
    std::optional<double> best_objective = std::nullopt;
    Solution best_solution = {};
    /// The seconds of the first profiled run until it had a solution or finished, and until it
    /// finished; infinite if it did not.
    double first_solution_seconds = INFINITY;
    double finish_seconds = INFINITY;
    bool is_profiled = false;   ///< Whether it has had a run with a SearchLog.
    bool needs_search = false;  ///< Whether a run has had to branch.
  };
  struct RunConfig {
    double time_limit = 0;
    std::uint64_t seed = 1;
    Search search = Search::automatic;
    bool stops_at_first_solution = false;  ///< Such a run uses get_cloning_instance().
    SearchLog* log = nullptr;
  };

  explicit TrainingSet(TrainingSession& session);

  Record get_record(int index) const;
  std::vector<int> get_profiled_indices() const;
  /// The instance with roots that are clones of one space. That is faster than a new space, but the
  /// clones share Gecode's failure counts.
  const Instance& get_cloning_instance(int index) const { return *cloning_instances_[index]; }

  /// Runs the search that users get, and updates the instance's record.
  Result run(int index, const Policy& policy, const RunConfig& config);
  /// The loss of a run that stops at its first solution: its gap, plus a penalty for its time.
  double compute_first_solution_loss(int index, const Result& result) const;

  TrainingSession& session;
  const NamedInstances instances;
  double run_time_limit = 0;  ///< Of a whole run on a training instance.
  /// The instances whose solutions the quality network was trained on, and may have memorised.
  std::vector<int> imitated_indices;

 private:
  std::vector<std::unique_ptr<const Instance>> cloning_instances_;
  mutable std::mutex mutex_;  // Guards `records_`.
  std::vector<Record> records_;
};

}  // namespace graft
