#pragma once

#include "graft/search/options.hpp"
#include "graft/search/search_log.hpp"

namespace graft {

struct WorkAndReward {
  double work = 0;
  double reward = 0;
};

/// The rewards of the neighbourhood search's options over many runs, and the priors that follow.
class OptionStatistics {
 public:
  void add_run(const SearchLog& log, const Result& result);
  /// Sets the tables of the bandits and of the sizes. A network stays listed only if it was before,
  /// and if its reward rate is high enough or `is_exploring` holds.
  void set_priors(Priors& priors, bool is_exploring) const;

 private:
  /// An interval of one run that is short enough for improvements to be about equally hard in it.
  using Period = std::map<std::string, WorkAndReward>;

  static Priors::Table fit_rates(const std::vector<Period>& periods);

  std::map<Priors::Topic, std::vector<Period>> periods_;
  std::map<std::string, std::vector<double>> log_sizes_;  ///< By fixing mode, one for each run.
};

/// The progress of the portfolio's subsolvers over some runs with the same priors.
class TimeShareStatistics {
 public:
  /// `sign` is -1 if the objective is the negated cost.
  void add_run(const SearchLog& log, const Result& result, std::optional<double> best, double sign);
  /// Gives more time to the subsolvers with more progress for their time.
  void adjust_shares(Priors::Table& shares) const;

 private:
  /// The reward of these subsolvers over what their work would give at the mean rate.
  double get_relative_rate(std::initializer_list<const char*> names) const;

  /// Work is in whole runs, and the reward is the decrease of log_gap().
  std::map<std::string, WorkAndReward> totals_;
  int run_count_ = 0;
  int proof_count_ = 0;
  int greedy_dive_count_ = 0;
  double greedy_dive_reward_ = 0;
};

}  // namespace graft
