#pragma once

#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "graft/base/random.hpp"
#include "graft/network/residual.hpp"

namespace graft {

/// A node at which some moves were tried, with their outcomes.
struct Sample {
  Residual residual;  ///< With only the moves that were tried.
  std::vector<float> outcomes;
  /// For Q-learning: the nodes whose best Q completes the one move's outcome.
  std::vector<Residual> successors;

  /// Keeps the `tried` moves of a residual.
  Sample(const Residual& full, std::span<const int> tried);
  std::size_t count_bytes() const;
};

/// A sample that ranks a few of the `good` moves of a residual above a few of the `bad` ones.
std::shared_ptr<Sample> make_ranking_sample(const Residual& full, std::vector<int> good,
                                            std::vector<int> bad, Random& random);

using Samples = std::vector<std::shared_ptr<const Sample>>;

/// The latest samples, within a fixed amount of memory.
class ReplayBuffer {
 public:
  void add(std::shared_ptr<const Sample> sample);
  int size() const { return length(samples_); }
  Samples draw(int count, Random& random) const;

 private:
  std::deque<std::shared_ptr<const Sample>> samples_;
  std::size_t byte_count_ = 0;
};

}  // namespace graft
