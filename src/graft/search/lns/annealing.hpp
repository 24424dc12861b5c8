#pragma once

#include <optional>

#include "graft/base/random.hpp"

namespace graft {

/// The acceptance criterion of LNS. It accepts no worse solution until the search stalls. Then it
/// runs cycles of simulated annealing, whose temperature adapts to how earlier cycles ended.
class Annealing {
 public:
  /// The highest cost that the next iteration accepts, or none if it must improve on `cost`.
  std::optional<int> draw_threshold(int cost, Random& random) const;

  void record_iteration(double freed_fraction);
  /// Returns `gain` over the mean gain of new best solutions.
  double record_new_best(double gain);
  void reset_stall() { stall_sweeps_ = 0; }
  /// Updates the temperature. Returns true if a cycle has ended above `best_cost`.
  bool advance(int current_cost, int best_cost);

 private:
  double mean_gain_ = 0;
  double stall_sweeps_ = 0;
  double temperature_ = 0;
  bool in_cycle_ = false;
  double max_temperature_ = 0;  ///< At the start of a cycle; 0 before the first.
  double sweeps_in_cycle_ = 0;
  int best_before_cycle_ = 0;
};

}  // namespace graft
