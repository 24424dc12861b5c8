// Time limits and interrupts are respected at any instance size.

#include <format>
#include <future>

#include "cut/model.hpp"
#include "graft/search/scheduler.hpp"
#include "problems.hpp"
#include "support/solving.hpp"

namespace graft::test {
namespace {

std::unique_ptr<Instance> generate_instance(const Problem& problem, int size, int seed = 1) {
  Random random(seed, Stream::test);
  const bool tour = problem.name().starts_with("tsp");
  return problem.generate(
      std::format("{}:n={}{}", tour ? "uniform" : "er", size, tour ? "" : ",p=0.3"), random);
}

}  // namespace

TEST_CASE("a search that gets no time still has a solution, but a dive has only its own") {
  std::stop_source interrupt;
  interrupt.request_stop();
  for (const auto& problem : stock_problems()) {
    if (problem->name() == "tsptw") continue;
    CAPTURE(problem->name());
    const Branchers branchers = Branchers::named(*problem, "learned");
    for (const int size : {1, 2, 3, 200}) {
      const std::unique_ptr<Instance> instance = generate_instance(*problem, size);
      for (const Search search :
           {Search::automatic, Search::bab, Search::lds, Search::lns, Search::dive}) {
        SolveOptions options;
        options.search = search;
        options.interrupt = interrupt.get_token();
        const Result result = solve(*instance, branchers, options);
        CHECK(result.nodes == 0);
        if (search != Search::dive) CHECK(instance->check(result.solution));
        if (search == Search::dive && size == 200) CHECK(result.status == Status::unknown);
      }
    }
  }
}

TEST_CASE("models that take long to build check the clock") {
  for (const auto& problem : stock_problems()) {
    if (!problem->name().starts_with("tsp")) continue;  // The others post nothing for each edge.
    CAPTURE(problem->name());
    ModelOptions options;
    options.check_clock = [] { throw Timeout(); };
    CHECK_THROWS_AS(generate_instance(*problem, 200)->model(options), Timeout);
  }
}

TEST_CASE("the overdue callback gets the result while an uninterruptible node runs") {
  const auto problem = cover::vertex_cover_problem();
  const std::unique_ptr<Instance> instance = generate_instance(*problem, 60);
  std::stop_source interrupt;
  std::promise<Result> overdue;
  const std::shared_future<Result> overdue_result = overdue.get_future();
  const Branching blocking([&](const Node& /*node*/, Ranking& /*ranking*/) {
    interrupt.request_stop();
    overdue_result.wait();
  });
  SolveOptions options;
  options.time_limit = 0;
  options.interrupt = interrupt.get_token();
  options.overdue = [&](const Result& result) { overdue.set_value(result); };
  solve(*instance, {blocking, blocking}, options);
  CHECK(overdue_result.get().status == Status::feasible);
  CHECK(instance->check(overdue_result.get().solution) == overdue_result.get().objective);
}

TEST_CASE("LNS improves a tour after a model of the whole instance has timed out") {
  const auto problem = tsp::problem();
  const std::unique_ptr<Instance> instance = generate_instance(*problem, 100);
  SolveOptions options;
  options.node_limit = 500;
  SearchContext context(*instance, options);
  context.submit_quick_solution();
  const int greedy_cost = context.get_best_cost();
  context.set_model_too_slow();
  const Branchers branchers = Branchers::named(*problem, "rule");
  SharedObjects shared;
  SearchWorker worker{context, branchers, shared, Search::lns, 0, nullptr};
  register_subsolvers(worker);
  std::erase_if(worker.subsolvers, [](const SubsolverConfig& config) {
    return config.name != option::neighbourhoods;
  });
  SubsolverScheduler(worker).run(false);
  CHECK(context.get_best_cost() < 0.95 * greedy_cost);
}

TEST_CASE("one node of a large cut does not run the bound for every vertex that it decides") {
  // Under this limit each decided vertex of the path rules out a side of the next one.
  constexpr int size = 40'000;
  std::vector<Edge> path;
  for (int v = 1; v < size; ++v) path.push_back({v - 1, v});
  cut::CutModel model(std::make_shared<const Graph>(size, path), Reductions::off);
  model.limit_cost(0);
  Gecode::StatusStatistics statistics;
  CHECK(model.status(statistics) != Gecode::SS_FAILED);
  CHECK(statistics.propagate < 1000);
}

}  // namespace graft::test
