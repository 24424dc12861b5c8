#include "graft/search/lns/bandit.hpp"

#include <cmath>

#include "graft/search/settings.hpp"

namespace graft {

int Bandit::choose(Random& random) const {
  if (size() == 1) return 0;
  // Each option starts with its prior reward, earned in the work that `strength_` rewards take at
  // the mean rate.
  const double prior_work = strength_ * (total_.work + 1e-9) / (total_.reward + size());
  int best = 0;
  double highest = -1;
  for (int option = 0; option < size(); ++option) {
    const auto [reward, work] = arms_[option];
    const double rate = (reward + (strength_ * priors_[option])) / (work + prior_work) *
                        std::exp(random.normal() / std::sqrt(reward + strength_));
    if (rate <= highest) continue;
    highest = rate;
    best = option;
  }
  return best;
}

void Bandit::update(int option, double reward, double work) {
  const auto decay = [kept = std::exp(-reward / settings::bandit_memory)](Arm& arm) {
    arm = {kept * arm.reward, kept * arm.work};
  };
  for (Arm& arm : arms_) decay(arm);
  decay(total_);
  for (Arm* arm : {&arms_[option], &total_}) *arm = {arm->reward + reward, arm->work + work};
}

}  // namespace graft
