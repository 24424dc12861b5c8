// The comparison on held-out instances that ends `graft train`.

#include "graft/evaluation/summary.hpp"

#include <format>
#include <ranges>

#include "graft/base/text.hpp"
#include "graft/policies/shipped.hpp"
#include "graft/training/train.hpp"

namespace graft {
namespace {

constexpr int min_instance_count = 3;

bool is_gecode_brancher(const std::string& name) {
  return std::ranges::contains(gecode_brancher_names, name);
}

std::vector<Trial> run_held_out(const Problem& problem, const TrainingResult& trained,
                                const TrainOptions& options) {
  NamedBranchers branchers{{"trained", Branchers::named(problem, "learned", {trained.policy})}};
  const auto add_baseline = [&](std::string_view name) {
    branchers.emplace_back(name, Branchers::named(problem, name));
  };
  SolveOptions limits;
  limits.interrupt = options.interrupt;
  if (trained.is_whole_search) {
    add_baseline("rule");
    if (problem.has_own_search()) add_baseline(as_written_name);
    if (problem.takes_general_policy())
      branchers.emplace_back("general policy",
                             Branchers::named(problem, "learned", {get_general_policy()}));
    limits.time_limit = get_validation_time_limit(options);
    limits.seed = options.seed;
    return compare(trained.held_out, branchers, limits,
                   {.thread_count = options.threads,
                    .max_seed_count = 10,
                    .min_round_count = 1,
                    .budget_seconds = 60 * options.minutes * summary_time_share});
  }
  for (const std::string_view name : gecode_brancher_names) add_baseline(name);
  add_baseline("rule");
  if (problem.has_own_search()) add_baseline(own_brancher_name);
  for (auto& [name, brancher] : branchers) brancher.start = branchers[0].second.start;
  const double budget = std::max(1.0, trained.seconds / 10);
  limits.search = options.objective == Objective::quality ? Search::dive : Search::bab;
  limits.time_limit = std::max(0.2, budget / 20);
  limits.reductions = options.reductions;
  limits.brancher_only = true;
  // compare() reserves half the worst case for a round, but these runs seldom reach their limit.
  const double reserve = limits.time_limit * length(branchers) / 2;
  return compare(trained.held_out, branchers, limits,
                 {.min_round_count = 5, .budget_seconds = budget + reserve});
}

}  // namespace

std::string summarise_training(const Problem& problem, const TrainingResult& trained,
                               const TrainOptions& options) {
  const std::string too_few = std::format(
      "too few to tell whether the policy is better: that takes {} held-out instances, and so a "
      "directory of at least {} files, and enough --minutes to run them",
      min_instance_count, (5 * min_instance_count) - 1);
  if (trained.held_out.empty()) return "No instance could be held out. They are " + too_few + ".";
  std::vector<Trial> trials = run_held_out(problem, trained, options);
  if (options.interrupt.stop_requested()) return "the comparison was interrupted";

  const Evaluator all(trials);
  const bool has_objective = trained.held_out[0].instance->facts.has_objective;
  Measure measure =
      !has_objective || all.is_mostly_finished() ? Measure::log_time : Measure::primal_integral;
  if (!trained.is_whole_search && options.objective == Objective::quality)
    measure = has_objective ? Measure::gap : BrancherRanking(all).measure;
  const std::string best_gecode = std::ranges::min(all.get_branchers(), {}, [&](const auto& name) {
    return is_gecode_brancher(name) ? all.get_mean(name, measure) : INFINITY;
  });
  std::erase_if(trials, [&](const Trial& trial) {
    return is_gecode_brancher(trial.brancher) && trial.brancher != best_gecode;
  });

  const Evaluator evaluator(trials);
  std::vector<std::string> relations;
  for (const std::string& baseline : evaluator.get_branchers() | std::views::drop(1)) {
    const PairedStatistics lead = evaluator.compare(baseline, "trained", measure);
    const char* relation = std::abs(lead.mean) <= lead.margin ? "not clearly different from"
                           : lead.mean > 0                    ? "better than"
                                                              : "WORSE than";
    relations.push_back(is_gecode_brancher(baseline)
                            ? std::format("{} Gecode's best brancher ({})", relation, baseline)
                            : std::format("{} {}", relation, baseline));
  }
  const int instance_count = length(evaluator.get_paired_instances());
  return std::format("\n{}\n{}\nOn {} held-out instances, the measure is the {}. {}.",
                     make_summary_table(evaluator).to_text(),
                     make_paired_table(evaluator, "trained", measure).to_text(), instance_count,
                     to_string(measure),
                     instance_count < min_instance_count
                         ? "They are " + too_few
                         : "The policy is " + join(relations, ", "));
}

}  // namespace graft
