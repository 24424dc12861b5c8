#include "graft/training/train.hpp"
#include "support/checkpoints.hpp"
#include "support/mutation.hpp"

namespace graft::test {

TEST_CASE("a policy and checkpoint of format version 1 open whole, and training goes on") {
  const TensorFile file = TensorFile::parse(read_file(released_checkpoint));
  const Policy policy = Policy::load(released_checkpoint);
  for (const auto& [name, matrix] : policy.tensors().tensors) {
    CHECK(matrix.values == file.tensors.at(name).values);
  }
  const TemporaryDirectory directory;
  directory.file("p.checkpoint", read_file(released_checkpoint));
  TrainOptions options = make_released_run_options(directory / "p");
  options.resume = true;
  options.updates = 30;
  train(*cover::vertex_cover_problem(), options);
  CHECK(read_file(directory / "p.log.csv").starts_with(file.text("log")));
  CHECK(TensorFile::parse(read_file(directory / "p.checkpoint")).number("learner.steps") ==
        file.number("learner.steps") + 10);
}

TEST_CASE("a checkpoint keeps all its state when the encoding has gained features") {
  const TemporaryDirectory directory;
  directory.file("p.checkpoint", read_file(released_checkpoint));
  const TrainOptions options = make_released_run_options(directory / "p");
  TrainingState state = TrainingState::load(options);
  TensorFile before;
  state.learner->save(before);
  const auto problem = cover::vertex_cover_problem();
  const Schema schema = problem->encoding(Objective::quality).schema;
  REQUIRE(schema != state.policy.schema);
  state.adapt_to(*problem, "", options);
  CHECK(state.policy.schema == schema);
  TensorFile after;
  state.learner->save(after);
  for (auto& [name, matrix] : after.tensors) {
    std::erase(matrix.values, 0.F);
    std::erase(before.tensors.at(name).values, 0.F);
    CHECK(matrix.values == before.tensors.at(name).values);
  }
}

TEST_CASE("a checkpoint of format version 1 is not resumed for another problem") {
  const TemporaryDirectory directory;
  directory.file("p.checkpoint", read_file(released_checkpoint));
  TrainOptions options = make_released_run_options(directory / "p");
  options.resume = true;
  options.updates = 30;
  // The two problems share their encoding.
  check_refused([&] { train(*cover::clique_problem(), options); }, "this run is for clique");
  CHECK(read_file(directory / "p.checkpoint") == read_file(released_checkpoint));
}

TEST_CASE("a damaged checkpoint is loaded or refused") {
  const TemporaryDirectory directory;
  check_survives(make_checkpoint_target(directory / "p"), 200);
}

}  // namespace graft::test
