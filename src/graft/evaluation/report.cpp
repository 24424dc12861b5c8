#include "graft/evaluation/report.hpp"

#include <algorithm>
#include <format>

#include "graft/evaluation/summary.hpp"
#include "graft/report/page.hpp"

namespace graft {
namespace {

/// For each brancher, the mean of value(trial, seconds) at times on a logarithmic scale.
std::vector<Chart::Series> sample_over_time(
    const Evaluator& evaluator, double min_value,
    const std::function<double(const Trial&, double)>& value) {
  constexpr int step_count = 120;
  double first = INFINITY;
  double last = 1e-5;
  for (const Trial& trial : evaluator.get_trials()) {
    const std::vector<Improvement>& improvements = trial.result.improvements;
    first = std::min(first, improvements.empty() ? trial.result.seconds : improvements[0].seconds);
    last = std::max(last, trial.result.seconds);
  }
  first = std::max(1e-6, std::min(first, last / 2));
  std::vector<Chart::Series> series;
  for (const std::string& brancher : evaluator.get_branchers()) {
    series.push_back({brancher, "steps"});
    for (int step = 0; step <= step_count; ++step) {
      const double seconds = last * std::pow(first / last, 1 - (1.0 * step / step_count));
      const PairedStatistics values(evaluator.get_scores(
          brancher, [&](const Trial& trial) { return value(trial, seconds); }));
      series.back().points.push_back({seconds, std::max(min_value, values.mean)});
    }
  }
  return series;
}

Chart make_scatter_chart(const Evaluator& evaluator, const std::string& leader, Measure measure) {
  const bool by_time = measure == Measure::log_time;
  const std::string unit = by_time ? ", seconds" : std::format(", {} in %", to_string(measure));
  Chart chart{"Instance by instance",
              std::format("Below the diagonal, {} loses.{}", leader,
                          by_time ? " A cross is a time-out of either." : ""),
              {leader + unit, by_time},
              {"the others" + unit, by_time}};
  const auto to_axis = [&](double score) { return by_time ? std::exp(score) : 100 * score; };
  const auto is_limited = [](const Trial& trial) { return trial.result.limited; };
  const std::vector<double> leader_scores = evaluator.get_scores(leader, measure);
  const std::vector<double> leader_timeouts = evaluator.get_scores(leader, is_limited);
  for (const std::string& brancher : evaluator.get_branchers()) {
    const std::vector<double> scores = evaluator.get_scores(brancher, measure);
    const std::vector<double> timeouts = evaluator.get_scores(brancher, is_limited);
    chart.series.push_back({brancher, "dots"});
    for (int i = 0; brancher != leader && i < length(scores); ++i) {
      chart.series.back().points.push_back({to_axis(leader_scores[i]), to_axis(scores[i]),
                                            evaluator.get_paired_instances()[i],
                                            by_time && leader_timeouts[i] + timeouts[i] > 0});
    }
  }
  const auto [low, high] = std::ranges::minmax(leader_scores);
  chart.series.push_back(
      {"level", "guide", {{to_axis(low), to_axis(low)}, {to_axis(high), to_axis(high)}}});
  return chart;
}

Chart make_time_chart(const Evaluator& evaluator) {
  Chart chart{"Where the time goes",
              "Means over all runs. The network's time includes building the residual graph.",
              {"seconds"},
              {},
              {{"propagation and search", "bars"}, {"network", "bars"}}};
  for (const std::string& brancher : evaluator.get_branchers()) {
    const auto get_mean = [&](double Result::* field) {
      const auto get_field = [&](const Trial& trial) { return trial.result.*field; };
      return PairedStatistics(evaluator.get_scores(brancher, get_field)).mean;
    };
    const double network_seconds = get_mean(&Result::network_seconds);
    chart.series[0].points.push_back({0, get_mean(&Result::seconds) - network_seconds, brancher});
    chart.series[1].points.push_back({0, network_seconds, brancher});
  }
  return chart;
}

void add_trial_table(const Evaluator& evaluator, Page& page) {
  Grid table{{"instance", "brancher", "seed", "status", "time-out", "objective", "best known",
              "gap, %", "seconds", "nodes", "network, s"}};
  std::vector<bool> shaded;
  for (const Trial& trial : evaluator.get_trials()) {
    const Result& result = trial.result;
    const double gap = evaluator.get_score(trial, Measure::gap);
    table.rows.push_back(
        {trial.instance, trial.brancher, std::to_string(trial.seed),
         std::string(to_string(result.status)), result.limited ? "yes" : "no",
         format_objective(result.objective), format_objective(evaluator.get_reference(trial).best),
         std::format("{:.3f}", 100 * gap), std::format("{:.4f}", result.seconds),
         std::to_string(result.nodes), std::format("{:.4f}", result.network_seconds)});
    shaded.push_back(result.limited || gap > 0);
  }
  page.add_table(table, shaded);
}

}  // namespace

std::string render_comparison_report(const Evaluator& evaluator, std::string_view settings) {
  Page page("Branchers compared");
  page.add_conclusion(describe_winner(evaluator));
  page.add_paragraph(std::format("{} runs of {}", evaluator.get_trials().size(), settings));
  if (evaluator.get_trials().empty()) return page.to_html();

  const auto get_gap_percent = [&](const Trial& trial, double seconds) {
    return 100 * primal_gap(trial.result, evaluator.get_reference(trial).best, seconds);
  };
  const auto get_proved_percent = [](const Trial& trial, double seconds) {
    return is_finished(trial.result) && trial.result.seconds <= seconds ? 100 : 0;
  };
  page.add_chart({"Gap over time",
                  "The mean distance from the best known value. A run without a solution counts "
                  "as 100%, and a gap of zero is drawn at 0.001%.",
                  {"seconds", true},
                  {"mean gap, %", true},
                  sample_over_time(evaluator, 1e-3, get_gap_percent)});
  page.add_chart({"Proofs over time",
                  "The runs that have ended with a proof by then. Time-outs never count.",
                  {"seconds", true},
                  {"runs proved, %"},
                  sample_over_time(evaluator, 0, get_proved_percent)});
  const auto [branchers, measure] = BrancherRanking(evaluator);
  const bool is_paired = !evaluator.get_paired_instances().empty();
  if (is_paired) page.add_chart(make_scatter_chart(evaluator, branchers[0], measure));
  page.add_chart(make_time_chart(evaluator));
  if (is_paired) {
    page.add_heading("Against the leader");
    page.add_paragraph(
        "Student's t intervals over instances, with each instance's seeds averaged.");
    page.add_table(make_paired_table(evaluator, branchers[0], measure));
  }
  page.add_heading("Each brancher");
  page.add_paragraph(
      "Nodes and seconds are geometric means. A loss is a run that ends short of the best known "
      "value.");
  page.add_table(make_summary_table(evaluator));
  page.add_heading("Each run");
  page.add_paragraph("Time-outs and losses are shaded. Click a title to sort.");
  add_trial_table(evaluator, page);
  return page.to_html();
}

}  // namespace graft
