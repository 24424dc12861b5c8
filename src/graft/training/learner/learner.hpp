#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "graft/network/residual.hpp"
#include "graft/network/safetensors.hpp"
#include "graft/network/weights.hpp"

namespace graft {

class TrainableNetwork;

/// The network that is being trained, with its optimiser. It runs in libtorch.
class Learner {
 public:
  /// Loads the libtorch module now, rather than with the first Learner. If that fails, it throws an
  /// error that says what to install.
  static void load_libtorch();

  explicit Learner(const Weights& start);
  ~Learner();
  Learner(const Learner&) = delete;
  Learner& operator=(const Learner&) = delete;

  /// Q for each move of each residual, in order.
  std::vector<float> q(std::span<const Residual* const> residuals) const;

  enum class Loss : std::uint8_t {
    /// The squared error between Q and the targets.
    squared,
    /// For each pair of moves at one node, the logistic loss of ranking them wrongly, weighted by
    /// the difference of their targets. Unlike a squared error it tells nearly safe moves from
    /// safe ones, and a dive takes many such moves.
    ranking,
  };

  /// One Adam step, with a target for each move. Returns the loss.
  double step(std::span<const Residual* const> residuals, std::span<const float> targets, Loss kind,
              double learning_rate);

  /// A moving average of the weights over the last steps, which is steadier than the latest.
  Weights get_averaged_weights() const;

  std::vector<float> get_weights() const;
  void add_to_weights(std::span<const float> change);

  /// Everything that step() depends on, for checkpoints.
  void save(TensorFile& file) const;
  void restore(const TensorFile& file);
  static bool is_saved_in(const TensorFile& file);

 private:
  Shape shape_;
  std::unique_ptr<TrainableNetwork> network_;
};

}  // namespace graft
