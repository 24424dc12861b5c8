#include "graft/evaluation/metrics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>

namespace graft {

double primal_gap(std::optional<double> objective, std::optional<double> best) {
  if (!objective || !best) return 1;
  const double difference = std::abs(*objective - *best);
  const double magnitude = std::max(std::abs(*objective), std::abs(*best));
  constexpr double tolerance = 1e-12;  // The same weights, added in another order.
  return difference <= tolerance * magnitude ? 0 : std::min(1.0, difference / magnitude);
}

double primal_gap(const Result& result, std::optional<double> best, double seconds) {
  if (result.status == Status::infeasible) return !best && seconds >= result.seconds ? 0 : 1;
  if (seconds >= result.seconds) return primal_gap(result.objective, best);
  const auto next =
      std::ranges::upper_bound(result.improvements, seconds, {}, &Improvement::seconds);
  return next == result.improvements.begin() ? 1 : primal_gap(next[-1].objective, best);
}

double primal_integral(const Result& result, std::optional<double> best, double horizon) {
  if (horizon <= 0) return primal_gap(result, best);
  double area = 0;
  double start = 0;
  const auto integrate_until = [&](double seconds) {
    const double end = std::clamp(seconds, start, horizon);
    area += primal_gap(result, best, start) * (end - start);
    start = end;
  };
  for (const Improvement& improvement : result.improvements) integrate_until(improvement.seconds);
  integrate_until(result.seconds);
  integrate_until(horizon);
  return area / horizon;
}

double speed_up(const Result& result, const Result& baseline, bool maximise, double horizon) {
  constexpr double min_seconds = 0.05;
  const double sign = maximise ? -1 : 1;
  const auto get_cost = [&](const Result& run) {
    return run.objective ? sign * *run.objective : INFINITY;
  };
  const double target = std::max(get_cost(result), get_cost(baseline));
  const auto get_time_to_target = [&](const Result& run) {
    for (const auto& [seconds, objective, subsolver] : run.improvements) {
      if (sign * objective <= target || primal_gap(objective, sign * target) == 0)
        return std::max(min_seconds, seconds);
    }
    return std::max(min_seconds, is_finished(run) ? run.seconds : horizon);
  };
  return get_time_to_target(baseline) / get_time_to_target(result);
}

PairedStatistics::PairedStatistics(std::span<const double> differences)
    : count(static_cast<int>(differences.size())) {
  for (const double difference : differences) {
    mean += difference / count;
    negative_count += difference < 0;
    positive_count += difference > 0;
  }
  if (count < 2) return;
  double squares = 0;
  for (const double difference : differences) squares += std::pow(difference - mean, 2);
  standard_error = std::sqrt(squares / (count - 1) / count);
  margin = standard_error * quantile(boost::math::students_t(count - 1), 0.975);
}

}  // namespace graft
