#include "cover/problem.hpp"
#include "graft/search/tree/complete_search.hpp"
#include "support/solving.hpp"

namespace graft::test {

TEST_CASE("a solution that the checker disputes is never reported") {
  const auto instance =
      read_test_instance(*cover::vertex_cover_problem(), "a.col", "p edge 2 1\ne 1 2\n");
  const SolveOptions options;
  SearchContext context(*instance, options);
  CHECK_THROWS_AS(context.submit({{0, 0}, 0}), std::logic_error);
  CHECK_THROWS_AS(context.submit({{1, 1}, 1}), std::logic_error);
  CHECK(context.get_result().status == Status::unknown);
}

TEST_CASE("an interrupt ends the search with the best solution so far") {
  const auto problem = cover::vertex_cover_problem();
  Random random(1, Stream::test);
  const auto instance = problem->generate("er:n=300,p=0.1", random);
  std::stop_source interrupt;
  SolveOptions options;
  options.time_limit = 0;
  options.interrupt = interrupt.get_token();
  options.progress = [&](const Progress& now) {
    if (now.nodes > 0) interrupt.request_stop();
  };
  const Result result = solve(*instance, Branchers::named(*problem, "learned"), options);
  CHECK(result.status == Status::feasible);
  CHECK(result.limited);
  CHECK(result.bound.value() < result.objective.value());
  CHECK(result.network_calls > 0);
}

TEST_CASE("a target ends a stock problem's search, also when it maximises") {
  const auto problem = cover::independent_set_problem();
  Random random(1, Stream::test);
  const auto instance = problem->generate("er:n=300,p=0.1", random);
  const Branchers branchers = Branchers::named(*problem, "rule");
  SolveOptions options;
  options.time_limit = 0;
  options.target = 1;
  const Result first = solve(*instance, branchers, options);
  CHECK(first.improvements.size() == 1);
  options.target = first.objective.value() + 1;
  const Result better = solve(*instance, branchers, options);
  CHECK(better.objective >= options.target);
  CHECK(better.status == Status::feasible);
  CHECK_FALSE(better.limited);
}

TEST_CASE("running into the discrepancy limit is not exhaustion") {
  const auto problem = cover::vertex_cover_problem();
  Random random(1, Stream::test);
  const auto instance = problem->generate("er:n=70,p=0.2", random);
  SolveOptions options;
  options.brancher_only = true;
  for (const std::string_view name : {"rule", "afc"}) {
    const Branchers branchers = Branchers::named(*problem, name);
    SearchContext context(*instance, options);
    for (const int limit : {1, 1000}) {
      SubproblemPtr root = context.build_root(context.make_model_options(Reductions::all));
      branchers.quality.post(*root, 1);
      CompleteSearch search(context, std::move(root),
                            {.copy_distance = 1, .discrepancies = {limit}});
      search.run(INFINITY);
      CHECK(search.is_finished());
      CHECK(context.get_result().status == (limit == 1 ? Status::feasible : Status::optimal));
    }
  }
}

TEST_CASE("exhausting a model that leaves solutions out proves nothing") {
  struct Restricted : Instance {
    std::unique_ptr<Instance> whole =
        read_test_instance(*cover::vertex_cover_problem(), "a.col", "p edge 3 2\ne 1 2\ne 2 3\n");
    std::unique_ptr<Model> model(const ModelOptions& options) const override {
      std::unique_ptr<Model> model = whole->model(options);
      model->decide(1, 0);
      model->exhaustive = false;
      return model;
    }
    std::optional<double> check(const Solution& solution) const override {
      return whole->check(solution);
    }
    std::string text() const override { return ""; }
  } instance;
  instance.facts = instance.whole->facts;
  for (const Search search :
       {Search::automatic, Search::dive, Search::bab, Search::lds, Search::lns}) {
    SolveOptions options;
    options.search = search;
    options.time_limit = 0;
    options.node_limit = 500;  // Must fire even though every neighbourhood fails at its root.
    const Result result =
        solve(instance, Branchers::named(*cover::vertex_cover_problem(), "rule"), options);
    CHECK(result.status == Status::feasible);
    CHECK(result.objective == 2);
    CHECK_FALSE(result.bound);
  }
}

TEST_CASE("a model too large to clone at every node is still proved") {
  // Isolated vertices make it large; the rest is a small instance whose optimum needs search.
  const auto problem = cover::vertex_cover_problem();
  Random random(1, Stream::test);
  const std::string small = problem->generate("er:n=60,p=0.15", random)->text();
  const std::string padded = "p edge 8000" + small.substr(std::string_view("p edge 60").size());
  CHECK(solve_to_optimality(*problem, "a.col", padded) ==
        solve_to_optimality(*problem, "a.col", small));
}

TEST_CASE("an unknown brancher is refused with the known ones") {
  check_refused([] { Branchers::named(*cover::vertex_cover_problem(), "best"); }, "size-degree");
}

}  // namespace graft::test
