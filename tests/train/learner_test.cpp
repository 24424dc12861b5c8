#include "graft/training/learner/learner.hpp"

#include "support/reference_network.hpp"
#include "support/residuals.hpp"

namespace graft::test {

TEST_CASE("libtorch agrees with the scalar reference, in a batch as alone") {
  Random random(1, Stream::test);
  for (const auto& [width, rounds] : {std::pair{8, 0}, {16, 1}, {32, 2}, {64, 4}}) {
    const Weights weights = Weights::random(Shape(synthetic_schema, width, rounds), random);
    const Residual first = make_random_residual(14, random);
    const Residual second = make_random_residual(23, random);
    std::vector<double> expected = compute_reference_q(weights, first);
    std::ranges::copy(compute_reference_q(weights, second), std::back_inserter(expected));
    check_same_q(Learner(weights).q(std::array{&first, &second}), expected);
  }
}

TEST_CASE("the learner fits its targets, and goes on from a checkpoint as if never stopped") {
  Random random(1, Stream::test);
  const Weights start = Weights::random(Shape(synthetic_schema, 16, 2), random);
  const Residual residual = make_random_residual(20, random);
  std::vector<float> targets(residual.moves.size());
  std::ranges::generate(targets, [&] { return static_cast<float>(random.normal()); });
  const auto step = [&](Learner& learner) {
    return learner.step(std::array{&residual}, targets, Learner::Loss::ranking, 0.003);
  };
  Learner learner(start);
  const double first_loss = step(learner);
  for (int i = 0; i < 150; ++i) step(learner);

  TensorFile file;
  learner.save(file);
  Learner resumed(start);
  resumed.restore(TensorFile::parse(file.bytes()));
  CHECK(step(learner) < first_loss / 10);
  step(resumed);
  CHECK(resumed.get_averaged_weights().values == learner.get_averaged_weights().values);
}

TEST_CASE("an exception from libtorch's module reaches the caller, and the learner still works") {
  Random random(1, Stream::test);
  Learner learner(Weights::random(Shape(synthetic_schema, 16, 2), random));
  const Residual residual = make_random_residual(20, random);
  const auto step = [&](std::size_t targets) {
    return learner.step(std::array{&residual}, std::vector<float>(targets, 1),
                        Learner::Loss::squared, 0.003);
  };
  CHECK_THROWS_AS(step(residual.moves.size() + 1), std::exception);
  CHECK(step(residual.moves.size()) > 0);
}

}  // namespace graft::test
