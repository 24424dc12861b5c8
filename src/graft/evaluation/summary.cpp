#include "graft/evaluation/summary.hpp"

#include <algorithm>
#include <format>

namespace graft {
namespace {

std::string format_mean(const Evaluator& evaluator, const std::string& brancher, Measure measure) {
  const double mean = evaluator.get_mean(brancher, measure);
  if (measure == Measure::log_time) return std::format("{:.4g}", std::exp(mean));
  if (measure == Measure::log_nodes) return std::format("{:.0f}", std::exp(mean));
  return std::format("{:.{}f}%", 100 * mean, measure == Measure::gap ? 3 : 2);
}

/// A ratio for times, and percentage points for gaps.
std::string format_difference(double difference, Measure measure) {
  return measure == Measure::log_time ? std::format("{:.2f}", std::exp(difference))
                                      : std::format("{:.3g}", 100 * difference);
}

std::string format_interval(const PairedStatistics& statistics, Measure measure) {
  if (statistics.count < 2) return "-";
  return format_difference(statistics.mean - statistics.margin, measure) + " to " +
         format_difference(statistics.mean + statistics.margin, measure);
}

std::vector<std::string> make_summary_row(const Evaluator& evaluator, const std::string& brancher) {
  int run_count = 0;
  int solved_count = 0;
  int proved_count = 0;
  int timeout_count = 0;
  int loss_count = 0;
  double objective_sum = 0;
  double ratio_sum = 0;
  double seconds = 0;
  double network_seconds = 0;
  for (const Trial& trial : evaluator.get_trials()) {
    if (trial.brancher != brancher) continue;
    const Result& result = trial.result;
    const std::optional<double> best = evaluator.get_reference(trial).best;
    ++run_count;
    proved_count += is_finished(result);
    timeout_count += result.limited;
    loss_count += best && primal_gap(result, best) > 0;
    seconds += result.seconds;
    network_seconds += result.network_seconds;
    if (!result.objective) continue;
    ++solved_count;
    objective_sum += *result.objective;
    const double magnitude = std::min(std::abs(*result.objective), std::abs(*best));
    ratio_sum += 1 + (std::abs(*result.objective - *best) / (magnitude > 0 ? magnitude : 1));
  }
  const std::string& first = evaluator.get_branchers().front();
  const std::optional<double> speed_up = evaluator.get_speed_up(brancher, first);
  return {brancher,
          solved_count > 0 ? std::format("{:.7g}", objective_sum / solved_count) : "-",
          solved_count > 0 ? std::format("{:.4f}", ratio_sum / solved_count) : "-",
          std::to_string(loss_count),
          std::format("{}/{}", solved_count, run_count),
          std::to_string(proved_count),
          std::to_string(timeout_count),
          format_mean(evaluator, brancher, Measure::log_nodes),
          format_mean(evaluator, brancher, Measure::log_time),
          std::format("{:.2f}x", std::exp(evaluator.get_mean(brancher, Measure::log_time) -
                                          evaluator.get_mean(first, Measure::log_time))),
          std::format("{:.0f}%", seconds > 0 ? 100 * network_seconds / seconds : 0),
          format_mean(evaluator, brancher, Measure::primal_integral),
          format_mean(evaluator, brancher, Measure::gap),
          speed_up ? std::format("{:.2f}x", *speed_up) : "-"};
}

std::string describe_exceptions(const Evaluator& evaluator, const std::string& leader) {
  std::string text;
  for (const Measure measure : {Measure::gap, Measure::primal_integral, Measure::log_time}) {
    const std::string best = std::ranges::min(evaluator.get_branchers(), {}, [&](const auto& name) {
      return evaluator.get_mean(name, measure);
    });
    const std::string best_mean = format_mean(evaluator, best, measure);
    const std::string leader_mean = format_mean(evaluator, leader, measure);
    if (best_mean == leader_mean) continue;
    text += std::format(" By {}, {} is ahead: {} against {}.", to_string(measure), best, best_mean,
                        leader_mean);
  }
  return text;
}

}  // namespace

const char* to_string(Measure measure) {
  return std::array{"gap", "gap over time", "time to finish", "nodes"}.at(
      std::to_underlying(measure));
}

std::string format_objective(const std::optional<double>& value) {
  return value ? std::format("{:.15g}", *value + 0.0) : "-";
}

Grid make_summary_table(const Evaluator& evaluator) {
  Grid table{{"brancher", "objective", "ratio", "losses", "solved", "proved", "time-outs", "nodes",
              "seconds", "time", "network", "gap-over-time", "gap", "speed-up"}};
  for (const std::string& brancher : evaluator.get_branchers())
    table.rows.push_back(make_summary_row(evaluator, brancher));
  return table;
}

Grid make_paired_table(const Evaluator& evaluator, const std::string& reference, Measure measure) {
  const std::string difference =
      measure == Measure::log_time
          ? "time over " + reference
          : std::format("{} minus {}, points", to_string(measure), reference);
  Grid table{{"brancher", difference, "95% interval", "wins", "losses"}};
  for (const std::string& brancher : evaluator.get_branchers()) {
    if (brancher == reference) continue;
    const PairedStatistics statistics = evaluator.compare(brancher, reference, measure);
    table.rows.push_back({brancher, format_difference(statistics.mean, measure),
                          format_interval(statistics, measure),
                          std::to_string(statistics.negative_count),
                          std::to_string(statistics.positive_count)});
  }
  return table;
}

BrancherRanking::BrancherRanking(const Evaluator& evaluator)
    : branchers(evaluator.get_branchers()) {
  using enum Measure;
  // Without timeouts, different objectives come from dives, which prove only by luck.
  std::array measures{gap, log_time, primal_integral};
  if (std::ranges::any_of(evaluator.get_trials(), &Result::limited, &Trial::result)) {
    measures = evaluator.is_mostly_finished() ? std::array{log_time, gap, primal_integral}
                                              : std::array{gap, primal_integral, log_time};
  }
  std::map<std::string, std::vector<double>> means;
  for (const std::string& brancher : branchers) {
    for (const Measure each : measures)
      means[brancher].push_back(evaluator.get_mean(brancher, each));
  }
  std::ranges::stable_sort(branchers, {}, [&](const auto& name) { return means.at(name); });
  if (branchers.size() < 2) return;
  const auto decisive = std::ranges::find_if(measures, [&](Measure each) {
    return evaluator.get_scores(branchers[0], each) != evaluator.get_scores(branchers[1], each);
  });
  if (decisive != measures.end()) measure = *decisive;
}

std::string describe_winner(const Evaluator& evaluator) {
  if (std::ranges::none_of(evaluator.get_trials(), [](const Trial& trial) {
        return trial.result.objective || is_finished(trial.result);
      })) {
    return "No winner: nothing was solved, as no run found a solution or a proof.";
  }
  if (evaluator.get_paired_instances().empty())
    return "No winner: no instance was run by every brancher.";
  const auto [branchers, measure] = BrancherRanking(evaluator);
  if (branchers.size() < 2) return "No winner: only one brancher ran.";
  const std::string& leader = branchers[0];
  const std::string& second = branchers[1];
  const PairedStatistics lead = evaluator.compare(second, leader, measure);
  if (lead.negative_count + lead.positive_count == 0)
    return std::format("No winner: {} and {} are level on every instance.", leader, second);
  std::string text = lead.mean > lead.margin ? leader + " wins: it" : "No clear winner: " + leader;
  text += std::format(
      " is {} {} {}, the next best, by {}: {} against {}", format_difference(lead.mean, measure),
      measure == Measure::log_time ? "times as fast as" : "percentage points ahead of", second,
      to_string(measure), format_mean(evaluator, leader, measure),
      format_mean(evaluator, second, measure));
  text +=
      lead.count < 2
          ? ". One instance gives no confidence interval."
          : std::format(" (95% confidence interval {}, paired over {} instances). It loses on {}.",
                        format_interval(lead, measure), lead.count, lead.negative_count);
  return text + describe_exceptions(evaluator, leader);
}

}  // namespace graft
