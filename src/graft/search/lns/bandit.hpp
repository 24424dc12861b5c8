#pragma once

#include <vector>

#include "graft/base/random.hpp"

namespace graft {

/// A multi-armed bandit that maximises the recent reward per unit of work, by Thompson sampling.
class Bandit {
 public:
  explicit Bandit(int options = 0) : priors_(options, 1), arms_(options) {}
  /// `priors` has each option's rate over the mean rate, with a pseudo-count of `strength`
  /// rewards.
  Bandit(std::vector<double> priors, double strength)
      : priors_(std::move(priors)), strength_(strength), arms_(priors_.size()) {}

  int size() const { return length(arms_); }
  int choose(Random& random) const;
  void update(int option, double reward, double work);

 private:
  struct Arm {
    double reward = 0;
    double work = 0;
  };

  std::vector<double> priors_;
  double strength_ = 1;
  std::vector<Arm> arms_;
  Arm total_;
};

}  // namespace graft
