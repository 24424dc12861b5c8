#pragma once

// The value network in the libtorch module; see trainable_network.hpp.

#include <span>

#include "graft/network/value_network.hpp"

namespace graft {

/// The network with its Adam optimiser.
class TrainableValueNetwork {
 public:
  virtual ~TrainableValueNetwork() = default;

  /// As ValueNetwork::predict().
  virtual std::vector<float> predict(const LiteralObservation& observation) const = 0;
  /// Makes one step that raises the probabilities of the literals with the indices `labels`. The
  /// loss, which it returns, is `scale` times their negative log-likelihood.
  virtual double fit(const LiteralObservation& observation, std::span<const int> labels,
                     double scale, double learning_rate) = 0;
  virtual std::span<const float> get_weights() const = 0;
};

/// The module's function. The caller owns the result.
extern "C" [[gnu::visibility("default")]] TrainableValueNetwork* graft_new_value_network(
    const ValueNetwork& start);

/// Loads the module, and calls that function.
std::unique_ptr<TrainableValueNetwork> make_trainable(const ValueNetwork& start);

}  // namespace graft
