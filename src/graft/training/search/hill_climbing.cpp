#include "graft/training/search/stages.hpp"

namespace graft {
namespace {

struct DiveResult {
  double loss = 0;
  double seconds = 0;
  std::optional<double> objective;
};

struct Candidate {
  Weights weights;
  std::vector<DiveResult> dives = {};  ///< One for each instance; empty if it was rejected early.
  double loss = INFINITY;
};

Weights mutate_weights(Weights weights, Random& random) {
  constexpr double min_step = 0.3;
  constexpr double max_step = 6;
  for (int count = random.draw_integer(1, 3); count > 0; --count) {
    const double step = min_step * std::pow(max_step / min_step, random.draw_uniform_real());
    weights.prefer_feature(random.draw_index(weights.shape.move_features),
                           static_cast<float>(random.draw_bernoulli(0.5) ? step : -step));
  }
  return weights;
}

}  // namespace

Weights run_hill_climbing(TrainingSet& set, const Policy& policy, const Weights& alternative,
                          double deadline) {
  constexpr double rejection_margin = 0.05;
  // A dive that is worse than before training counts three times, since a gain at the expense of
  // some instances seldom generalises.
  constexpr double regression_penalty = 2;
  const TrainingSession& session = set.session;
  const int count = length(set.imitated_indices);
  const double max_dive_seconds =
      std::max(1e-3, std::min(set.run_time_limit / 5, (deadline - session.get_seconds()) / 40));
  std::vector<DiveResult> initial_dives;
  // Stops early once the weights are clearly behind the incumbent, or no different from it.
  const auto evaluate_weights = [&](const Weights& weights, const Candidate& incumbent,
                                    int offset) {
    Policy tried = policy;
    tried.weights = weights;
    const bool has_incumbent = !incumbent.dives.empty();
    Candidate candidate{weights, std::vector<DiveResult>(count), 0};
    double deficit = 0;
    bool differs = false;
    for (int done = 1; done <= count; ++done) {
      if (session.is_past(deadline)) return Candidate{weights};
      const int i = (offset + done) % count;
      const int index = set.imitated_indices[i];
      const double timeout = has_incumbent ? (3 * incumbent.dives[i].seconds) + 0.01 : INFINITY;
      const Result result = set.run(index, tried,
                                    {.time_limit = std::min(max_dive_seconds, timeout),
                                     .search = Search::dive,
                                     .stops_at_first_solution = true});
      double loss = set.compute_first_solution_loss(index, result);
      if (!initial_dives.empty())
        loss += regression_penalty * std::max(0.0, loss - initial_dives[i].loss);
      candidate.dives[i] = {loss, result.seconds, result.objective};
      candidate.loss += loss;
      if (!has_incumbent) continue;
      deficit += loss - incumbent.dives[i].loss;
      differs |= result.objective != incumbent.dives[i].objective ||
                 result.seconds < incumbent.dives[i].seconds / 2;
      if (deficit > rejection_margin * std::sqrt(std::min(done, count - done)) ||
          (!differs && done >= std::min(count, 2 + (count / 6)))) {
        return Candidate{weights};
      }
    }
    return candidate;
  };
  Candidate best = evaluate_weights(policy.weights, {}, 0);
  initial_dives = best.dives;
  best = std::ranges::min(best, evaluate_weights(alternative, {}, 0), {}, &Candidate::loss);
  std::mutex mutex;
  session.run_jobs_until(deadline, 0, INT_MAX, [&](int job) {
    Random random(session.get_rank_seed(), Stream::weights, job);
    std::unique_lock lock(mutex);
    const Candidate incumbent = best;
    lock.unlock();
    Candidate candidate =
        evaluate_weights(mutate_weights(incumbent.weights, random), incumbent, job);
    lock.lock();
    if (candidate.loss < best.loss) best = std::move(candidate);
  });
  return best.weights;
}

}  // namespace graft
