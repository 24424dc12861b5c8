#pragma once

#include <atomic>
#include <cstdint>

#include "graft/brancher/scorer.hpp"

namespace graft {

/// Detects an engine's restarts, which Gecode reports only to the space. A restart is a return to
/// the brancher's first choice after such a choice was deleted with its second alternative untried.
/// Deeper choices do not count, because bounding deletes those too. All clones share one detector.
class RestartDetector {
 public:
  explicit RestartDetector(std::uint64_t seed) : seed_(seed) {}

  void drop_choice() { dropped_.store(true, std::memory_order_relaxed); }
  void reach_first_choice() {
    if (dropped_.exchange(false, std::memory_order_relaxed)) ++restarts_;
  }

  /// After a restart, adds noise to the scores that depends on the move and on the run.
  void add_noise(Ranking& ranking) const;

 private:
  std::uint64_t seed_;
  std::atomic<bool> dropped_ = false;
  std::atomic<std::uint64_t> restarts_ = 0;
};

}  // namespace graft
