// The value network in libtorch, against the SIMD kernel.

#include "graft/training/learner/trainable_value_network.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

/// Ten variables with three values and one with two, among nodes of random types and degrees.
LiteralObservation make_random_literal_observation(int type_count, Random& random) {
  constexpr int node_count = 43;
  LiteralObservation observation;
  observation.arc_offsets = observation.literal_offsets = {0};
  for (int node = 0; node < node_count; ++node) {
    observation.node_types.push_back(random.draw_index(type_count));
    for (int i = 0; i < LiteralObservation::feature_count; ++i)
      observation.features.push_back(static_cast<float>(random.normal()));
    for (int degree = node % 21; degree > 0; --degree) {
      observation.arcs.push_back({random.draw_index(node_count), random.draw_index(2 * type_count),
                                  static_cast<float>(random.normal())});
    }
    observation.arc_offsets.push_back(length(observation.arcs));
  }
  for (int variable = 0; variable < 10; ++variable) {
    for (int value = 0; value < 3; ++value)
      observation.literals.push_back({variable, value, (3 * variable) + value});
    observation.literal_offsets.push_back(length(observation.literals));
  }
  observation.literals.insert(observation.literals.end(), {{10, 0, -1}, {10, 1, 30}});
  observation.literal_offsets.push_back(length(observation.literals));
  return observation;
}

}  // namespace

TEST_CASE("the value network fits its labels, and libtorch and the kernel give the same output") {
  Random random(1, Stream::test);
  ValueNetwork network = ValueNetwork::make_untrained({"a", "b", "c"}, 3, random);
  const LiteralObservation observation = make_random_literal_observation(3, random);
  const auto trainable = make_trainable(network);
  const auto check_outputs = [&] {
    const std::vector<float> expected = trainable->predict(observation);
    const std::vector<float> actual = network.predict(observation);
    REQUIRE(actual.size() == observation.literals.size());
    for (int i = 0; i < length(actual); ++i) CHECK(std::abs(actual[i] - expected.at(i)) < 1e-4);
  };
  check_outputs();

  const std::vector labels{0, 4, 8, 9, 13, 17, 18, 22, 26, 27, 30};
  for (int step = 0; step < 100; ++step) trainable->fit(observation, labels, 0.1, 4e-3);
  network.weights.assign_range(trainable->get_weights());
  check_outputs();
  const std::vector<float> probabilities = network.predict(observation);
  for (const int label : labels) CHECK(probabilities[label] > 0.9);
}

}  // namespace graft::test
