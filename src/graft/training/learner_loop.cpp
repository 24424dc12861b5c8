#include "graft/training/learner_loop.hpp"

#include <numbers>

#include "graft/base/parallel.hpp"
#include "graft/training/episode.hpp"

namespace graft {
namespace {

constexpr int max_pending_updates = 400;

}  // namespace

LearnerLoop::LearnerLoop(TrainingSession& session, Policy network, Learner& learner, Config config)
    : session_(session),
      options_(session.options),
      config_(std::move(config)),
      learner_(learner),
      target_weights_(learner.get_averaged_weights()),
      batch_random_(options_.seed, Stream::search, session.cluster.get_rank()) {
  network.search = nullptr;
  network.weights = target_weights_;
  network_ = std::make_shared<const Policy>(std::move(network));
}

double LearnerLoop::get_progress() const {
  const double duration = std::max(1e-9, config_.deadline - config_.start_seconds);
  return std::max((session_.get_seconds() - config_.start_seconds) / duration,
                  static_cast<double>(update_count) / config_.max_update_count);
}

bool LearnerLoop::should_stop() const {
  return session_.is_interrupted() || get_progress() >= 1 || is_cluster_finished_;
}

std::shared_ptr<const Policy> LearnerLoop::publish_network() {
  const std::scoped_lock lock(mutex_);
  auto network = std::make_shared<Policy>(*network_);
  network->weights = learner_.get_averaged_weights();
  return network_ = std::move(network);
}

void LearnerLoop::run() {
  if (session_.cluster.any(session_.is_interrupted())) return;  // Also a barrier.
  const auto should_start = [&](int /*index*/) { return !should_stop(); };
  run_jobs(options_.threads, should_start, [&](int /*index*/) {
    const Stopwatch episode_clock;
    run_episode();
    const std::unique_lock lock(learner_mutex_, std::try_to_lock);
    if (!lock) return;
    const double end =
        config_.is_short ? episode_clock.seconds() * (1 + options_.threads) : INFINITY;
    for (int i = 0; i < max_pending_updates && episode_clock.seconds() <= end + 1e-3; ++i) {
      const Samples batch = draw_batch();
      if (batch.empty()) break;
      update(batch);
    }
    exchange_weights(false);
    config_.after_updates();
  });
  while (session_.cluster.get_size() > 1 && !is_cluster_finished_) exchange_weights(true);
}

void LearnerLoop::run_episode() {
  const Cluster& cluster = session_.cluster;
  Random random(options_.seed, Stream::training,
                (episode_count++ * cluster.get_size()) + cluster.get_rank());
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Policy> network = network_;
  lock.unlock();
  const Samples samples = config_.collect_samples(*network, random);
  lock.lock();
  for (const auto& sample : samples) replay_.add(sample);
  sample_count += length(samples);
  pending_update_count_ =
      std::min<double>(max_pending_updates,
                       pending_update_count_ + (options_.reuse * length(samples) / options_.batch));
}

Samples LearnerLoop::draw_batch() {
  const std::scoped_lock lock(mutex_);
  if (pending_update_count_ < 1 || replay_.size() < options_.batch || should_stop()) return {};
  --pending_update_count_;
  return replay_.draw(options_.batch, batch_random_);
}

void LearnerLoop::update(const Samples& batch) {
  constexpr int updates_per_publication = 16;
  constexpr int updates_per_target = 200;
  constexpr int short_batch_node_count = 8000;
  constexpr double short_learning_rate_factor = 3;
  const bool is_q_learning = options_.algorithm == Algorithm::dqn;
  std::vector<const Residual*> residuals;
  std::vector<float> targets;
  int node_count = 0;
  for (const auto& sample : batch) {
    residuals.push_back(&sample->residual);
    targets.append_range(sample->outcomes);
    if (is_q_learning)
      targets.back() = compute_q_target(*sample, target_weights_, options_.objective);
    node_count += sample->residual.nodes();
    if (config_.is_short && node_count > short_batch_node_count) break;
  }
  const double warm_up = std::min(1.0, static_cast<double>(update_count + 1) / 50);
  const double cosine_decay = 0.52 + (0.48 * std::cos(std::numbers::pi * get_progress()));
  const double learning_rate = config_.is_short
                                   ? options_.learning_rate * short_learning_rate_factor
                                   : options_.learning_rate * warm_up * cosine_decay;
  const auto loss = is_q_learning ? Learner::Loss::squared : Learner::Loss::ranking;
  if (!std::isfinite(learner_.step(residuals, targets, loss, learning_rate))) {
    throw std::runtime_error(
        "training diverged; the last saved policy is kept. Try a lower --learning-rate");
  }
  if (++update_count % updates_per_publication == 0) publish_network();
  if (update_count % updates_per_target == 0) target_weights_ = learner_.get_averaged_weights();
}

void LearnerLoop::exchange_weights(bool is_last) {
  constexpr int max_test_count = 50;  // Each test advances the all-reduce by one of its steps.
  Cluster& cluster = session_.cluster;
  if (cluster.get_size() == 1 || is_cluster_finished_) return;
  if (sent_weights_.empty()) {
    sent_weights_ = learner_.get_weights();
    sent_sample_count_ = sample_count;
    exchange_buffer_.assign_range(sent_weights_);
    exchange_buffer_.push_back(static_cast<double>(sent_sample_count_));
    exchange_buffer_.push_back(is_last ? 1 : 0);
    cluster.start_sum(exchange_buffer_);
  }
  for (int test_count = 1; !cluster.test_sum(); ++test_count) {
    if (test_count == max_test_count) return;
  }
  // What this rank has learned since it sent its weights is kept on top of the mean.
  std::vector<float> change = std::exchange(sent_weights_, {});
  for (int i = 0; i < length(change); ++i)
    change[i] = static_cast<float>(exchange_buffer_[i] / cluster.get_size()) - change[i];
  learner_.add_to_weights(change);
  other_ranks_sample_count =
      static_cast<std::int64_t>(exchange_buffer_[change.size()]) - sent_sample_count_;
  is_cluster_finished_ = exchange_buffer_.back() > 0;
}

}  // namespace graft
