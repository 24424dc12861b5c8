// One dive through the whole instance, which gives the root bound and the brancher's first
// solution.

#include "graft/search/settings.hpp"
#include "graft/search/subsolver.hpp"
#include "graft/search/tree/dive.hpp"

namespace graft {
namespace {

/// With `may_abort`, it returns early if its progress so far predicts that it misses `deadline`.
SubproblemPtr dive_until(SearchContext& context, SubproblemPtr node, const Branching& branching,
                         double deadline, bool may_abort) {
  const double start = context.get_work();
  const double initially_open = node->domains().count_open();
  for (int check = 1; check <= settings::dive_progress_checks && !context.should_stop(); ++check) {
    const double until = std::lerp(start, deadline, 1.0 * check / settings::dive_progress_checks);
    node = dive(std::move(node), branching, [&] { return context.try_count_node(until); });
    const double now = context.get_work();
    if (node->status() == Gecode::SS_SOLVED || now < until) break;
    const double open = node->domains().count_open();
    const double remaining =
        (now - start) * open / std::max(1.0, initially_open - open) / settings::dive_speedup;
    if (may_abort && !node->failed() && now + remaining > deadline) break;
  }
  return node;
}

/// If `timed`, a dive that would leave too little time for LNS is aborted or, without an incumbent,
/// finished in input order.
void run_first_dive(SearchContext& context, const Branching& branching, bool timed) try {
  const bool has_solution = context.has_solution();
  const auto get_deadline = [&, start = context.get_work()](double fraction) {
    return timed ? std::lerp(start, context.get_work_limit(), fraction) : INFINITY;
  };
  double deadline = get_deadline(settings::startup_fraction);
  ModelOptions options = context.make_model_options(Reductions::all);
  options.cost_limit = std::nullopt;  // A dive cannot backtrack, so a limit could only fail it.
  options.check_clock = [&] {
    if (context.should_stop() || (has_solution && context.get_work() > deadline)) throw Timeout();
  };
  SubproblemPtr node = context.build_root(options);
  deadline = get_deadline(settings::presolve_fraction);
  branching.post(*node, context.get_options().seed);
  node->status();
  context.update_bound(*node);
  const auto try_count_node = [&] { return context.try_count_node(); };
  node = timed ? dive_until(context, std::move(node), branching, deadline, has_solution)
               : dive(std::move(node), branching, try_count_node);
  if (!has_solution && node->status() != Gecode::SS_SOLVED && context.get_work() >= deadline &&
      !context.should_stop()) {
    const Branching input_order("input-order");
    input_order.post(*node, 0);
    node = dive(std::move(node), input_order, try_count_node);
  }
  if (node->status() == Gecode::SS_BRANCH) context.set_model_too_slow();
  context.add_failures(node->failed());
  if (node->status() == Gecode::SS_SOLVED) context.submit(std::move(node));
} catch (const Timeout&) {
  context.set_model_too_slow();
}

}  // namespace

void add_first_dive(SearchWorker& worker) {
  const Search search = worker.search;
  if (worker.analysis != nullptr || search == Search::restarts || search == Search::as_written)
    return;
  worker.add_exclusive("first dive", [&worker, search] {
    const Branchers& all = worker.branchers;
    const bool improves = search == Search::automatic || search == Search::lns;
    run_first_dive(worker.context, search == Search::bab && all.start ? *all.start : all.quality,
                   improves && worker.context.is_time_limited());
  });
}

}  // namespace graft
