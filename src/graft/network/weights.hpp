#pragma once

#include <string>
#include <vector>

#include "graft/network/schema.hpp"

namespace graft {

class Random;

inline constexpr int max_rounds = 12;
inline constexpr int max_features = 256;

/// A network's sizes. With x a node's features, f a move's and W = width:
///
///     mu(v)   = relu(x(v) input + bias)
///     mu'(v)  = relu([mu(v), sum over arcs u->v of scale * mu(u)] round + bias)    each round
///     context = [mean of mu before the last round, nodes / (nodes + 50)] context + bias
///     Q(move) = relu((mu(node) + mu(other)) node + f move + context) . output
///
/// Even channels of a message are multiplied by the arc's scale and odd ones by its magnitude.
struct Shape {
  int node_features = 0;
  int move_features = 0;
  int width = 16;  ///< 8, 16, 32 or 64.
  int rounds = 2;

  Shape() = default;
  /// Throws InputError for sizes that the kernel lacks.
  Shape(const Schema& schema, int width, int rounds);
};

/// One matrix among the weights: `rows` inputs by `width` outputs, row by row.
struct WeightBlock {
  std::string name;
  int rows = 0;
  int offset = 0;
};

/// Where each matrix starts. A matrix with a bias has it as one more row, after its last.
struct Layout {
  explicit Layout(const Shape& shape);

  int round(int index) const { return first_round + (index * round_size); }

  int input = 0;
  int first_round;
  int round_size;
  int context;
  int node;
  int move;
  int output;
  int total;
};

/// The matrices in storage order.
std::vector<WeightBlock> list_blocks(const Shape& shape);

/// The size that the head sees for a residual of so many nodes: bounded, so it carries over to
/// graphs far larger than those of training.
inline float compute_size_feature(int nodes) {
  return static_cast<float>(nodes) / static_cast<float>(nodes + 50);
}

struct Weights {
  Shape shape;
  std::vector<float> values;

  /// The weights that training starts from.
  static Weights random(const Shape& shape, Random& random);
  /// Makes random weights prefer the move for which this move feature is 1 rather than 0.
  void follow_feature(int move_feature);
  /// After follow_feature(): lowers Q by about `amount` times this move feature.
  void prefer_feature(int move_feature, float amount);
  bool finite() const;
};

}  // namespace graft
