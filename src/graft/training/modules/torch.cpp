// The Q-network in libtorch.

#include "graft/training/modules/torch.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "graft/training/learner/trainable_network.hpp"

namespace graft {
namespace {

using torch::Tensor;

/// A fixed width lets the compiler unroll and vectorise the channels.
template <int Width>
void multiply_rows(const SparseRows& matrix, const float* __restrict from, float* __restrict to,
                   bool transposed) {
  for (std::ptrdiff_t row = 0; row < matrix.rows(); ++row) {
    for (int i = matrix.offsets[row]; i < matrix.offsets[row + 1]; ++i) {
      const std::ptrdiff_t column = matrix.columns[i];
      const float* source = from + ((transposed ? row : column) * Width);
      float* sum = to + ((transposed ? column : row) * Width);
      const float even = matrix.entries[i];
      const float odd = std::abs(even);
      for (int c = 0; c < Width; c += 2) {
        sum[c] += even * source[c];
        if constexpr (Width > 1) sum[c + 1] += odd * source[c + 1];
      }
    }
  }
}

/// to += matrix * from or, if `transposed`, its transpose * from; both have `width` columns.
void multiply(const SparseRows& matrix, const float* from, float* to, int width, bool transposed) {
  const auto run = width == 1    ? multiply_rows<1>
                   : width == 8  ? multiply_rows<8>
                   : width == 16 ? multiply_rows<16>
                   : width == 32 ? multiply_rows<32>
                                 : multiply_rows<64>;
  run(matrix, from, to, transposed);
}

/// A product with SparseRows that autograd can follow. libtorch's own sparse product sorts the
/// matrix again on every backward pass.
struct SparseProduct : torch::autograd::Function<SparseProduct> {
  struct Matrix : torch::CustomClassHolder {
    const SparseRows* rows = nullptr;
  };

  static Tensor product(const SparseRows& matrix, const Tensor& input, std::int64_t rows,
                        bool transposed) {
    const Tensor from = input.contiguous();
    Tensor to = torch::zeros({rows, from.size(1)});
    multiply(matrix, from.data_ptr<float>(), to.data_ptr<float>(), static_cast<int>(from.size(1)),
             transposed);
    return to;
  }

  /// The matrix must outlive the backward pass.
  static Tensor forward(torch::autograd::AutogradContext* context, const SparseRows* matrix,
                        const Tensor& input) {
    auto holder = c10::make_intrusive<Matrix>();
    holder->rows = matrix;
    context->saved_data["matrix"] = c10::IValue::make_capsule(holder);
    context->saved_data["rows"] = input.size(0);
    return product(*matrix, input, matrix->rows(), false);
  }

  static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context,
                                                 const torch::autograd::variable_list& gradient) {
    const auto holder = context->saved_data["matrix"].toCapsule();
    return {Tensor(), product(*static_cast<Matrix&>(*holder).rows, gradient[0],
                              context->saved_data["rows"].toInt(), true)};
  }
};

Tensor operator*(const SparseRows& matrix, const Tensor& input) {
  return SparseProduct::apply(&matrix, input);
}

/// A tensor that shares the values, and is only to be read.
Tensor view_of(std::span<const float> values, int columns) {
  return torch::from_blob(const_cast<float*>(values.data()), {length(values) / columns, columns});
}

std::span<float> values_of(const Tensor& contiguous) {
  return {contiguous.data_ptr<float>(), static_cast<std::size_t>(contiguous.numel())};
}

/// Q as [moves, 1], by the formulas in weights.hpp. `weights` has all matrices' rows in order.
Tensor forward(const Shape& shape, const Layout& layout, const Tensor& weights,
               const Batch& batch) {
  const int width = shape.width;
  const auto matrix = [&](int offset, int rows) { return weights.narrow(0, offset / width, rows); };
  const auto affine = [&](const Tensor& input, int offset) {
    const auto rows = static_cast<int>(input.size(1));
    return torch::addmm(matrix(offset + (rows * width), 1), input, matrix(offset, rows));
  };
  const auto round = [&](int index, const Tensor& own, const Tensor& heard) {
    return affine(torch::cat({own, heard}, 1), layout.round(index)).relu_();
  };

  Tensor mu = affine(view_of(batch.node_features, shape.node_features), layout.input).relu_();
  for (int r = 0; r + 1 < shape.rounds; ++r) mu = round(r, mu, batch.arcs * mu);
  const Tensor context =
      affine(torch::cat({batch.pool * mu, view_of(batch.sizes, 1)}, 1), layout.context);
  Tensor ends = batch.ends * mu;
  if (shape.rounds > 0)
    ends = torch::lerp(ends, round(shape.rounds - 1, ends, batch.end_arcs * mu),
                       view_of(batch.deep, 1));

  const Tensor hidden = (batch.move_ends * ends.mm(matrix(layout.node, width))) +
                        (batch.move_residual * context) +
                        view_of(batch.move_features, shape.move_features)
                            .mm(matrix(layout.move, shape.move_features));
  return hidden.relu().mm(matrix(layout.output, 1).t());
}

class TorchNetwork : public TrainableNetwork {
 public:
  TorchNetwork(const Weights& start, const Layout& layout)
      : shape_(start.shape),
        layout_(layout),
        weights_(view_of(start.values, shape_.width).clone().requires_grad_()),
        average_(weights_.detach().clone()),
        adam_({weights_}, torch::optim::AdamOptions().betas({0.9, 0.99})) {
    // A step without a gradient creates Adam's moments and changes nothing.
    weights_.mutable_grad() = torch::zeros_like(weights_);
    adam_.step();
  }

  std::vector<float> q(const Batch& batch) const override {
    const torch::NoGradGuard no_gradients;
    const Tensor result = q_tensor(batch).contiguous();
    const std::span<const float> values = values_of(result);
    return {values.begin(), values.end()};
  }

  double fit(const Batch& batch, std::span<const float> targets, double learning_rate) override {
    return descend(torch::mse_loss(q_tensor(batch), view_of(targets, 1)), learning_rate);
  }

  double rank(const Batch& batch, const SiblingPairs& pairs, double learning_rate) override {
    const Tensor losses = torch::softplus(pairs.differences * q_tensor(batch));
    const Tensor pair_weights = view_of(pairs.pair_weights, 1);
    return descend((losses * pair_weights).sum() / pair_weights.sum(), learning_rate);
  }

  std::span<float> array(Array which) override {
    if (which == Array::weights) return values_of(weights_);
    if (which == Array::average) return values_of(average_);
    return values_of(which == Array::first_moments ? moments().exp_avg() : moments().exp_avg_sq());
  }

  std::int64_t steps() const override { return moments().step(); }
  void set_steps(std::int64_t steps) override { moments().step(steps); }

 private:
  torch::optim::AdamParamState& moments() const {
    return static_cast<torch::optim::AdamParamState&>(*adam_.state().begin()->second);
  }

  Tensor q_tensor(const Batch& batch) const {
    configure_thread();
    return forward(shape_, layout_, weights_, batch);
  }

  double descend(const Tensor& loss, double learning_rate) {
    constexpr float max_gradient_norm = 2;
    take_step(adam_, weights_, loss, max_gradient_norm, learning_rate);
    const torch::NoGradGuard no_gradients;
    average_.lerp_(weights_, std::max(0.005, 10 / (static_cast<double>(steps()) + 10)));
    return loss.item<double>();
  }

  Shape shape_;
  Layout layout_;
  Tensor weights_;
  Tensor average_;
  torch::optim::Adam adam_;
};

}  // namespace

TrainableNetwork* graft_new_network(const Weights& start, const Layout& layout) {
  configure_thread();
  return new TorchNetwork(start, layout);
}

}  // namespace graft
