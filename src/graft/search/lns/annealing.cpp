#include "graft/search/lns/annealing.hpp"

#include <algorithm>
#include <cmath>
#include <gecode/int.hh>

#include "graft/search/settings.hpp"

namespace graft {

std::optional<int> Annealing::draw_threshold(int cost, Random& random) const {
  if (!random.draw_bernoulli(settings::plateau_probability)) return std::nullopt;
  const double allowed = std::floor(-std::log(1 - random.draw_uniform_real()) * temperature_);
  return static_cast<int>(std::min<double>(cost + allowed, Gecode::Int::Limits::max));
}

void Annealing::record_iteration(double freed_fraction) {
  stall_sweeps_ += freed_fraction;
  sweeps_in_cycle_ += freed_fraction;
}

double Annealing::record_new_best(double gain) {
  stall_sweeps_ = 0;
  if (mean_gain_ == 0) mean_gain_ = gain;
  const double relative = gain / mean_gain_;
  constexpr double max_outlier = 30;
  mean_gain_ *= std::lerp(1, std::min(relative, max_outlier), settings::gain_smoothing);
  return relative;
}

bool Annealing::advance(int current_cost, int best_cost) {
  if (!in_cycle_) {
    if (stall_sweeps_ < settings::stall_sweeps) return false;
    constexpr double min_temperature = 0.3;  // Costs are integers, so less accepts nothing.
    if (max_temperature_ == 0) max_temperature_ = std::max(min_temperature, mean_gain_);
    sweeps_in_cycle_ = 0;
    best_before_cycle_ = best_cost;
  }
  const double progress = sweeps_in_cycle_ / settings::cycle_sweeps;
  temperature_ = progress < 1 ? max_temperature_ * std::pow(settings::cooling_ratio, progress) : 0;
  in_cycle_ = progress < 1;
  if (in_cycle_) return false;

  const bool ended_worse = current_cost > best_cost;
  if (best_cost < best_before_cycle_) return ended_worse;
  max_temperature_ = std::min(
      max_temperature_ * (ended_worse ? settings::cool_down_factor : settings::reheat_factor),
      1.0 + std::abs(best_cost));
  return ended_worse;
}

}  // namespace graft
