#include "graft/model/history.hpp"

#include <utility>

namespace graft {

void History::take(const Branch& branch) {
  if (pending_.variable >= 0) {
    Record& failed = records_[pending_.variable];
    ++failed.failures;
    failed.last_failure = ++failures_;
    last_conflict_ = pending_.variable;
  }
  pending_ = branch;
  // Periodically halving both counts keeps the rate recent and the floats exact.
  constexpr float max_branch_count = 4096;
  Record& record = records_[branch.variable];
  if (++record.branches > max_branch_count) {
    record.branches /= 2;
    record.failures /= 2;
  }
}

void History::survive(int bound) {
  const int variable = std::exchange(pending_.variable, -1);
  if (variable < 0) return;
  if (pending_.first && variable == last_conflict_) last_conflict_ = -1;
  const float closed =
      std::clamp(static_cast<float>(1.0 * bound - pending_.bound) / pending_.gap, 0.F, 1.F);
  float& effect = records_[variable].bound_effect[pending_.raises ? 1 : 0];
  constexpr float smoothing = 0.25F;
  effect += smoothing * (closed - effect);
}

void History::reach_solution(const Domains& x, int cost) {
  if (!solution_.empty() && cost > solution_cost_) return;
  solution_cost_ = cost;
  solution_.resize(x.size());
  for (int i = 0; i < x.size(); ++i) solution_[i] = x.min(i);
}

}  // namespace graft
