// The forward pass of the value network. Highway compiles this file once for each instruction set.

#include <cmath>

#include "graft/network/value_network.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "graft/network/value_inference.cpp"
#include "graft/network/simd_targets.hpp"
// It must come after simd_targets.hpp.
#include "graft/network/dense_layers-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace graft::HWY_NAMESPACE {
namespace {

struct ValueKernel : DenseLayers<ValueNetwork::width> {
  static constexpr int width = ValueNetwork::width;

  /// Calls finish(i, input(i) matrix + bias) for each i below `count`.
  template <class Input, class Finish>
  static HWY_INLINE void apply_block(int count, Input input, int depth, const float* block,
                                     Finish finish) {
    apply_dense_layer(
        count, [&](int i, int /*slot*/) { return input(i); }, depth, block,
        Row::load(get_row(block, depth)), finish);
  }

  static HWY_INLINE Row normalize(Row row) {
    Vector sum = row.part[0];
    for (int p = 1; p < parts; ++p) sum = hn::Add(sum, row.part[p]);
    const Vector mean = hn::Mul(hn::SumOfLanes(tag, sum), hn::Set(tag, 1.F / width));
    for (Vector& part : row.part) part = hn::Sub(part, mean);
    Row normalized = Row::zero();
    normalized.add(row, 1 / std::sqrt((row.dot(row) / width) + 1e-5F));
    return normalized;
  }

  static HWY_INLINE Row aggregate(const LiteralObservation& graph, int node, const float* messages,
                                  const float* gates, const float* slopes) {
    Row sum = Row::zero();
    for (int i = graph.arc_offsets[node]; i < graph.arc_offsets[node + 1]; ++i) {
      const auto& [source, relation, weight] = graph.arcs[i];
      Row gate = Row::load(get_row(gates, relation));
      gate.add(Row::load(get_row(slopes, relation)), weight);
      const Row message = Row::load(get_row(messages, source));
      for (int p = 0; p < parts; ++p)
        sum.part[p] = hn::MulAdd(gate.part[p], message.part[p], sum.part[p]);
    }
    const auto degree = static_cast<float>(graph.arc_offsets[node + 1] - graph.arc_offsets[node]);
    const float factors[]{1 / std::max(1.F, degree),
                          1 / std::max(1.F, degree / ValueNetwork::summed_degree)};
    for (int p = 0; p < parts; ++p) {
      const Vector x = hn::Mul(sum.part[p], hn::Set(tag, factors[2 * p / parts]));
      sum.part[p] = hn::Div(x, hn::Sqrt(hn::Add(hn::Abs(x), hn::Set(tag, 1))));
    }
    return sum;
  }

  static void compute(const ValueNetwork& network, const LiteralObservation& graph, float* logits) {
    std::vector<const float*> blocks;
    for (const float* next = network.weights.data(); const int rows : network.list_block_rows())
      blocks.push_back(std::exchange(next, get_row(next, rows)));
    const int count = length(graph.node_types);
    thread_local Rows scratch;
    scratch.resize(std::size_t{4} * count * width);
    float* states = scratch.data();
    float* hidden = get_row(states, count);  // The messages, and then the update's hidden layer.
    float* inputs = get_row(hidden, count);  // The update's input: two rows for each node.
    const auto get_state = [&](int i) { return get_row(states, i); };
    const auto get_hidden = [&](int i) { return get_row(hidden, i); };
    const auto get_input = [&](int i) { return get_row(inputs, i, 2 * width); };
    const auto store_hidden = [&](int i, const Row& row) { row.relu().store(get_hidden(i)); };
    const auto store_state = [&](int i, Row row, const float* addend) {
      row.add(Row::load(addend));
      row.store(get_state(i));
      normalize(row).store(get_input(i));
    };

    constexpr int feature_count = LiteralObservation::feature_count;
    apply_block(
        count, [&](int i) { return get_row(graph.features.data(), i, feature_count); },
        feature_count, blocks[ValueNetwork::input],
        [&](int i, const Row& row) {
          store_state(i, row, get_row(blocks[ValueNetwork::embeddings], graph.node_types[i]));
        });
    int block = ValueNetwork::first_round;
    for (int round = 0; round < network.round_count; ++round) {
      apply_block(count, get_input, width, blocks[block++], store_hidden);
      for (int i = 0; i < count; ++i) {
        aggregate(graph, i, hidden, blocks[ValueNetwork::gates], blocks[ValueNetwork::slopes])
            .store(get_input(i) + width);
      }
      apply_block(count, get_input, 2 * width, blocks[block++], store_hidden);
      apply_block(count, get_hidden, width, blocks[block++],
                  [&](int i, const Row& row) { store_state(i, row, get_state(i)); });
    }
    const Row output = Row::load(blocks[block + 1]);
    apply_block(count, get_state, width, blocks[block],
                [&](int i, const Row& row) { logits[i] = row.relu().dot(output); });
  }
};

void compute_logits(const ValueNetwork& network, const LiteralObservation& graph, float* logits) {
  ValueKernel::compute(network, graph, logits);
}

}  // namespace
}  // namespace graft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace graft {

HWY_EXPORT(compute_logits);

std::vector<float> ValueNetwork::predict(const LiteralObservation& observation) const {
  std::vector<float> logits(observation.node_types.size());
  HWY_DYNAMIC_DISPATCH(compute_logits)(*this, observation, logits.data());
  std::vector<float> probabilities(observation.literals.size());
  for (int group = 0; group < observation.count_variables(); ++group) {
    const int first = observation.literal_offsets[group];
    const int end = observation.literal_offsets[group + 1];
    float total = 0;
    for (int i = first; i < end; ++i) {
      const int node = observation.literals[i].node;
      // fmin and fmax also replace a NaN, which damaged weights could produce.
      total += probabilities[i] =
          node < 0 ? 1 : std::exp(std::fmax(std::fmin(logits[node], 30.F), -30.F));
    }
    for (int i = first; i < end; ++i) probabilities[i] /= total;
  }
  return probabilities;
}

}  // namespace graft
#endif
