#include "graft/network/weights.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <mdspan>
#include <span>

#include "graft/base/error.hpp"
#include "graft/base/random.hpp"

namespace graft {

Shape::Shape(const Schema& schema, int width, int rounds)
    : node_features(length(schema.node_features)),
      move_features(length(schema.move_features)),
      width(width),
      rounds(rounds) {
  if (width != 8 && width != 16 && width != 32 && width != 64) {
    throw InputError("the network's width is {}; it must be 8, 16, 32 or 64", width);
  }
  if (rounds < 0 || rounds > max_rounds) {
    throw InputError("the network has {} rounds; it may have 0 to {}", rounds, max_rounds);
  }
  if (std::min(node_features, move_features) < 1 ||
      std::max(node_features, move_features) > max_features) {
    throw InputError("nodes and moves must each have 1 to {} features", max_features);
  }
}

Layout::Layout(const Shape& shape)
    : first_round((shape.node_features + 1) * shape.width),
      round_size(((2 * shape.width) + 1) * shape.width),
      context(first_round + (shape.rounds * round_size)),
      node(context + ((shape.width + 2) * shape.width)),
      move(node + (shape.width * shape.width)),
      output(move + (shape.move_features * shape.width)),
      total(output + shape.width) {}

std::vector<WeightBlock> list_blocks(const Shape& shape) {
  const Layout layout(shape);
  std::vector<WeightBlock> blocks{{"input", 0, layout.input}};
  for (int i = 0; i < shape.rounds; ++i) {
    blocks.push_back({std::format("round{}", i), 0, layout.round(i)});
  }
  blocks.insert(blocks.end(), {{"context", 0, layout.context},
                               {"node", 0, layout.node},
                               {"move", 0, layout.move},
                               {"output", 0, layout.output}});
  for (int i = 0; i < length(blocks); ++i) {
    const int end = i + 1 < length(blocks) ? blocks[i + 1].offset : layout.total;
    blocks[i].rows = (end - blocks[i].offset) / shape.width;
  }
  return blocks;
}

Weights Weights::random(const Shape& shape, Random& random) {
  const Layout layout(shape);
  Weights weights{shape, std::vector<float>(layout.total)};
  for (const WeightBlock& block : list_blocks(shape)) {
    const bool is_round = block.name.starts_with("round");
    const int inputs = block.offset == layout.output ? shape.width : block.rows;
    const double standard_deviation = (is_round ? 0.4 : 1.0) / std::sqrt(inputs);
    const std::mdspan matrix(&weights.values[block.offset], block.rows, shape.width);
    std::ranges::generate(std::span(matrix.data_handle(), matrix.size()),
                          [&] { return static_cast<float>(standard_deviation * random.normal()); });
    // Add the identity to each round, so that deep networks learn as fast as shallow ones.
    for (int i = 0; is_round && i < shape.width; ++i) matrix[i, i] += 1;
  }
  return weights;
}

// The first hidden unit reads that feature alone, and its bias keeps it in its linear range. The
// others keep their random inputs, so that they can learn, but at first their output weights are
// small.
void Weights::follow_feature(int move_feature) {
  const Layout layout(shape);
  for (int row = layout.context; row < layout.output; row += shape.width) values[row] = 0;
  values[layout.node - shape.width] = 30;
  values[layout.move + (move_feature * shape.width)] = 1;
  for (int unit = 1; unit < shape.width; ++unit) values[layout.output + unit] *= 0.02F;
  values[layout.output] = -1;
}

void Weights::prefer_feature(int move_feature, float amount) {
  values[Layout(shape).move + (move_feature * shape.width)] += amount;
}

bool Weights::finite() const {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

}  // namespace graft
