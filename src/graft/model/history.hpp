#pragma once

#include <any>
#include <array>
#include <cstdint>
#include <vector>

#include "graft/model/domains.hpp"

namespace graft {

/// One thread's statistics of the decision variables. They persist across backtracking and
/// restarts, and affect only the order of a search.
///
/// Engines do not report failures to a brancher. But they call its status() after each branch that
/// does not fail, so a branch that is directly followed by another has failed.
class History {
 public:
  struct Record {
    float branches = 0;
    float failures = 0;
    std::int64_t last_failure = -1'000'000;  ///< The count of all failures at that time.
    /// The recent mean share of the cost's gap that lowering, and raising, the variable has closed.
    std::array<float, 2> bound_effect{};

    float failure_rate() const { return (failures + 0.25F) / (branches + 1); }
  };

  /// One alternative of a choice, with the bounds of the cost before it.
  struct Branch {
    int variable = -1;
    bool first = true;
    bool raises = false;
    int bound = 0;
    float gap = 1;
  };

  explicit History(int variables) : records_(variables) {}

  /// Called when an alternative is taken for the first time, and not when it is recomputed.
  void take(const Branch& branch);
  /// Called when propagation has ended without a failure, with the cost's bound.
  void survive(int bound);
  /// Called when all decision variables are assigned. The best such assignment is kept.
  void reach_solution(const Domains& x, int cost);

  const Record& operator[](int variable) const { return records_[variable]; }
  std::int64_t failures() const { return failures_; }
  /// From 1 for the variable that failed last, down towards 0.
  float recency(int variable) const {
    return 1 / static_cast<float>(1 + failures_ - records_[variable].last_failure);
  }
  /// The variable of the last failure, until a first alternative on it succeeds; otherwise -1.
  int last_conflict() const { return last_conflict_; }
  /// The best solution's values, or none, and its cost.
  const std::vector<int>& solution() const { return solution_; }
  int solution_cost() const { return solution_cost_; }

  /// An encoding's cache across nodes.
  std::any encoder;

 private:
  std::vector<Record> records_;
  Branch pending_;  ///< The branch whose outcome is not known yet, if it has a variable.
  std::int64_t failures_ = 0;
  int last_conflict_ = -1;
  std::vector<int> solution_;
  int solution_cost_ = 0;
};

}  // namespace graft
