#pragma once

// What the libtorch module gives the Learner. The module links none of graft's libraries, so only
// plain data and inline functions may cross this interface. Exceptions cross it too.

#include <cstdint>
#include <span>
#include <vector>

#include "graft/training/learner/batch.hpp"

namespace graft {

/// The network with its gradients and its Adam optimiser.
class TrainableNetwork {
 public:
  /// The arrays that a step changes. Each has a number for every weight.
  enum class Array : std::uint8_t { weights, average, first_moments, second_moments };

  virtual ~TrainableNetwork() = default;

  /// Q for each move of the batch.
  virtual std::vector<float> q(const Batch& batch) const = 0;
  /// These make one step, on Learner::Loss::squared or ranking, and return the loss.
  virtual double fit(const Batch& batch, std::span<const float> targets, double learning_rate) = 0;
  virtual double rank(const Batch& batch, const SiblingPairs& pairs, double learning_rate) = 0;

  /// The array itself, to read or to write until the next step.
  virtual std::span<float> array(Array which) = 0;
  virtual std::int64_t steps() const = 0;
  virtual void set_steps(std::int64_t steps) = 0;
};

/// The module's function. The caller owns the result.
extern "C" [[gnu::visibility("default")]] TrainableNetwork* graft_new_network(const Weights& start,
                                                                              const Layout& layout);

}  // namespace graft
