// Training destroys no earlier work, and saves nothing that it has not learned.

#include <cmath>

#include "branch/malformed.hpp"
#include "cover/problem.hpp"
#include "graft/base/output_lock.hpp"
#include "graft/training/cluster.hpp"
#include "graft/training/train.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

TrainOptions make_tiny_run_options(const TemporaryDirectory& directory) {
  TrainOptions options;
  options.family = "er:n=30,p=0.3";
  options.output = directory / "p";
  options.updates = 2;
  options.batch = 4;
  options.validation = 3;
  return options;
}

std::optional<LauncherEnvironment> detect_launcher(
    const std::map<std::string, std::string>& environment) {
  for (const auto& [name, value] : environment) setenv(name.c_str(), value.c_str(), 1);
  std::optional<LauncherEnvironment> launcher = LauncherEnvironment::detect();
  for (const auto& [name, value] : environment) unsetenv(name.c_str());
  return launcher;
}

}  // namespace

TEST_CASE("every earlier run on one output is kept") {
  const TemporaryDirectory directory;
  TrainOptions options = make_tiny_run_options(directory);
  std::vector<std::string> checkpoints;
  for (options.seed = 1; options.seed <= 4; ++options.seed) {
    train(*(options.seed == 4 ? cover::clique_problem() : cover::vertex_cover_problem()), options);
    checkpoints.push_back(read_file(directory / "p.checkpoint"));
  }
  CHECK(read_file(directory / "p.previous-1.checkpoint") == checkpoints[0]);
  CHECK(read_file(directory / "p.previous-2.checkpoint") == checkpoints[1]);
  CHECK(read_file(directory / "p.previous.checkpoint") == checkpoints[2]);
  CHECK(Policy::load(directory / "p.previous-1").weights.values ==
        Policy::parse(checkpoints[0], "the first").weights.values);
}

TEST_CASE("a run resumes only for its own problem, and keeps a policy that was put in its place") {
  const TemporaryDirectory directory;
  TrainOptions options = make_tiny_run_options(directory);
  train(*cover::vertex_cover_problem(), options);
  const std::string own = read_file(directory / "p");
  options.resume = true;
  options.updates = 4;
  check_refused([&] { train(*cover::independent_set_problem(), options); }, "train vertex-cover");
  CHECK(read_file(directory / "p") == own);

  const std::string other = read_file(GRAFT_SOURCE "/models/cut/quality.safetensors");
  directory.file("p", other);
  train(*cover::vertex_cover_problem(), options);
  CHECK(read_file(directory / "p.previous") == other);
}

TEST_CASE("a run on a directory overwrites none of its instances, and resumes only on the same") {
  const auto problem = cover::vertex_cover_problem();
  const TemporaryDirectory directory;
  TrainOptions options = make_tiny_run_options(directory);
  const auto add = [&, family = std::exchange(options.family, "")](const std::string& name,
                                                                   int seed) {
    Random random(seed, Stream::test);
    return directory.file(name, problem->generate(family, random)->text());
  };
  options.folder = directory.path();
  add("a.col", 1);
  options.output = add("b.col", 2);
  check_refused([&] { train(*problem, options); }, "would overwrite an input");
  options.output = directory / "p";
  options.resume = true;
  train(*problem, options);
  options.updates = 4;
  train(*problem, options);
  add("b.col", 3);
  check_refused([&] { train(*problem, options); }, "have changed");
}

TEST_CASE("a second trainer on one output is refused while the first runs") {
  const auto problem = cover::vertex_cover_problem();
  const TemporaryDirectory directory;
  const TrainOptions second = make_tiny_run_options(directory);
  TrainOptions first = second;
  int attempt_count = 0;
  first.report = [&](const std::string& /*line*/) {
    ++attempt_count;
    check_refused([&] { train(*problem, second); }, "another run is writing");
  };
  train(*problem, first);
  CHECK(attempt_count > 0);
  CHECK_NOTHROW(OutputLock(directory / "p"));
}

TEST_CASE(
    "an interrupt before the first validation of a trained network keeps the earlier policy") {
  const TemporaryDirectory directory;
  TrainOptions options = make_tiny_run_options(directory);
  train(*cover::vertex_cover_problem(), options);
  const std::string policy = read_file(directory / "p");
  const std::string log = read_file(directory / "p.log.csv");

  // The first validation would come after 62,500 updates.
  options.updates = 1'000'000;
  options.seed = 2;
  std::stop_source interrupt;
  options.interrupt = interrupt.get_token();
  int encoding_count = 0;
  const MutatedEncodingProblem problem(cover::vertex_cover_problem(), [&](Residual& /*residual*/) {
    if (++encoding_count == 3000) interrupt.request_stop();
  });
  CHECK_FALSE(train(problem, options).is_saved);
  CHECK(TensorFile::parse(read_file(directory / "p.checkpoint")).number("updates") > 0);
  CHECK(read_file(directory / "p") == policy);
  CHECK(read_file(directory / "p.log.csv") == log);
}

TEST_CASE("a run that ends before its first update writes nothing") {
  const TemporaryDirectory directory;
  TrainOptions options = make_tiny_run_options(directory);
  options.updates = 0;
  options.minutes = 1e-9;
  check_refused([&] { train(*cover::vertex_cover_problem(), options); }, "nothing was written");
  CHECK(std::filesystem::is_empty(directory.path()));
}

TEST_CASE("training refuses a malformed encoding, and passes over moves that decide nothing") {
  const TemporaryDirectory directory;
  TrainOptions options = make_tiny_run_options(directory);
  options.threads = 2;
  std::vector<EncodingFault> mistakes = list_encoding_faults();
  mistakes.push_back({"must be finite", [](Residual& r) { r.move_features[0] = INFINITY; }});
  for (const EncodingFault& mistake : mistakes) {
    const MutatedEncodingProblem problem(cover::vertex_cover_problem(), mistake.make);
    check_refused([&] { train(problem, options); }, mistake.cause);
  }
  CHECK(std::filesystem::is_empty(directory.path()));

  // The first variable is soon decided, and then one of these moves agrees with every solution.
  const MutatedEncodingProblem idle(cover::vertex_cover_problem(), [](Residual& residual) {
    for (const int value : {0, 1}) residual.add_move({0, value, 0}, {value == 0 ? -99.F : 99.F});
  });
  for (const Algorithm algorithm : {Algorithm::rollout, Algorithm::hindsight, Algorithm::dqn}) {
    options.algorithm = algorithm;
    train(idle, options);
    CHECK(TensorFile::parse(read_file(directory / "p.checkpoint")).number("updates") == 2);
  }
}

TEST_CASE("each launcher's rank is found, and a process on its own is not launched") {
  CHECK(detect_launcher({{"PMI_RANK", "2"}, {"PMI_SIZE", "4"}}).value().rank == 2);
  CHECK(detect_launcher({{"PMI_RANK", "0"}, {"PMI_SIZE", "4"}}).value().has_other_ranks());
  CHECK(detect_launcher({{"PMIX_RANK", "1"}}).value().has_other_ranks());
  CHECK(detect_launcher({{"SLURM_PROCID", "0"}, {"SLURM_STEP_NUM_TASKS", "2"}}).value().size == 2);
  CHECK(detect_launcher({{"OMPI_COMM_WORLD_RANK", "5"}, {"SLURM_PROCID", "1"}}).value().rank == 5);
  CHECK_FALSE(detect_launcher({}));
  CHECK_FALSE(detect_launcher(
      {{"SLURM_PROCID", "0"}, {"SLURM_STEP_NUM_TASKS", "8"}, {"SLURM_PTY_PORT", "1"}}));
  CHECK_FALSE(detect_launcher({{"SLURM_PROCID", "0"}, {"SLURM_NTASKS", "8"}}));
  CHECK_FALSE(detect_launcher({{"PMI_RANK", "0"}, {"PMI_SIZE", "1"}, {"SLURM_PROCID", "1"}}));
}

}  // namespace graft::test
