#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace graft {

/// Computes the factor that converts weights to Gecode's integers. The conversion is exact if the
/// weights are decimals whose total fits, and otherwise as fine as the total allows.
///
///     Scaling scaling;
///     for (const double weight : weights) scaling.add(weight);
///     const auto [factor, exact] = scaling.fit(largest_total);
class Scaling {
 public:
  /// The largest cost that a model may have; Gecode's limit less room for rounding.
  static constexpr int max_cost = 2'000'000'000;

  struct Fit {
    double factor = 1;
    bool exact = true;
  };

  void add(double weight);
  /// Whether the weights so far are decimals. Once they are not, further ones change nothing.
  bool decimal() const { return decimal_; }
  /// `total` is the largest magnitude that an objective can have. Throws InputError if not finite.
  Fit fit(double total) const;

 private:
  double power_ = 1;          ///< The power of ten that makes the weights so far whole,
  std::int64_t divisor_ = 0;  ///< and their greatest common divisor then.
  double largest_ = 0;
  bool decimal_ = true;
};

/// Inputs encode "forbidden" as a huge weight such as 1e30, which would round all others to zero.
/// Any weight above the sum of the others orders solutions equally, so it is capped.
class WeightCap {
 public:
  WeightCap() = default;
  /// Finds the cap, if one is needed, for solutions that add up `terms` of the weights at most.
  WeightCap(std::span<const double> weights, double terms);

  /// Whether this weight is lowered.
  bool caps(double weight) const { return weight > cap_; }
  double operator()(double weight) const { return std::min(weight, cap_); }
  /// Facts::capped_cost, where weights are multiplied by `factor`.
  int capped_cost(double factor) const;

 private:
  double cap_ = std::numeric_limits<double>::infinity();
};

/// Weights as Gecode's integers, for a cost that is the total of some of them.
struct ScaledWeights {
  /// No weight may be negative.
  explicit ScaledWeights(std::span<const double> weights);

  std::vector<double> costs;  ///< A whole number for each weight.
  Scaling::Fit fit;
  WeightCap cap;
  /// The weight that the cost at `index` represents.
  double rounded(std::span<const double> weights, int index) const {
    return cap.caps(weights[index]) ? weights[index] : costs[index] / fit.factor;
  }
};

}  // namespace graft
