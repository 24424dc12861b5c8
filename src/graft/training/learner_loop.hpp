#pragma once

#include "graft/training/replay.hpp"
#include "graft/training/session.hpp"

namespace graft {

/// The actor and learner loop. Every thread collects samples with the latest network; a thread that
/// then finds the learner idle makes the updates that they have earned. Each MPI rank learns from
/// its own samples, and the ranks average their weights in the background.
class LearnerLoop {
 public:
  struct Config {
    /// One episode. It is called concurrently, and should poll should_stop().
    std::function<Samples(const Policy& network, Random& random)> collect_samples;
    /// Called after each batch of updates, by one thread at a time.
    std::function<void()> after_updates = [] {};
    /// The loop ends at the deadline or after `max_update_count` updates, whichever is first.
    double start_seconds = 0;
    double deadline = INFINITY;
    double max_update_count = INFINITY;
    /// A stage of the whole search is short, and has larger graphs. It takes a constant, higher
    /// learning rate and smaller batches, and spends no longer on updates than on episodes.
    bool is_short = false;
  };

  /// `learner` has the weights of `network`.
  LearnerLoop(TrainingSession& session, Policy network, Learner& learner, Config config);

  /// Collective; it ends on all ranks when it ends on one.
  void run();
  /// From 0 to 1.
  double get_progress() const;
  bool should_stop() const;
  /// Hands the learner's averaged weights to the actors, and returns that network. While run() is
  /// active, only Config::after_updates may call it.
  std::shared_ptr<const Policy> publish_network();

  std::atomic<std::int64_t> update_count = 0;
  std::atomic<std::int64_t> episode_count = 0;
  std::atomic<std::int64_t> sample_count = 0;
  std::int64_t other_ranks_sample_count = 0;  ///< As of the last exchange.

 private:
  void run_episode();
  Samples draw_batch();
  void update(const Samples& batch);
  /// Polls the running exchange of weights, or starts one. With `is_last`, it tells the other ranks
  /// to stop.
  void exchange_weights(bool is_last);

  TrainingSession& session_;
  const TrainOptions& options_;
  const Config config_;
  std::atomic<bool> is_cluster_finished_ = false;

  std::mutex learner_mutex_;  // Guards what follows.
  Learner& learner_;
  Weights target_weights_;           ///< The target network of Q-learning.
  std::vector<float> sent_weights_;  ///< Empty unless an exchange is running.
  std::int64_t sent_sample_count_ = 0;
  std::vector<double> exchange_buffer_;

  std::mutex mutex_;  // Guards what follows.
  std::shared_ptr<const Policy> network_;
  ReplayBuffer replay_;
  Random batch_random_;
  double pending_update_count_ = 0;
};

}  // namespace graft
