#include "graft/search/scheduler.hpp"

#include "cover/problem.hpp"
#include "graft/search/settings.hpp"
#include "support/solving.hpp"

namespace graft::test {
namespace {

/// Consumes nodes without finding anything.
struct CountingSubsolver : Subsolver {
  CountingSubsolver(SearchContext& context, int& node_count, double weight, double log_work)
      : context(context), node_count(node_count), weight(weight), log_work(log_work) {}
  void run(double deadline) override {
    while (context.try_count_node(deadline)) ++node_count;
  }
  double get_weight() const override { return weight; }
  double estimate_log_work() const override { return log_work; }

  SearchContext& context;
  int& node_count;
  double weight;
  double log_work;
};

/// The nodes of a complete search with that tree size, and of incomplete ones of weight 1 and 4.
std::array<int, 3> schedule_with_tree_size(double log_work) {
  const auto problem = cover::vertex_cover_problem();
  const auto instance = read_test_instance(*problem, "a.col", "p edge 2 1\ne 1 2\n");
  const Branchers branchers = Branchers::named(*problem, "rule");
  SolveOptions options;
  options.time_limit = 0;
  options.node_limit = 200'000;
  SearchContext context(*instance, options);
  context.submit_quick_solution();
  SharedObjects shared;
  SearchWorker worker{context, branchers, shared, Search::automatic, 0, nullptr};
  std::array<int, 3> counts{};
  using enum SubsolverConfig::Role;
  for (const int i : {0, 1, 2}) {
    worker.subsolvers.push_back(
        {.name = std::to_string(i), .role = i == 0 ? complete : incomplete, .create = [&, i] {
           return std::make_unique<CountingSubsolver>(context, counts.at(i), i == 2 ? 4 : 1,
                                                      log_work);
         }});
  }
  worker.subsolvers.push_back({.name = "inapplicable", .create = [] { return nullptr; }});
  SubsolverScheduler(worker).run(false);
  return counts;
}

TEST_CASE("the scheduler divides the work by weight, and by the estimated tree size") {
  const auto [infeasible_proof, light, heavy] = schedule_with_tree_size(100);
  CHECK(infeasible_proof + light + heavy == 200'000);
  CHECK(1.0 * heavy / light == doctest::Approx(4).epsilon(0.1));
  CHECK(1.0 * infeasible_proof / (light + heavy) ==
        doctest::Approx(settings::min_complete_ratio * settings::complete_ratio_growth)
            .epsilon(0.02));
  const int feasible_proof = schedule_with_tree_size(10)[0];
  CHECK(1.0 * feasible_proof / (200'000 - feasible_proof) ==
        doctest::Approx(settings::max_complete_ratio).epsilon(0.15));
}

TEST_CASE("each improvement is attributed to one subsolver, also in components and on threads") {
  const auto problem = cover::vertex_cover_problem();
  Random random(1, Stream::test);
  const auto instance = problem->generate("er:n=600,p=0.02", random);
  for (const int threads : {1, 3}) {
    SolveOptions options;
    options.time_limit = 0;
    options.node_limit = 1500;
    options.threads = threads;
    const Result result = solve(*instance, Branchers::named(*problem, "rule"), options);
    std::map<std::string, std::int64_t> counts;
    for (const Improvement& each : result.improvements)
      ++counts[result.subsolvers.at(each.subsolver).name];
    CHECK(counts["greedy"] == 1);
    CHECK(counts["local search"] > 0);
    double seconds = 0;
    for (const SubsolverStatistics& subsolver : result.subsolvers) {
      CHECK(subsolver.improvements == counts[subsolver.name]);
      seconds += subsolver.seconds;
    }
    CHECK(seconds > 0);
    CHECK(seconds <= result.seconds);
  }
}

}  // namespace
}  // namespace graft::test
