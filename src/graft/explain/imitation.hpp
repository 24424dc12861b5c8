#pragma once

#include "graft/base/random.hpp"
#include "graft/explain/formula.hpp"

namespace graft {

/// A sample of the nodes at which a policy ranked moves, and the formulas that imitate it there.
class Imitation {
 public:
  explicit Imitation(Policy policy) : policy_(std::move(policy)) {}

  /// Records the policy's Q at a node, by reservoir sampling.
  void observe(const Residual& residual);

  /// Adds terms of one or two factors greedily, by the likelihood of the policy's choices under a
  /// softmax of the scores. It may stop short of `terms` if no other helps.
  Formula fit(int terms) const;

  /// The share of the nodes at which the formula takes a move that has the best Q, and the share
  /// for a random move.
  std::pair<double, double> measure_agreement(const Formula& formula) const;

  int nodes() const { return length(choices_); }

 private:
  struct Choice {
    std::vector<float> factors;  ///< A row for each move.
    std::vector<float> regret;   ///< Each move's Q minus the best.
  };

  Policy policy_;
  Random random_{1, Stream::search};
  std::vector<Choice> choices_;
  int observed_count_ = 0;
};

}  // namespace graft
