#include "graft/search/solve.hpp"

#include <condition_variable>
#include <thread>

#include "graft/base/parallel.hpp"
#include "graft/search/decomposition.hpp"
#include "graft/search/scheduler.hpp"
#include "graft/search/settings.hpp"

namespace graft {

// Each function is defined in its technique's source file. Scheduling ties go to the earlier one.
void register_subsolvers(SearchWorker& worker) {
#define GRAFT_REGISTER(function) \
  void function(SearchWorker&);  \
  function(worker)

  GRAFT_REGISTER(add_search_as_written);
  GRAFT_REGISTER(add_restart_search);
  GRAFT_REGISTER(add_warm_start);
  GRAFT_REGISTER(add_value_guided_search);
  GRAFT_REGISTER(add_first_dive);
  GRAFT_REGISTER(add_instance_search);
  GRAFT_REGISTER(add_branching_portfolio);
  GRAFT_REGISTER(add_problem_local_search);
  GRAFT_REGISTER(add_table_local_search);
  GRAFT_REGISTER(add_problem_lns);
  GRAFT_REGISTER(add_adaptive_lns);
#undef GRAFT_REGISTER
}

namespace {

void run_workers(SearchContext& context, const Branchers& branchers, Search search) {
  const bool general = context.get_instance().facts.uses_general_search &&
                       (search == Search::automatic || search == Search::lns);
  SharedObjects shared;
  std::atomic<bool> failed = false;
  const auto run_worker = [&](int index) {
    SubproblemPtr root;
    std::optional<ModelAnalysis> analysis;
    if (general) {
      const SubsolverScope scope(context, "model analysis");
      ModelOptions options = context.make_model_options(Reductions::off);
      options.cost_limit = std::nullopt;  // LNS may accept solutions worse than the incumbent.
      root = context.build_root(options);
      if (root->status() == Gecode::SS_FAILED) return context.set_proved();
      context.update_bound(*root);
      analysis.emplace(*root);
    }
    SearchWorker worker{context, branchers, shared, search, index, general ? &*analysis : nullptr};
    register_subsolvers(worker);
    SubsolverScheduler(worker).run(failed);
  };
  run_in_parallel(general ? context.get_options().threads : 1, run_worker, failed);
}

void search_instance(SearchContext& context, const Branchers& branchers) {
  const Search search = branchers.search.value_or(context.get_options().search);
  // A dive and the baselines measure a brancher on the unmodified model.
  const bool decomposes =
      search != Search::dive && search != Search::restarts && search != Search::as_written;
  const auto search_one = [&](SearchContext& one) { run_workers(one, branchers, search); };
  if (!decomposes || !solve_components(context, branchers.proof, search_one)) search_one(context);
}

/// Calls `overdue` if the context has been at a limit for a whole polling interval, unless the
/// returned thread is destroyed first.
std::jthread start_watchdog(const SearchContext& context, std::function<void()> overdue) {
  return std::jthread([&context, overdue = std::move(overdue)](const std::stop_token& finished) {
    std::mutex mutex;
    std::condition_variable_any timer;
    std::unique_lock lock(mutex);
    const double limit = context.get_options().time_limit;
    const std::chrono::duration<double> interval(
        std::clamp(limit > 0 ? settings::step_fraction * limit : INFINITY,
                   settings::min_slice_seconds, settings::progress_seconds));
    for (bool at_limit = false;; at_limit = context.is_at_limit()) {
      if (timer.wait_for(lock, finished, interval, [&] { return finished.stop_requested(); }))
        return;
      if (at_limit) return overdue();
    }
  });
}

}  // namespace

Result solve(const SolvableInstance& instance, const Branchers& branchers,
             const SolveOptions& options) {
  const std::int64_t initial_calls = branchers.use->calls;
  const double initial_seconds = branchers.use->seconds;
  SearchContext context(instance, options);
  const auto get_result = [&] {
    Result result = context.get_result();
    result.network_calls = branchers.use->calls - initial_calls;
    result.network_seconds = branchers.use->seconds - initial_seconds;
    return result;
  };
  if (options.search != Search::dive) context.submit_quick_solution();
  std::jthread watchdog;
  if (options.overdue) watchdog = start_watchdog(context, [&] { options.overdue(get_result()); });
  do {
    try {
      search_instance(context, branchers);
    } catch (const Timeout&) {  // NOLINT(bugprone-empty-catch): the context has the incumbent.
    }
  } while (context.rescale());
  return get_result();
}

}  // namespace graft
