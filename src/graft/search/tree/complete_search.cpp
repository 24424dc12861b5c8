#include "graft/search/tree/complete_search.hpp"

#include "graft/base/parallel.hpp"
#include "graft/search/settings.hpp"

namespace graft {

CompleteSearch::CompleteSearch(SearchContext& context, SubproblemPtr root, const Options& options)
    : context_(context),
      root_(std::move(root)),
      options_(options),
      cutoff_(options.restarts ? settings::initial_cutoff : INFINITY),
      can_prove_(is_exhaustive(*root_)) {
  root_->status();
  context_.update_bound(*root_);
  if (options_.copy_distance == 0) options_.copy_distance = choose_copy_distance(*root_);
  start_tree();
}

bool CompleteSearch::is_out_of_budget() const {
  return options_.first_solution_nodes > 0 &&
         (context_.has_solution() ||
          context_.get_node_count() - first_node_ >= options_.first_solution_nodes);
}

void CompleteSearch::start_tree() {
  const auto try_count_node = [this] {
    if (const std::optional<int> limit = context_.get_cost_limit()) tree_->limit_cost(*limit);
    return !is_cut_off() && !is_out_of_budget() && context_.try_count_node(deadline_);
  };
  tree_ = std::make_unique<TreeSearch>(
      options_.restarts ? root_->clone() : std::move(root_), try_count_node,
      TreeOptions{options_.threads, options_.copy_distance, context_.get_instance().facts.slack,
                  options_.discrepancies, options_.restarts ? settings::nogood_depth : 0});
  tree_work_ = 0;
}

void CompleteSearch::restart() {
  can_prove_ = can_prove_ && !tree_->has_skipped_values();
  tree_->get_path().post_nogoods(root_->space());
  if (const std::optional<int> limit = context_.get_cost_limit()) root_->limit_cost(*limit);
  root_->status();
  if (can_prove_) context_.update_bound(*root_);
  cutoff_ *= settings::cutoff_growth;
  start_tree();
}

void CompleteSearch::run(double deadline) {
  deadline_ = deadline;
  do {
    const double start = context_.get_work();
    const std::int64_t previous_failures = tree_->get_failure_count();
    while (SubproblemPtr solved = tree_->next()) context_.submit(std::move(solved));
    context_.add_failures(tree_->get_failure_count() - previous_failures);
    failure_count_ += tree_->get_failure_count() - previous_failures;
    tree_work_ += context_.get_work() - start;
    if (is_finished()) {
      if (can_prove_ && !tree_->is_pruned() && !tree_->has_skipped_values()) context_.set_proved();
      return;
    }
    if (options_.restarts ? is_cut_off() : failure_count_ > settings::first_dive_failures) {
      constexpr double smoothing = 0.3;
      const double estimate = std::log2(tree_work_ + 1e-9) +
                              tree_->get_path().count_early_open_choices() +
                              (options_.restarts ? settings::log_restart_bias : 0);
      log_work_ = log_work_ < INFINITY ? std::lerp(log_work_, estimate, smoothing) : estimate;
    }
    if (is_cut_off()) restart();
  } while (context_.get_work() < deadline && !is_out_of_budget() && !context_.should_stop());
}

/// Search::restarts: an independent search with restarts on each thread.
void add_restart_search(SearchWorker& worker) {
  if (worker.search != Search::restarts) return;
  worker.add_exclusive(
      "restarts", [&context = worker.context, &branching = worker.branchers.proof] {
        std::atomic<bool> failed = false;
        const auto run_thread = [&](int thread) {
          SubproblemPtr root = context.build_root(context.make_model_options(Reductions::off));
          branching.post(*root, context.get_options().seed + thread);
          CompleteSearch search(context, std::move(root), {.restarts = true});
          while (!search.is_finished() && !failed && !context.should_stop())
            search.run(context.get_work() + context.convert_to_work(settings::max_slice_seconds));
        };
        run_in_parallel(context.get_options().threads, run_thread, failed);
      });
}

}  // namespace graft
