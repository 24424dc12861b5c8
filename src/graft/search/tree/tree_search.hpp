#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>

#include "graft/search/tree/path.hpp"

namespace graft {

struct TreeOptions {
  int threads = 1;
  int copy_distance = 1;  ///< As in Gecode: the nodes between clones on a path.
  int slack = 0;          ///< See Facts::slack.
  DiscrepancyLimit discrepancies = {};
  int nogood_depth = 0;  ///< The longest no-good of Path::post_nogoods().
};

/// A copy distance that bounds the clones on a path through all open variables of `root`.
int choose_copy_distance(const Subproblem& root);

/// The branch-and-bound engine of proofs, repairs and training. It can be paused and resumed, and
/// its cost limit can be lowered at any time.
///
/// A busy thread donates its oldest alternative to an idle one. Gecode's threads steal under a lock
/// that the busy thread rarely releases, and stay idle for most of an unbalanced tree.
class TreeSearch {
 public:
  /// `root` must have its branchers. Each thread calls `try_count_node` before each node, and the
  /// search pauses when it returns false.
  TreeSearch(SubproblemPtr root, std::function<bool()> try_count_node,
             const TreeOptions& options = {});

  /// The next better solution; null when paused or exhausted.
  SubproblemPtr next();
  void limit_cost(int limit) {
    int current = cost_limit_;
    while (limit < current && !cost_limit_.compare_exchange_weak(current, limit)) {
    }
  }
  int cost_limit() const { return cost_limit_; }

  bool is_exhausted() const;
  /// Whether the discrepancy limit has cut off a node.
  bool is_pruned() const;
  /// Whether a Gecode::assign() brancher may have skipped a solution within the cost limit.
  bool has_skipped_values() const;
  /// The first thread's path.
  const Path& get_path() const { return workers_[0].path; }
  std::int64_t get_failure_count() const { return failures_; }

 private:
  struct Worker {
    Path path;
    OpenNode node = {};  ///< The next one to propagate. Without it the path is empty too.
  };

  void run_worker(Worker& worker);
  void expand(Worker& worker);
  void donate_work(Worker& worker);
  /// Returns false if the search pauses instead.
  bool wait_for_work(Worker& worker);
  void pause();

  std::function<bool()> try_count_node_;
  int slack_;
  std::vector<Worker> workers_;
  std::atomic<int> cost_limit_ = Gecode::Int::Limits::max;
  std::atomic<std::int64_t> failures_ = 0;
  std::atomic<bool> paused_ = false;
  std::atomic<int> idle_worker_count_ = 0;  ///< Less the nodes in `donated_`.

  std::mutex mutex_;  // Guards the members below, and writes to the two above.
  std::condition_variable changed_;
  std::vector<OpenNode> donated_;
  std::vector<SubproblemPtr> solutions_;
};

}  // namespace graft
