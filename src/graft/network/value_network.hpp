#pragma once

// The value network: a typed structure2vec network that scores every literal `x = v`.
//
//   h = type embedding + features W                                     for each node
//   in each round:  n = layer_norm(h)
//                   r = sum over arcs of (gate + slope * weight) * relu(n[source] M)
//                   h += relu([n, squash(r / divisor)] U) V
//   logit = relu(h H) . o
//
// Each arc type has a gate and a slope for each direction. The divisor is the degree in the first
// half of the channels, and max(1, degree / 8) in the second; squash(x) = x / sqrt(1 + |x|).

#include <string>
#include <vector>

#include "graft/base/buffer.hpp"
#include "graft/base/random.hpp"
#include "graft/network/safetensors.hpp"

namespace graft {

/// The residual literal graph of a search node.
struct LiteralObservation {
  static constexpr int feature_count = 11;

  struct Arc {
    int source = 0;
    int relation =
        0;  ///< Twice an index into ValueNetwork::types, plus 1 for the reverse direction.
    float weight = 0;
  };
  struct Literal {
    int variable = 0;  ///< A decision variable.
    int value = 0;
    int node = -1;  ///< -1 for the smaller value of a two-valued variable, whose logit is 0.
  };

  int count_variables() const { return length(literal_offsets) - 1; }

  std::vector<int> node_types;   ///< Indices into ValueNetwork::types.
  std::vector<float> features;   ///< `feature_count` for each node.
  std::vector<int> arc_offsets;  ///< Each node's first incoming arc, and the number of arcs.
  std::vector<Arc> arcs;
  std::vector<Literal> literals;     ///< Grouped by variable.
  std::vector<int> literal_offsets;  ///< Each group's first literal, and the number of literals.
};

struct ValueNetwork {
  static constexpr int width = 32;
  /// The neighbours up to which the second half of the channels adds messages instead of averaging.
  static constexpr float summed_degree = 8;

  /// The rows of `width` weights in each block, in order. A dense layer's last row is its bias.
  std::vector<int> list_block_rows() const {
    std::vector<int> rows{length(types), 2 * length(types), 2 * length(types),
                          LiteralObservation::feature_count + 1};
    for (int round = 0; round < round_count; ++round)
      rows.insert(rows.end(), {width + 1, (2 * width) + 1, width + 1});
    rows.insert(rows.end(), {width + 1, 1});
    return rows;
  }
  /// The blocks before those of the first round, which are M, U and V.
  enum Block : std::uint8_t { embeddings, gates, slopes, input, first_round };

  /// A network with random weights.
  static ValueNetwork make_untrained(std::vector<std::string> types, int round_count,
                                     Random& random);

  /// The index of `type`. An unknown one falls back to the first type of its kind, which is the
  /// text before its colon, or else to the first of all.
  int find_type(std::string_view type) const;

  /// The probability of each literal; those of one variable add up to 1.
  std::vector<float> predict(const LiteralObservation& observation) const;

  void write_to(TensorFile& file) const;
  /// None if `file` has no value network. Throws InputError if it is malformed.
  static std::optional<ValueNetwork> read_from(const TensorFile& file);

  std::vector<std::string> types;  ///< Of nodes and arcs; sorted, and not empty.
  int round_count = 0;
  std::vector<float> weights;
};

}  // namespace graft
