// The files in released/ were written by an earlier graft, and every later version must open them.
// The expected Q values come from that version's kernel. The metadata of each file has its command.

#include <cmath>

#include "cover/problem.hpp"
#include "graft/evaluation/trial_file.hpp"
#include "graft/network/inference.hpp"
#include "graft/network/search_policy.hpp"
#include "graft/training/checkpoint.hpp"
#include "graft/training/train.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

const std::string released_directory = GRAFT_SOURCE "/tests/train/released/";

/// Checks Q on a cycle of four nodes with fixed features.
void check_cycle_q(const Policy& policy, const std::array<double, 4>& expected) {
  const int count = length(expected);
  const Shape& shape = policy.weights.shape;
  Residual residual;
  for (int v = 0; v < count; ++v) {
    residual.add_arc((v + 1) % count, 0.5F);
    residual.add_arc((v + count - 1) % count, -0.25F);
    residual.offsets.push_back(length(residual.neighbours));
    residual.moves.push_back({v, 0, v});
  }
  for (int i = 0; i < count * shape.node_features; ++i)
    residual.node_features.push_back(static_cast<float>(std::sin(i)));
  for (int i = 0; i < count * shape.move_features; ++i)
    residual.move_features.push_back(static_cast<float>(std::cos(i)));
  Buffer<float> q;
  evaluate(policy.weights, residual, q);
  for (int i = 0; i < count; ++i) CHECK(q.at(i) == doctest::Approx(expected.at(i)).epsilon(1e-5));
}

void check_same_content(const std::string& bytes, const std::string& released_name) {
  const TensorFile actual = TensorFile::parse(bytes);
  const TensorFile expected = TensorFile::parse(read_file(released_directory + released_name));
  CHECK(actual.metadata == expected.metadata);
  CHECK(actual.bytes() == expected.bytes());
}

TrainOptions make_released_network_options(const TemporaryDirectory& directory) {
  TrainOptions options;
  options.family = "er:n=30,p=0.2";
  options.algorithm = Algorithm::rollout;
  options.validation = 5;
  options.output = directory / "p";
  directory.file("p.checkpoint", read_file(released_directory + "network.policy.checkpoint"));
  return options;
}

}  // namespace

TEST_CASE(
    "released files: each network gives the same Q, from the policy and from the checkpoint") {
  for (const char* suffix : {".policy", ".policy.checkpoint"}) {
    check_cycle_q(Policy::load(released_directory + "network" + suffix),
                  {-0.2000665, -0.3889595, 0.2464724, 0.8033398});
    const Policy policy = Policy::load(released_directory + "search" + suffix);
    REQUIRE(policy.search);
    check_cycle_q(policy, {-20.13672, -21.87902, -27.4396, -34.20166});
    check_cycle_q(policy.search->proof, {-29.98789, -30.61462, -30.96112, -30.85691});
    check_cycle_q(policy.search->regions, {-1.226891, -0.9901311, -1.377685, -1.218779});
    CHECK(policy.search->priors.get_value(Priors::initial_heuristic, "quality network") ==
          0.02230188);
    CHECK(policy.search->priors.get_value(Priors::share, "greedy dives") == 0.125);
  }
}

TEST_CASE("released files: loading and saving loses no tensor, prior, metadata or column") {
  for (const char* name : {"network.policy", "search.policy"})
    check_same_content(Policy::load(released_directory + name).tensors().bytes(), name);

  const TemporaryDirectory directory;
  TrainOptions options = make_released_network_options(directory);
  TrainingState::load(options).save(options);
  check_same_content(read_file(directory / "p.checkpoint"), "network.policy.checkpoint");

  options = {};
  options.folder = "data";
  options.output = directory / "p";
  directory.file("p.checkpoint", read_file(released_directory + "search.policy.checkpoint"));
  TrainingState::load(options).save(options);
  check_same_content(read_file(directory / "p.checkpoint"), "search.policy.checkpoint");

  const std::string results = released_directory + "results.csv";
  CHECK(TrialFile::read(results).to_csv() == read_file(results));
}

TEST_CASE("released files: training continues from the checkpoint of a single network") {
  const TemporaryDirectory directory;
  TrainOptions options = make_released_network_options(directory);
  const std::string log = TrainingState::load(options).log;
  options.resume = true;
  options.updates = 50;
  train(*cover::vertex_cover_problem(), options);
  CHECK(read_file(directory / "p.log.csv").starts_with(log));
  CHECK(TensorFile::parse(read_file(directory / "p.checkpoint")).number("learner.steps") == 51);
}

}  // namespace graft::test
