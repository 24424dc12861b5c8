#include "graft/training/train.hpp"

#include "cover/problem.hpp"
#include "cut/problem.hpp"
#include "graft/search/solve.hpp"
#include "graft/training/instance_source.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

TrainOptions make_short_run_options(const TemporaryDirectory& directory) {
  TrainOptions options;
  options.family = "er:n=40,p=0.2";
  options.output = directory / "policy";
  options.updates = 300;
  options.validation = 30;
  options.seed = 2;
  options.rounds = 1;
  return options;
}

/// Summed over instances that training has not seen: a dive's objective, or the nodes of a proof.
double measure_on_test_instances(const Problem& problem, const Policy& policy,
                                 const std::string& family) {
  const Branchers branchers = Branchers::named(problem, "learned", {policy});
  const bool quality = policy.objective == Objective::quality;
  SolveOptions options;
  options.brancher_only = true;
  options.search = quality ? Search::dive : Search::bab;
  double total = 0;
  for (int i = 0; i < 40; ++i) {
    Random random(1, Stream::test, i);
    const Result result = solve(*problem.generate(family, random), branchers, options);
    total += quality ? result.objective.value_or(1e9) : static_cast<double>(result.nodes);
  }
  return total;
}

}  // namespace

TEST_CASE("a short seeded run beats its untrained start") {
  const auto problem = cover::vertex_cover_problem();
  for (const Algorithm algorithm : {Algorithm::rollout, Algorithm::dqn}) {
    for (const Objective objective : {Objective::quality, Objective::proof}) {
      CAPTURE(algorithm);
      CAPTURE(objective);
      const TemporaryDirectory directory;
      TrainOptions options = make_short_run_options(directory);
      options.algorithm = algorithm;
      options.objective = objective;
      if (objective == Objective::proof) options.family = "er:n=60,p=0.2";
      if (algorithm == Algorithm::dqn) options.updates = 5000;
      train(*problem, options);
      const Policy start = untrained_policy(problem->encoding(objective).schema, objective,
                                            options.width, options.rounds, options.seed);
      CHECK(measure_on_test_instances(*problem, Policy::load(options.output), options.family) <
            measure_on_test_instances(*problem, start, options.family));
    }
  }
}

TEST_CASE("hindsight and estimated subtrees beat their untrained start") {
  const auto problem = cut::max_cut_problem();
  for (const Objective objective : {Objective::quality, Objective::proof}) {
    const TemporaryDirectory directory;
    TrainOptions options = make_short_run_options(directory);
    options.family = "er:n=30,p=0.25";
    options.updates = 100;
    options.objective = objective;
    options.estimate = objective == Objective::proof;
    if (objective == Objective::quality) options.algorithm = Algorithm::hindsight;
    const Policy trained = train(*problem, options).policy;
    const Policy start =
        untrained_policy(trained.schema, objective, options.width, options.rounds, options.seed);
    const double sign = objective == Objective::quality ? -1 : 1;
    CHECK(sign * measure_on_test_instances(*problem, trained, options.family) <
          sign * measure_on_test_instances(*problem, start, options.family));
  }
}

TEST_CASE("a run with one thread repeats, and one with two works") {
  const auto problem = cover::vertex_cover_problem();
  const TemporaryDirectory directory;
  TrainOptions options = make_short_run_options(directory);
  options.updates = 60;
  CHECK(train(*problem, options).policy.weights.values ==
        train(*problem, options).policy.weights.values);
  options.threads = 2;
  train(*problem, options);
  CHECK(TensorFile::parse(read_file(options.output + ".checkpoint")).number("updates") == 60);
}

TEST_CASE("a checkpoint is resumed only by the same kind of run") {
  const auto problem = cover::vertex_cover_problem();
  const TemporaryDirectory directory;
  TrainOptions options = make_short_run_options(directory);
  options.updates = 40;
  train(*problem, options);
  const std::string log = read_file(options.output + ".log.csv");
  options.resume = true;
  options.updates = 80;
  train(*problem, options);
  const std::string longer = read_file(options.output + ".log.csv");
  CHECK(longer.starts_with(log));
  CHECK(longer.find(",80,") != std::string::npos);
  options.family = "ba:n=50";
  check_refused([&] { train(*problem, options); }, "cannot resume");
}

TEST_CASE("a directory's files train or validate, never both, even when one is a copy") {
  const auto problem = cover::vertex_cover_problem();
  const TemporaryDirectory directory;
  TrainOptions options;
  options.folder = directory.path();
  options.output = "policy";
  const auto add = [&](int i, const std::string& suffix) {
    Random random(1, Stream::test, i);
    directory.file(std::to_string(i) + suffix, problem->generate("er:n=20", random)->text());
  };
  add(0, ".col");
  check_refused([&] { const InstanceSource too_few(*problem, options); }, "holds 1 distinct");
  for (int i = 0; i < 20; ++i) add(i / 2, i % 2 == 0 ? ".col" : "-copy.col");
  const InstanceSource source(*problem, options);
  CHECK(source.validation.size() == 2);
  CHECK(source.held_out.size() == 2);
  Random random(1, Stream::training);
  for (int i = 0; i < 50; ++i) {
    const std::string drawn = source.draw(random)->text();
    for (const auto& other : source.validation) CHECK(other.instance->text() != drawn);
    for (const auto& other : source.held_out) CHECK(other.instance->text() != drawn);
  }
}

TEST_CASE("instances that leave nothing to decide are refused") {
  const TemporaryDirectory directory;
  TrainOptions options = make_short_run_options(directory);
  options.family = "ba:n=20,m=1";
  check_refused([&] { train(*cover::vertex_cover_problem(), options); }, "nothing to learn");
}

}  // namespace graft::test
