// The value network in libtorch. network/value_network.hpp has its formulas.

#include "graft/training/modules/torch.hpp"

#include "graft/training/learner/trainable_value_network.hpp"

namespace graft {
namespace {

using torch::Tensor;

template <class Range, class Projection = std::identity>
Tensor make_indices(const Range& range, Projection projection = {}) {
  Tensor indices = torch::empty(length(range), torch::kInt64);
  std::ranges::transform(range, indices.data_ptr<std::int64_t>(), projection);
  return indices;
}

/// For each of the offsets' entries, the index of the range that it lies in.
Tensor expand_offsets(const std::vector<int>& offsets) {
  Tensor indices = torch::empty(offsets.back(), torch::kInt64);
  for (int i = 0; i + 1 < length(offsets); ++i)
    std::fill_n(indices.data_ptr<std::int64_t>() + offsets[i], offsets[i + 1] - offsets[i], i);
  return indices;
}

/// The sums of the gated messages. As tensor operations, it would store several rows for each arc.
struct GatedSum : torch::autograd::Function<GatedSum> {
  static constexpr int width = ValueNetwork::width;

  /// Calls visit(target, source, relation, weight) for each arc, with the offsets of those rows.
  template <class Visit>
  static void for_each_arc(const LiteralObservation& graph, Visit visit) {
    for (int node = 0; node < length(graph.node_types); ++node) {
      for (int i = graph.arc_offsets[node]; i < graph.arc_offsets[node + 1]; ++i)
        visit(node * width, graph.arcs[i].source * width, graph.arcs[i].relation * width,
              graph.arcs[i].weight);
    }
  }

  static Tensor forward(torch::autograd::AutogradContext* context, const Tensor& messages,
                        const Tensor& gates, const Tensor& slopes,
                        const LiteralObservation* graph) {
    context->save_for_backward({messages, gates, slopes});
    context->saved_data["graph"] = reinterpret_cast<std::int64_t>(graph);
    Tensor sums = torch::zeros_like(messages);
    float* sum = sums.data_ptr<float>();
    const float* message = messages.data_ptr<float>();
    const float* gate = gates.data_ptr<float>();
    const float* slope = slopes.data_ptr<float>();
    for_each_arc(*graph, [=](int target, int source, int relation, float weight) {
#pragma GCC ivdep
      for (int c = 0; c < width; ++c)
        sum[target + c] +=
            (gate[relation + c] + (slope[relation + c] * weight)) * message[source + c];
    });
    return sums;
  }

  static torch::autograd::tensor_list backward(torch::autograd::AutogradContext* context,
                                               torch::autograd::tensor_list gradients) {
    const torch::autograd::tensor_list inputs = context->get_saved_variables();
    const Tensor upstream = gradients[0].contiguous();
    gradients = {torch::zeros_like(inputs[0]), torch::zeros_like(inputs[1]),
                 torch::zeros_like(inputs[2]), Tensor()};
    const float* sum_gradient = upstream.data_ptr<float>();
    const float* message = inputs[0].data_ptr<float>();
    const float* gate = inputs[1].data_ptr<float>();
    const float* slope = inputs[2].data_ptr<float>();
    float* message_gradient = gradients[0].data_ptr<float>();
    float* gate_gradient = gradients[1].data_ptr<float>();
    float* slope_gradient = gradients[2].data_ptr<float>();
    const std::int64_t address = context->saved_data["graph"].toInt();
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the context stores only libtorch's own types.
    const auto* graph = reinterpret_cast<const LiteralObservation*>(address);
    for_each_arc(*graph, [=](int target, int source, int relation, float weight) {
#pragma GCC ivdep
      for (int c = 0; c < width; ++c) {
        const float product = sum_gradient[target + c] * message[source + c];
        message_gradient[source + c] +=
            (gate[relation + c] + (slope[relation + c] * weight)) * sum_gradient[target + c];
        gate_gradient[relation + c] += product;
        slope_gradient[relation + c] += product * weight;
      }
    });
    return gradients;
  }
};

class TorchValueNetwork : public TrainableValueNetwork {
 public:
  explicit TorchValueNetwork(const ValueNetwork& start)
      : weights_(
            torch::tensor(start.weights).view({-1, ValueNetwork::width}).clone().requires_grad_()),
        adam_({weights_}) {
    for (const int rows : start.list_block_rows()) block_rows_.push_back(rows);
  }

  std::vector<float> predict(const LiteralObservation& observation) const override {
    const torch::NoGradGuard no_gradients;
    const Tensor probabilities = compute_log_probabilities(observation).exp();
    return {probabilities.data_ptr<float>(),
            probabilities.data_ptr<float>() + probabilities.numel()};
  }

  double fit(const LiteralObservation& observation, std::span<const int> labels, double scale,
             double learning_rate) override {
    const Tensor loss =
        compute_log_probabilities(observation).index_select(0, make_indices(labels)).sum() * -scale;
    constexpr float max_gradient_norm = 0.5;
    take_step(adam_, weights_, loss, max_gradient_norm, learning_rate);
    return loss.item<double>();
  }

  std::span<const float> get_weights() const override {
    return {weights_.data_ptr<float>(), static_cast<std::size_t>(weights_.numel())};
  }

 private:
  static Tensor apply_block(const Tensor& input, const Tensor& block) {
    const auto parts = block.split_with_sizes({block.size(0) - 1, 1});
    return torch::addmm(parts[1], input, parts[0]);
  }

  Tensor compute_log_probabilities(const LiteralObservation& graph) const {
    constexpr int width = ValueNetwork::width;
    const std::vector<Tensor> blocks = weights_.split_with_sizes(block_rows_);
    const Tensor degrees = torch::tensor(graph.arc_offsets).diff().to(torch::kFloat32).unsqueeze(1);
    const Tensor factors =
        torch::cat({degrees.expand({-1, width / 2}),
                    (degrees / ValueNetwork::summed_degree).expand({-1, width / 2})},
                   1)
            .clamp_min(1)
            .reciprocal();
    Tensor state =
        blocks[ValueNetwork::embeddings].index_select(0, make_indices(graph.node_types)) +
        apply_block(torch::tensor(graph.features).view({-1, LiteralObservation::feature_count}),
                    blocks[ValueNetwork::input]);
    int block = ValueNetwork::first_round;
    for (; block + 2 < length(blocks); block += 3) {
      const Tensor normalized = torch::layer_norm(state, {width});
      const Tensor messages = apply_block(normalized, blocks[block]).relu_();
      const Tensor sums = GatedSum::apply(messages, blocks[ValueNetwork::gates],
                                          blocks[ValueNetwork::slopes], &graph) *
                          factors;
      const Tensor input = torch::cat({normalized, sums * (sums.abs() + 1).rsqrt()}, 1);
      state = state + apply_block(apply_block(input, blocks[block + 1]).relu_(), blocks[block + 2]);
    }
    const Tensor node_logits =
        apply_block(state, blocks[block]).relu_().mv(blocks[block + 1][0]).clamp(-30, 30);
    const Tensor logits =
        torch::cat({torch::zeros(1), node_logits})
            .index_select(0, make_indices(graph.literals,
                                          [](const auto& literal) { return literal.node + 1; }));
    const Tensor groups = expand_offsets(graph.literal_offsets);
    const Tensor totals = torch::zeros(graph.count_variables()).index_add(0, groups, logits.exp());
    return logits - totals.log().index_select(0, groups);
  }

  std::vector<std::int64_t> block_rows_;
  Tensor weights_;
  torch::optim::Adam adam_;
};

}  // namespace

TrainableValueNetwork* graft_new_value_network(const ValueNetwork& start) {
  configure_thread();
  return new TorchValueNetwork(start);
}

}  // namespace graft
