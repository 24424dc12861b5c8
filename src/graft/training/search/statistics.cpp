#include "graft/training/search/statistics.hpp"

#include <algorithm>
#include <cmath>

#include "graft/training/search/training_set.hpp"

namespace graft {

void OptionStatistics::add_run(const SearchLog& log, const Result& result) {
  // A run that has the optimum early would be dominated by moves that gain nothing.
  const double end = result.objective ? 2 * result.improvements.back().seconds : 0;
  std::map<std::pair<Priors::Topic, int>, Period> periods;
  std::map<std::string, WorkAndReward> sizes;
  for (const SearchLog::Use& use : log.uses) {
    if (use.start > end) continue;
    const bool is_size = use.topic == Priors::size;
    WorkAndReward& sum =
        (is_size ? sizes : periods[{use.topic, std::ilogb(use.start)}])[use.option];
    sum = {sum.work + (is_size ? 1 : use.work), sum.reward + use.reward};
  }
  constexpr int min_round_count = 10;  // The rounds that a size takes to adapt.
  for (const auto& [fixing_mode, sum] : sizes) {
    if (sum.work >= min_round_count) log_sizes_[fixing_mode].push_back(sum.reward / sum.work);
  }
  // Saturate the reward of a period, so that many easy improvements do not outweigh a few hard
  // ones.
  constexpr double max_reward = 8;
  for (auto& [key, period] : periods) {
    double reward = max_reward;
    for (const auto& [option, sum] : period) reward += sum.reward;
    for (auto& [option, sum] : period) sum.reward *= max_reward / reward;
    periods_[key.first].push_back(std::move(period));
  }
}

// A reward is taken to be the work times a rate of the period times a rate of the option. The two
// kinds of rate are fitted in turn.
Priors::Table OptionStatistics::fit_rates(const std::vector<Period>& periods) {
  constexpr double prior_reward = 1;  // Each option is given so much at the mean rate.
  constexpr int iteration_count = 30;
  Priors::Table rates;
  for (const Period& period : periods) {
    for (const auto& [option, sum] : period) rates[option] = 1;
  }
  for (int iteration = 0; iteration < iteration_count; ++iteration) {
    std::map<std::string, double> expected;
    std::map<std::string, double> observed;
    for (const Period& period : periods) {
      WorkAndReward all{1e-12, 0};
      for (const auto& [option, sum] : period)
        all = {all.work + (rates[option] * sum.work), all.reward + sum.reward};
      for (const auto& [option, sum] : period) {
        expected[option] += sum.work * all.reward / all.work;
        observed[option] += sum.reward;
      }
    }
    for (auto& [option, rate] : rates)
      rate = (observed[option] + prior_reward) / (expected[option] + prior_reward);
  }
  // The bandits' mean rate is that of the options that they use most.
  double total = 0;
  double squares = 0;
  for (const auto& [option, rate] : rates) {
    total += rate;
    squares += rate * rate;
  }
  for (auto& [option, rate] : rates) rate = std::max(Priors::min_value, rate * total / squares);
  return rates;
}

void OptionStatistics::set_priors(Priors& priors, bool is_exploring) const {
  constexpr double min_network_rate = 0.8;
  for (const auto& [topic, periods] : periods_) {
    Priors::Table table = fit_rates(periods);
    for (const char* network : {option::quality_network, option::region_network}) {
      const double rate = table.contains(network) ? table[network] : 0;
      table.erase(network);
      if (priors.contains(topic, network) && (is_exploring || rate >= min_network_rate))
        table[network] = is_exploring ? std::max(1.0, rate) : rate;
    }
    priors[topic] = std::move(table);
  }
  for (const auto& [fixing_mode, logs] : log_sizes_)
    priors[Priors::size][fixing_mode] = std::exp(PairedStatistics(logs).mean);
}

void TimeShareStatistics::add_run(const SearchLog& log, const Result& result,
                                  std::optional<double> best, double sign) {
  // Every subsolver makes progress at first, and whichever comes first makes the most.
  const double late_seconds = result.seconds / 8;
  for (const SearchLog::Slice& slice : log.slices) {
    const double reward = log_gap(primal_gap(sign * slice.cost_before, best)) -
                          log_gap(primal_gap(sign * slice.cost_after, best));
    if (slice.key == option::greedy_dives) {
      ++greedy_dive_count_;
      greedy_dive_reward_ += reward;
    } else if (slice.start >= late_seconds) {
      totals_[slice.key].work += slice.work / result.seconds;
      totals_[slice.key].reward += reward;
    }
  }
  constexpr double proof_reward = 2;
  if (log.slices.empty() || result.seconds < negligible_seconds) return;
  ++run_count_;
  if (!is_finished(result)) return;
  ++proof_count_;
  totals_[log.slices.back().key].reward += proof_reward;
}

double TimeShareStatistics::get_relative_rate(std::initializer_list<const char*> names) const {
  constexpr double prior_reward = 0.5;
  WorkAndReward all{1e-12, 0};
  WorkAndReward selected;
  for (const auto& [name, total] : totals_) {
    all = {all.work + total.work, all.reward + total.reward};
    if (std::ranges::contains(names, name))
      selected = {selected.work + total.work, selected.reward + total.reward};
  }
  return (selected.reward + prior_reward) /
         ((all.reward * selected.work / all.work) + prior_reward);
}

void TimeShareStatistics::adjust_shares(Priors::Table& shares) const {
  constexpr double max_factor = 8;
  const auto scale = [&](const char* name, double factor, double max_share) {
    if (!totals_.contains(name)) return;
    double& share = shares.try_emplace(name, 1).first->second;
    share = std::clamp(share * get_relative_rate({name}) * factor, 1 / max_factor, max_share);
  };
  scale(option::local_search, 1 / get_relative_rate({option::neighbourhoods}), max_factor);
  const double per_lns_rate = 1 / get_relative_rate({option::neighbourhoods, option::local_search});
  scale(option::proofs_in_reach, per_lns_rate, max_factor);
  // Proofs on easy instances must not take the time of hard ones.
  const double proved = 1.0 * proof_count_ / std::max(1, run_count_);
  scale(option::complete_searches, per_lns_rate, std::pow(max_factor, proved * proved));

  constexpr double min_greedy_dive_reward = 0.1;
  if (greedy_dive_reward_ < min_greedy_dive_reward * greedy_dive_count_)
    shares[option::greedy_dives] = 1 / max_factor;
}

}  // namespace graft
