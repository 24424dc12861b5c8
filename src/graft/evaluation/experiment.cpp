#include "graft/evaluation/experiment.hpp"

#include <map>
#include <ranges>

#include "graft/base/parallel.hpp"
#include "graft/base/stopwatch.hpp"

namespace graft {

std::vector<Trial> compare(const NamedInstances& instances, const NamedBranchers& branchers,
                           const SolveOptions& options, const PairedExperiment& experiment) {
  const Stopwatch stopwatch;
  const double last_start =
      experiment.budget_seconds - (options.time_limit * length(branchers) / 2);
  const auto should_start = [&](int round) {
    return round < experiment.max_seed_count * length(instances) &&
           !options.interrupt.stop_requested() &&
           (round < experiment.min_round_count || stopwatch.seconds() < last_start);
  };
  std::mutex mutex;
  std::map<int, std::vector<Trial>> rounds;
  run_jobs(experiment.thread_count, should_start, [&](int round) {
    const auto& [label, instance] = instances[round % length(instances)];
    SolveOptions seeded = options;
    seeded.seed += round / length(instances);
    std::vector<Trial> trials;
    for (const auto& [name, brancher] : branchers) {
      trials.push_back({label, name, instance->facts.scale < 0,
                        compact_result(solve(*instance, brancher, seeded)), seeded.seed});
    }
    const std::scoped_lock lock(mutex);
    if (!options.interrupt.stop_requested()) rounds[round] = std::move(trials);
  });
  return rounds | std::views::values | std::views::join | std::ranges::to<std::vector>();
}

Result compact_result(Result result) {
  result.solution = Solution();
  result.space = nullptr;
  std::vector<Improvement> kept;
  for (const Improvement& improvement : result.improvements) {
    if (kept.size() > 2 && improvement.seconds < 1.05 * kept.end()[-2].seconds) kept.pop_back();
    kept.push_back(improvement);
  }
  result.improvements = std::move(kept);
  return result;
}

}  // namespace graft
