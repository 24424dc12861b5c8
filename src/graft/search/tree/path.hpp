#pragma once

#include <limits>
#include <vector>

#include "graft/model/subproblem.hpp"

namespace graft {

/// Limits the alternatives other than the first on each path.
struct DiscrepancyLimit {
  int limit = std::numeric_limits<int>::max();
  /// If not 0, the count is reset after this many assignments without a discrepancy.
  int memory = 0;
};

/// An unpropagated node, with its path's discrepancy count.
struct OpenNode {
  struct Discrepancies {
    int taken = 0;
    int open_at_last = 0;  ///< The open variables at the last one.
  };

  SubproblemPtr subproblem;
  Discrepancies discrepancies = {};
};

/// The choices from a root to one thread's node, with their remaining alternatives. As in Gecode's
/// engines, some choices keep a clone, from which the other nodes are recomputed.
class Path {
 public:
  /// The first `nogood_depth` choices are kept even when they have no alternative left.
  Path(int copy_distance, DiscrepancyLimit limit, int nogood_depth)
      : copy_distance_(copy_distance), nogood_depth_(nogood_depth), limit_(limit) {}

  /// Makes a choice at the node, whose status must be SS_BRANCH, and commits its first alternative.
  void descend(OpenNode& node);
  /// The next node in depth-first order; it has no subproblem if none is left.
  OpenNode backtrack(int cost_limit);
  /// Removes the alternative nearest to the root, and returns it in the same way.
  OpenNode split_off();

  /// Posts no-goods for the exhausted subtrees on `root`, the original of the path's root.
  void post_nogoods(Gecode::Space& root) const;
  /// The open choices from the first half of the search so far. Each about doubles the tree size.
  int count_early_open_choices() const;

  /// Whether the discrepancy limit has cut off a node.
  bool is_pruned() const { return pruned_; }
  /// A lower bound on the cost of the values that Gecode::assign() skipped.
  std::int64_t get_skipped_bound() const { return skipped_bound_; }

 private:
  struct Step {
    SubproblemPtr clone;  ///< The node before the choice, or null.
    std::unique_ptr<const Gecode::Choice> choice;
    unsigned int taken = 0;
    unsigned int end = 0;  ///< Alternatives from here on do not exist, or were split off.
    OpenNode::Discrepancies discrepancies;
    std::int64_t serial = 0;  ///< The choices that were made before it.

    bool has_more() const { return taken + 1 < end; }
  };

  int find_last_clone(int from) const;
  /// The node before the choice of step `to`, from the clone of step `from`.
  SubproblemPtr recompute(int from, int to) const;
  /// The node before the top step's choice, or null if the limit refutes a clone above it.
  SubproblemPtr restore_top(int cost_limit);
  OpenNode commit(SubproblemPtr parent, const Step& step, unsigned int alternative);

  std::vector<Step> steps_;
  std::int64_t choices_ = 0;
  int copy_distance_;
  int nogood_depth_;
  int since_clone_ = 0;  ///< The steps since the last clone; at 0 the next one must have its own.
  DiscrepancyLimit limit_;
  bool pruned_ = false;
  std::int64_t skipped_bound_ = std::numeric_limits<std::int64_t>::max();
};

}  // namespace graft
