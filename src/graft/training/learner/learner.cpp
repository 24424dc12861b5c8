#include "graft/training/learner/learner.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "graft/training/learner/trainable_network.hpp"
#include "graft/training/learner/trainable_value_network.hpp"
#include "graft/training/load_module.hpp"

namespace graft {
namespace {

using LearnerArray = TrainableNetwork::Array;

/// The optimiser's arrays under their names in a checkpoint.
constexpr std::array saved_arrays{std::pair("learner.weights", LearnerArray::weights),
                                  std::pair("learner.average", LearnerArray::average),
                                  std::pair("learner.mean", LearnerArray::first_moments),
                                  std::pair("learner.square", LearnerArray::second_moments)};

constexpr const char* libtorch_package = "libtorch (on Debian, libtorch-dev)";

auto get_network_factory() {
  static const auto factory = reinterpret_cast<decltype(&graft_new_network)>(
      load_module("torch", "graft_new_network", libtorch_package));
  return factory;
}

}  // namespace

std::unique_ptr<TrainableValueNetwork> make_trainable(const ValueNetwork& start) {
  static const auto factory = reinterpret_cast<decltype(&graft_new_value_network)>(
      load_module("torch", "graft_new_value_network", libtorch_package));
  return std::unique_ptr<TrainableValueNetwork>(factory(start));
}

void Learner::load_libtorch() { get_network_factory(); }

Learner::Learner(const Weights& start)
    : shape_(start.shape), network_(get_network_factory()(start, Layout(start.shape))) {}

Learner::~Learner() = default;

std::vector<float> Learner::q(std::span<const Residual* const> residuals) const {
  return network_->q(Batch(residuals, shape_));
}

double Learner::step(std::span<const Residual* const> residuals, std::span<const float> targets,
                     Loss kind, double learning_rate) {
  const Batch batch(residuals, shape_);
  if (kind == Loss::squared) return network_->fit(batch, targets, learning_rate);
  return network_->rank(batch, SiblingPairs(residuals, targets), learning_rate);
}

Weights Learner::get_averaged_weights() const {
  return {shape_, {std::from_range, network_->array(LearnerArray::average)}};
}

std::vector<float> Learner::get_weights() const {
  return {std::from_range, network_->array(LearnerArray::weights)};
}

void Learner::add_to_weights(std::span<const float> change) {
  const std::span<float> weights = network_->array(LearnerArray::weights);
  std::ranges::transform(weights, change, weights.begin(), std::plus());
}

void Learner::save(TensorFile& file) const {
  for (const auto& [name, array] : saved_arrays) {
    file.tensors[name] = {shape_.width, {std::from_range, network_->array(array)}};
  }
  file.metadata["learner.steps"] = std::to_string(network_->steps());
}

bool Learner::is_saved_in(const TensorFile& file) {
  return file.metadata.contains("learner.steps");
}

void Learner::restore(const TensorFile& file) {
  for (const auto& [name, array] : saved_arrays) {
    const std::span<float> values = network_->array(array);
    std::ranges::copy(file.matrix(name, length(values) / shape_.width, shape_.width),
                      values.begin());
  }
  network_->set_steps(
      static_cast<std::int64_t>(std::clamp(file.number("learner.steps"), 1., 1e15)));
}

}  // namespace graft
