#include <numeric>
#include <ranges>

#include "graft/training/search/stages.hpp"
#include "graft/training/train.hpp"

namespace graft {
namespace {

/// The losses of some candidates over a series of rounds.
struct Race {
  explicit Race(int candidate_count)
      : totals(candidate_count), survivors(std::from_range, std::views::iota(0, candidate_count)) {}

  /// Takes a loss for each candidate. From the second round on, the worst third is eliminated.
  void add_round(const std::vector<double>& losses) {
    constexpr int min_survivor_count = 4;
    std::ranges::transform(totals, losses, totals.begin(), std::plus());
    std::ranges::stable_sort(survivors, {}, [&](int candidate) { return totals[candidate]; });
    const int count = length(survivors);
    if (++round_count > 1)
      survivors.resize(std::min(count, std::max(min_survivor_count, count - (count / 3))));
  }

  std::vector<double> totals;
  std::vector<int> survivors;  ///< The best first.
  int round_count = 0;
};

/// The rate at which a portfolio with these weights finishes.
double compute_finish_rate(const std::vector<double>& weights, const std::vector<double>& times) {
  return std::inner_product(weights.begin(), weights.end(), times.begin(), 0.0, std::plus(),
                            std::divides());
}

/// A race for the time to a first solution or to a proof.
class TimeRace {
 public:
  TimeRace(TrainingSet& set, const Policy& policy, Priors::Topic topic,
           const std::set<std::string>& names)
      : set_(set), policy_(policy), topic_(topic), names_(std::from_range, names) {
    for (const int index : set.get_profiled_indices()) {
      const TrainingSet::Record record = set.get_record(index);
      const double time =
          topic == Priors::proof ? record.finish_seconds : record.first_solution_seconds;
      if (time < negligible_seconds / 2) continue;
      cases_.push_back({index, std::ranges::contains(set.imitated_indices, index),
                        std::min(time, 2 * time_limit_), std::min(time, time_limit_)});
    }
  }

  Priors::Table run(double deadline) {
    constexpr int max_round_count = 100;
    constexpr double min_weight = 0.01;  // Another instance may need any of the searches.
    for (int i = 0; i < max_round_count && !cases_.empty() && !session_.is_past(deadline); ++i)
      run_round(select_case(deadline), deadline);
    if (!beats_default_weights()) return {};
    Priors::Table table;
    for (const auto& [name, weight] : std::views::zip(names_, fit_time_shares(relative_times_))) {
      // A network has to do better than the average search.
      const bool is_network = name == option::quality_network || name == option::proof_network;
      if (!is_network || weight * length(names_) >= 1) table[name] = std::max(min_weight, weight);
    }
    return table;
  }

 private:
  /// A search is stopped at this multiple of the round's best time, and is then censored at
  /// `timeout_penalty` times that best time.
  static constexpr double timeout_factor = 2;
  static constexpr double timeout_penalty = 12;

  struct Case {
    int index = 0;
    bool is_imitated = false;      ///< If so, the quality network counts as timed out.
    double portfolio_seconds = 0;  ///< The time of the whole portfolio.
    double expected_seconds = 0;   ///< An estimate for the best search.
    int use_count = 0;
  };

  /// An instance that has been used little, and on which a few more rounds fit in the time left.
  Case& select_case(double deadline) {
    constexpr double target_round_count = 4;
    const double affordable = (deadline - session_.get_seconds()) * session_.options.threads /
                              target_round_count / timeout_factor / length(race_.survivors);
    return *std::ranges::min_element(cases_, {}, [&](const Case& each) {
      const double excess = std::log(each.expected_seconds / affordable);
      return each.use_count + (each.is_imitated ? 0.5 : 0) + (excess > 0 ? excess : -excess / 3);
    });
  }

  /// Leave-one-out cross-validation over the rounds.
  bool beats_default_weights() const {
    double log_ratio_sum = 0;
    for (int i = 0; i < race_.round_count && race_.round_count > 1; ++i) {
      std::vector<std::vector<double>> others = relative_times_;
      others.erase(others.begin() + i);
      log_ratio_sum -= std::log(compute_finish_rate(fit_time_shares(others), relative_times_[i]) *
                                relative_portfolio_times_[i]);
    }
    return log_ratio_sum < 0;
  }

  Policy make_single_search_policy(const std::string& name) const {
    constexpr double proof_share = 4;  // The time of neighbourhoods would blur the differences.
    Policy policy = policy_;
    Priors& priors = edit_search(policy).priors;
    if (topic_ == Priors::first_solution) priors[Priors::initial_heuristic].clear();
    for (const char* part : {option::complete_searches, option::proofs_in_reach})
      priors[Priors::share][part] = proof_share;
    for (const std::string& each : names_)
      priors[topic_][each] = each == name ? 1 : Priors::min_value;
    return policy;
  }

  void run_round(Case& current, double deadline) {
    std::vector<int> candidates = race_.survivors;
    std::erase_if(candidates, [&](int i) {
      return current.is_imitated && names_[i] == option::quality_network;
    });
    std::vector<double> times(names_.size(), INFINITY);
    std::mutex mutex;
    const TrainingSet::RunConfig config{
        .seed = session_.get_rank_seed() + ++current.use_count,
        .stops_at_first_solution =
            topic_ != Priors::proof && set_.get_record(current.index).has_objective};
    session_.run_jobs_until(deadline, 0, length(candidates), [&](int job) {
      std::unique_lock lock(mutex);
      const double best = std::min(current.expected_seconds, std::ranges::min(times));
      lock.unlock();
      TrainingSet::RunConfig limited = config;
      limited.time_limit =
          std::min(time_limit_, (timeout_factor * best) + (negligible_seconds / 2));
      const Result result =
          set_.run(current.index, make_single_search_policy(names_[candidates[job]]), limited);
      lock.lock();
      if (!result.limited) times[candidates[job]] = result.seconds;
    });
    const double best = std::ranges::min(times);
    if (best == INFINITY) {
      current.use_count += 3;  // A round in which no search finishes gives no information.
      current.expected_seconds = std::min(time_limit_, timeout_factor * current.expected_seconds);
      return;
    }
    current.expected_seconds = std::sqrt(current.expected_seconds * timeout_factor * best);
    const auto to_relative = [&](double time) {
      return (time + negligible_seconds) / (best + negligible_seconds);
    };
    for (double& time : times) time = std::min(timeout_penalty, to_relative(time));
    relative_times_.push_back(times);
    relative_portfolio_times_.push_back(to_relative(current.portfolio_seconds));
    for (double& time : times) time = std::log(time);
    race_.add_round(times);
  }

  TrainingSet& set_;
  const TrainingSession& session_ = set_.session;
  const Policy& policy_;
  Priors::Topic topic_;
  std::vector<std::string> names_;
  double time_limit_ = get_validation_time_limit(session_.options);
  Race race_{length(names_)};
  std::vector<Case> cases_;
  /// For each round, the time of each search and of the whole portfolio over that of the best
  /// search.
  std::vector<std::vector<double>> relative_times_;
  std::vector<double> relative_portfolio_times_;
};

}  // namespace

Policy race_initial_heuristics(TrainingSet& set, Policy policy, const std::set<std::string>& names,
                               double deadline) {
  std::vector<std::string> candidates{""};  // No search has this name, so it stands for none.
  candidates.append_range(names);
  std::vector<double> max_seconds(candidates.size());
  Race race(length(candidates));
  const double timeout = set.run_time_limit / 5;
  for (const int index : set.get_profiled_indices()) {
    if (race.round_count > 0 && set.session.is_past(deadline)) break;
    std::vector<double> losses(candidates.size(), 2);
    set.session.run_jobs_until(INFINITY, 0, length(race.survivors), [&](int job) {
      const int i = race.survivors[job];
      Policy tried = policy;
      edit_search(tried).priors[Priors::initial_heuristic] = {{candidates[i], timeout}};
      const Result result = set.run(
          index, tried, {.time_limit = set.run_time_limit, .stops_at_first_solution = true});
      losses[i] = set.compute_first_solution_loss(index, result);
      if (result.seconds < timeout) max_seconds[i] = std::max(max_seconds[i], result.seconds);
    });
    race.add_round(losses);
  }
  constexpr double time_margin = 4;  // For larger instances.
  const int winner = race.survivors[0];
  Priors::Table& table = edit_search(policy).priors[Priors::initial_heuristic];
  table.clear();
  if (winner > 0 && max_seconds[winner] > 0)
    table[candidates[winner]] = time_margin * (max_seconds[winner] + 0.005);
  return policy;
}

Policy race_complete_searches(TrainingSet& set, Policy policy, Priors::Topic topic,
                              const std::set<std::string>& names, double deadline) {
  const Priors::Table table =
      names.empty() ? Priors::Table() : TimeRace(set, policy, topic, names).run(deadline);
  edit_search(policy).priors[topic] = table;
  return policy;
}

// Expectation maximisation, as for a mixture: each round is divided among the searches by their
// probability of finishing first.
std::vector<double> fit_time_shares(const std::vector<std::vector<double>>& rounds) {
  constexpr double prior_round_count = 1;  // Pseudo-rounds, which all searches win equally.
  constexpr int iteration_count = 100;
  const int count = length(rounds[0]);
  std::vector<double> weights(count, 1.0 / count);
  for (int iteration = 0; iteration < iteration_count; ++iteration) {
    std::vector<double> wins(count, prior_round_count / count);
    for (const std::vector<double>& times : rounds) {
      const double rate = compute_finish_rate(weights, times);
      for (int i = 0; i < count; ++i) wins[i] += weights[i] / times[i] / rate;
    }
    for (int i = 0; i < count; ++i) weights[i] = wins[i] / (length(rounds) + prior_round_count);
  }
  return weights;
}

}  // namespace graft
