#include "graft/search/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "graft/base/error.hpp"
#include "graft/base/text.hpp"

namespace graft {

void Scaling::add(double weight) {
  constexpr double largest_whole = 1e14;  // Leaves digits to test for an integer.
  constexpr double finest_power = 1e22;   // The last power of ten that a double holds exactly.
  weight = std::abs(weight);
  largest_ = std::max(largest_, weight);
  while (decimal_) {
    decimal_ = largest_ * power_ < largest_whole && power_ <= finest_power;
    if (!decimal_) return;
    const double whole = std::round(weight * power_);
    if (whole / power_ == weight) {
      if (divisor_ != 1) divisor_ = std::gcd(divisor_, static_cast<std::int64_t>(whole));
      return;
    }
    power_ *= 10;
    divisor_ *= 10;
  }
}

Scaling::Fit Scaling::fit(double total) const {
  if (decimal_ && total * power_ <= max_cost) return {power_, true};
  if (decimal_ && total * power_ <= max_cost * static_cast<double>(divisor_)) {
    return {power_ / static_cast<double>(divisor_), true};
  }
  const double factor = max_cost / (total > 0 ? total : largest_);
  if (!std::isnormal(factor)) {
    throw InputError("the weights add up to {}; the limits are 1e-298 and 1e308",
                     format_number(total));
  }
  return {factor, false};
}

WeightCap::WeightCap(std::span<const double> weights, double terms) {
  double largest = 0;
  for (const double weight : weights) largest = std::max(largest, weight);
  double next = 0;
  for (const double weight : weights) {
    if (weight != largest) next = std::max(next, std::abs(weight));
  }
  // The others add up to a quarter of the cap at most, with either sign. So a total is above half
  // the cap exactly if it has a capped weight, and the remaining room absorbs rounding errors.
  const double cap = 4 * terms * next;
  constexpr double worthwhile = 100;
  if (cap > 0 && largest > worthwhile * cap) cap_ = cap;
}

int WeightCap::capped_cost(double factor) const {
  return static_cast<int>(std::min<double>(cap_ * factor / 2, std::numeric_limits<int>::max()));
}

ScaledWeights::ScaledWeights(std::span<const double> weights)
    : cap(weights, static_cast<double>(weights.size())) {
  Scaling scaling;
  double total = 0;
  for (const double weight : weights) {
    if (!cap.caps(weight)) scaling.add(weight);
    total += cap(weight);
  }
  fit = scaling.fit(total);
  costs.reserve(weights.size());
  for (const double weight : weights) costs.push_back(std::round(cap(weight) * fit.factor));
}

}  // namespace graft
