#pragma once

#include "graft/search/subsolver.hpp"
#include "graft/search/tree/tree_search.hpp"

namespace graft {

/// Branch and bound on a root of the whole instance, under the context's current cost limit. It is
/// the only one of graft's searches that proves by exhaustion, and only if neither the model nor
/// the tree omits a solution.
class CompleteSearch : public Subsolver {
 public:
  struct Options {
    bool restarts = false;  ///< Geometric restarts with no-goods.
    int threads = 1;
    int copy_distance = 0;  ///< 0 selects choose_copy_distance().
    DiscrepancyLimit discrepancies = {};
    /// If not 0, it stops at the first solution or after this many nodes.
    std::int64_t first_solution_nodes = 0;
  };

  /// `root` must have its branchers.
  CompleteSearch(SearchContext& context, SubproblemPtr root, const Options& options);

  void run(double deadline) override;
  bool is_finished() const override { return tree_->is_exhausted(); }
  std::int64_t get_failure_count() const override { return failure_count_; }
  double estimate_log_work() const override { return log_work_; }

  const TreeSearch& get_tree() const { return *tree_; }
  /// The work since the last restart.
  double get_tree_work() const { return tree_work_; }
  bool can_prove() const { return can_prove_; }

 private:
  void start_tree();
  void restart();
  bool is_cut_off() const { return static_cast<double>(tree_->get_failure_count()) >= cutoff_; }
  bool is_out_of_budget() const;

  SearchContext& context_;
  SubproblemPtr root_;  ///< Collects the no-goods; null without restarts.
  Options options_;
  std::int64_t first_node_ = context_.get_node_count();
  std::unique_ptr<TreeSearch> tree_;
  double cutoff_;
  bool can_prove_;
  double deadline_ = 0;
  double tree_work_ = 0;
  double log_work_ = INFINITY;
  std::int64_t failure_count_ = 0;
};

/// Searches the instance to the end, and rebuilds a restricted model for each better solution.
void run_branch_and_bound(SearchContext& context, const Branching& branching);

}  // namespace graft
