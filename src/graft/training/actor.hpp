#pragma once

#include "graft/search/tree/dive.hpp"
#include "graft/training/options.hpp"

namespace graft {

/// Runs one branching in Gecode spaces: the operations that episodes and validation share.
struct Actor {
  ModelOptions get_model_options(std::optional<int> cost_limit = {}) const;
  /// The propagated root, with the brancher posted.
  SubproblemPtr make_root(const Instance& instance, std::optional<int> cost_limit = {}) const;
  SubproblemPtr make_root(SubproblemPtr space) const;

  /// The solved or failed space that a dive ends in. Adds the dive's nodes to `node_count`.
  SubproblemPtr run_dive(SubproblemPtr space, int* node_count = nullptr) const;
  /// The training cost of that space.
  double get_dive_cost(SubproblemPtr space) const;
  /// Exhausts the spaces in turn by branch and bound, and returns the nodes, up to `node_limit`.
  int count_tree_nodes(std::span<SubproblemPtr> roots, int node_limit) const;

  Branching branching;
  const TrainOptions& options;
  /// Once it returns true, dives and searches end early with meaningless results.
  std::function<bool()> should_stop;
};

/// A clone of a stable space with the move made or, unless `taken`, ruled out.
SubproblemPtr make_child(const Subproblem& space, const Move& move, bool taken = true);
inline std::array<SubproblemPtr, 2> make_children(const Subproblem& space, const Move& move) {
  return {make_child(space, move, true), make_child(space, move, false)};
}

/// The costs of the solution that branch and bound starts from, and of the best that a short search
/// with the rule finds.
struct ReferenceCosts {
  int first = 0;
  int best = 0;
};
std::optional<ReferenceCosts> find_reference_costs(const Problem& problem, const Instance& instance,
                                                   const TrainOptions& options);

}  // namespace graft
