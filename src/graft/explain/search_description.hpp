#pragma once

// What a policy does on a user's model, in the model's own terms.

#include "graft/evaluation/experiment.hpp"
#include "graft/explain/formula.hpp"
#include "graft/network/search_policy.hpp"

namespace graft {

/// Counts the moves that a scorer makes on each of the model's arrays.
class ArrayMoveStatistics {
 public:
  /// Counts the best move of the ranking.
  void observe(const Node& node, const Ranking& ranking);
  /// A row for each array, in the order in which they first had a move.
  Grid to_grid() const;

 private:
  enum Kind : std::uint8_t { smallest, largest, inner, lower_part, upper_part, kinds };
  struct MoveCounts {
    std::string array;
    std::array<int, kinds> moves{};
    int in_order = 0;  ///< The moves on the array's first open variable.
  };

  std::vector<MoveCounts> counts_;
};

/// A row for each decision of the search, with the options that the priors favour.
Grid describe_priors(const Priors& priors);

/// A formula that imitates the region network where it improves on these instances. It has no terms
/// if no round improves.
Formula fit_region_formula(const Problem& problem, const Policy& policy,
                           const NamedInstances& instances, SolveOptions options, int terms);

}  // namespace graft
