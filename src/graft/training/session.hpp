#pragma once

#include "graft/base/stopwatch.hpp"
#include "graft/training/checkpoint.hpp"
#include "graft/training/cluster.hpp"
#include "graft/training/instance_source.hpp"

namespace graft {

/// What every kind of training shares: the instances, the clock, the MPI ranks, and the files. A
/// kind of training is a list of stages for run_stages().
class TrainingSession {
 public:
  /// Every rank runs every stage, so a stage may call the collective operations of `cluster`.
  struct Stage {
    std::string title;  ///< Reported when the stage starts, unless it is empty.
    double weight;      ///< Its share of the time, relative to the other stages; 0 skips it.
    /// Returns the policy's successor by the deadline.
    std::function<Policy(Policy policy, double deadline)> run;
  };

  /// Reads the instances and, under `options.resume`, the checkpoint. Algorithm::automatic stands
  /// for the whole search here.
  TrainingSession(const Problem& problem, const TrainOptions& options, Cluster& cluster);

  /// Divides the time until `deadline` among the stages, and runs them on `state.policy`. After
  /// each, the ranks' policies are averaged and the checkpoint is saved.
  void run_stages(const std::vector<Stage>& stages, double deadline);

  /// On rank 0, these write the checkpoint, and the output with its log. Only a policy that this
  /// run has validated may replace the output. The first write backs up an earlier run's files.
  void save_checkpoint();
  void save_validated_policy(const Policy& policy);
  bool has_saved_policy() const { return has_saved_policy_; }
  /// The policy in the output file, if the resumed run wrote it.
  std::optional<Policy> load_resumed_output() const;

  /// Deadlines are readings of this clock, which includes the time of a resumed run.
  double get_seconds() const { return resumed_seconds_ + stopwatch_.seconds(); }
  double get_resumed_seconds() const { return resumed_seconds_; }
  bool is_interrupted() const { return options.interrupt.stop_requested(); }
  bool is_past(double deadline) const { return is_interrupted() || get_seconds() >= deadline; }
  /// Calls job(0), job(1), ... on all threads until the deadline, within the bounds on the count.
  void run_jobs_until(double deadline, int min_count, int max_count,
                      const std::function<void(int)>& job) const;

  bool is_root() const { return cluster.get_rank() == 0; }
  /// `options.seed` on rank 0, and another seed on each other rank.
  std::uint64_t get_rank_seed() const { return options.seed + (1'000'003ULL * cluster.get_rank()); }
  /// Passes the line to `options.report` on rank 0.
  void report(const std::string& line) const;
  /// Reports the instance, once, if the result proves it unsatisfiable. Thread-safe.
  void report_if_unsatisfiable(const std::string& name, const Result& result);

 private:
  const Stopwatch stopwatch_;  // Starts before `instances` are read.

 public:
  const Problem& problem;
  const TrainOptions& options;
  Cluster& cluster;
  const InstanceSource instances;
  const bool is_resumed;
  TrainingState state;

 private:
  void probe_satisfiability();
  void back_up_earlier_run();

  double resumed_seconds_ = 0;
  bool needs_backup_ = true;
  bool has_saved_policy_ = false;
  std::mutex mutex_;  // Guards `unsatisfiable_names_`.
  std::set<std::string> unsatisfiable_names_;
};

/// The mean of the policies' weights. An option keeps the mean of its priors if at least half of
/// the policies list it; of the initial heuristics only the most frequent is kept.
Policy average_policies(const std::vector<Policy>& policies);

/// Replaces `policy.search` by a copy that no other policy shares, and returns that for editing.
SearchPolicy& edit_search(Policy& policy);

/// A new network that makes the moves of the problem's rule, if its encoding has those as a
/// feature.
Policy make_rule_policy(const Problem& problem, Objective objective, const TrainOptions& options);

// The kinds of training. Each returns the best validated policy.
Policy train_single_network(TrainingSession& session);
Policy train_whole_search(TrainingSession& session);

}  // namespace graft
