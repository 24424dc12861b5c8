// The parts that turn runs of the search into priors.

#include "graft/training/search/stages.hpp"
#include "graft/training/search/statistics.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

Result make_run_result(std::vector<Improvement> improvements, double seconds,
                       Status status = Status::feasible) {
  Result result;
  result.status = status;
  result.limited = status == Status::feasible;
  result.objective = improvements.back().objective;
  result.improvements = std::move(improvements);
  result.seconds = seconds;
  return result;
}

}  // namespace

TEST_CASE("the loss falls with an earlier good solution, and with an earlier proof") {
  const double late = compute_loss(make_run_result({{0, 50}, {0.5, 100}}, 1), 100, 1);
  const double early = compute_loss(make_run_result({{0, 100}}, 1), 100, 1);
  const double proved = compute_loss(make_run_result({{0, 100}}, 0.1, Status::optimal), 100, 1);
  CHECK(std::exp(late - early) == doctest::Approx(0.255 / 0.005));
  CHECK(std::exp(early - proved) == doctest::Approx(1.02 / 0.12));
}

TEST_CASE(
    "searches that win different rounds share the weight, and one that never wins has little") {
  std::vector<std::vector<double>> rounds(30, {1, 50, 5});
  rounds.resize(40, {50, 1, 5});
  const std::vector<double> weights = fit_time_shares(rounds);
  CHECK(std::abs(weights[0] - 0.75) < 0.03);
  CHECK(std::abs(weights[1] - 0.25) < 0.03);
  CHECK(weights[2] < 0.03);
}

TEST_CASE("the ranks' policies are averaged, and an option needs half of the ranks") {
  std::vector<Policy> policies(4, Policy::load(GRAFT_SOURCE "/tests/train/released/search.policy"));
  for (int rank = 0; rank < 4; ++rank) {
    SearchPolicy& search = edit_search(policies[rank]);
    for (Policy* network : {&policies[rank], &search.proof, &search.regions})
      network->weights.values[0] = static_cast<float>(rank);
    search.priors[Priors::initial_heuristic] = {{rank < 2 ? "a" : "b", 1}};
    search.priors[Priors::shape] = {{std::to_string(rank / 3), 1.0 + rank}};
  }
  const Policy mean = average_policies(policies);
  for (const Policy* network : {&mean, &mean.search->proof, &mean.search->regions})
    CHECK(network->weights.values[0] == 1.5);
  CHECK(mean.search->priors[Priors::initial_heuristic] == Priors::Table{{"a", 1}});
  CHECK(mean.search->priors[Priors::shape] == Priors::Table{{"0", 2}});
}

TEST_CASE("an option is rated within its period, and a network with a low rate is dropped") {
  // "early" is mostly used while gains are easy, but it gains only half as fast as "steady".
  SearchLog log;
  const auto use = [&](const char* name, double start, double work, double rate) {
    log.uses.push_back({Priors::shape, name, start, work, rate * work});
  };
  use("early", 0.01, 0.009, 1000);
  use("steady", 0.01, 0.001, 2000);
  use(option::region_network, 0.01, 0.001, 200);
  use("early", 1, 0.1, 10);
  use("steady", 1, 0.9, 20);
  use(option::region_network, 1, 0.1, 2);
  OptionStatistics statistics;
  for (int run = 0; run < 50; ++run) statistics.add_run(log, make_run_result({{2, 1}}, 2));
  Priors priors;
  priors[Priors::shape][option::region_network] = 1;
  statistics.set_priors(priors, true);
  CHECK(priors.contains(Priors::shape, option::region_network));
  statistics.set_priors(priors, false);
  CHECK_FALSE(priors.contains(Priors::shape, option::region_network));
  CHECK(priors.get_value(Priors::shape, "steady") / priors.get_value(Priors::shape, "early") ==
        doctest::Approx(2).epsilon(0.05));
}

TEST_CASE("the subsolver that makes the late progress gets more time") {
  const Result result = make_run_result({{0.9, 100}}, 1);
  SearchLog log;
  log.slices = {{option::greedy_dives, 0, 0.1, 900, 900},
                {option::complete_searches, 0.2, 0.2, 200, 200},
                {option::neighbourhoods, 0.4, 0.3, 200, 110},
                {option::local_search, 0.7, 0.1, 110, 100}};
  TimeShareStatistics statistics;
  statistics.add_run(log, result, 100, 1);
  Priors::Table shares;
  statistics.adjust_shares(shares);
  CHECK(shares.at(option::local_search) > 2);
  CHECK(shares.at(option::complete_searches) < 0.5);
  CHECK(shares.at(option::greedy_dives) < 0.5);
}

}  // namespace graft::test
