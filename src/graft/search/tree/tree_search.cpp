#include "graft/search/tree/tree_search.hpp"

#include <algorithm>

#include "graft/base/parallel.hpp"
#include "graft/search/settings.hpp"

namespace graft {

int choose_copy_distance(const Subproblem& root) {
  const int open_count = root.failed() ? 0 : root.domains().count_open();
  return std::max<int>(settings::min_copy_distance, open_count / settings::clones_per_path);
}

TreeSearch::TreeSearch(SubproblemPtr root, std::function<bool()> try_count_node,
                       const TreeOptions& options)
    : try_count_node_(std::move(try_count_node)), slack_(options.slack) {
  for (int thread = 0; thread < options.threads; ++thread) {
    workers_.push_back({Path(options.copy_distance, options.discrepancies, options.nogood_depth)});
  }
  workers_[0].node.subproblem = std::move(root);
}

bool TreeSearch::is_exhausted() const {
  return donated_.empty() && solutions_.empty() &&
         std::ranges::none_of(
             workers_, [](const Worker& worker) { return worker.node.subproblem != nullptr; });
}

bool TreeSearch::is_pruned() const {
  return std::ranges::any_of(workers_,
                             [](const Worker& worker) { return worker.path.is_pruned(); });
}

bool TreeSearch::has_skipped_values() const {
  return std::ranges::any_of(workers_, [&](const Worker& worker) {
    return worker.path.get_skipped_bound() <= cost_limit_;
  });
}

SubproblemPtr TreeSearch::next() {
  if (solutions_.empty() && !is_exhausted()) {
    paused_ = false;
    idle_worker_count_ = -length(donated_);
    std::atomic<bool> failed = false;
    run_in_parallel(length(workers_), [&](int thread) { run_worker(workers_[thread]); }, failed);
  }
  if (solutions_.empty()) return nullptr;
  SubproblemPtr oldest = std::move(solutions_.front());
  solutions_.erase(solutions_.begin());
  return oldest;
}

void TreeSearch::run_worker(Worker& worker) {
  // Wake the other threads on every exit, including an exception.
  const std::unique_ptr<TreeSearch, void (*)(TreeSearch*)> at_exit(
      this, [](TreeSearch* tree) { tree->pause(); });
  while (!paused_ && (worker.node.subproblem || wait_for_work(worker)) && try_count_node_()) {
    expand(worker);
    if (idle_worker_count_ > 0) donate_work(worker);
  }
}

void TreeSearch::expand(Worker& worker) {
  SubproblemPtr& node = worker.node.subproblem;
  node->limit_cost(cost_limit_);
  const Gecode::SpaceStatus status = node->status();
  if (status == Gecode::SS_BRANCH) return worker.path.descend(worker.node);
  if (status == Gecode::SS_FAILED) {
    failures_.fetch_add(1, std::memory_order_relaxed);
  } else {
    const std::scoped_lock lock(mutex_);
    const std::int64_t limit = std::int64_t{node->cost().val()} + slack_ - 1;
    limit_cost(static_cast<int>(std::min<std::int64_t>(cost_limit_, limit)));
    solutions_.push_back(std::move(node));
    paused_ = true;
  }
  node = nullptr;  // Frees its memory for the next node.
  worker.node = worker.path.backtrack(cost_limit_);
}

void TreeSearch::donate_work(Worker& worker) {
  OpenNode donation = worker.path.split_off();
  if (!donation.subproblem) return;
  const std::scoped_lock lock(mutex_);
  donated_.push_back(std::move(donation));
  --idle_worker_count_;
  changed_.notify_one();
}

bool TreeSearch::wait_for_work(Worker& worker) {
  std::unique_lock lock(mutex_);
  if (++idle_worker_count_ == length(workers_)) return false;
  changed_.wait(lock, [&] { return paused_ || !donated_.empty(); });
  if (paused_) return false;
  worker.node = std::move(donated_.back());
  donated_.pop_back();
  return true;
}

void TreeSearch::pause() {
  const std::scoped_lock lock(mutex_);
  paused_ = true;
  changed_.notify_all();
}

}  // namespace graft
