// Kernels, peeling and components preserve the optimum, and prove easy instances.

#include "coloring/problem.hpp"
#include "cover/problem.hpp"
#include "cover/relaxation.hpp"
#include "cut/problem.hpp"
#include "graft/graph/generators.hpp"
#include "graft/search/tree/tree_search.hpp"
#include "support/solving.hpp"

namespace graft::test {
namespace {

Result solve_generated(const Problem& problem, const std::string& family, int index,
                       const SolveOptions& options, std::string_view brancher = "rule") {
  Random random(1, Stream::test, index);
  return solve(*problem.generate(family, random), Branchers::named(problem, brancher), options);
}

/// Compares searches that use the structure with plain branch and bound.
void check_same_optimum(const Problem& problem, const std::string& family, int count) {
  for (int i = 0; i < count; ++i) {
    INFO(problem.name(), " ", family, " ", i);
    SolveOptions options;
    options.time_limit = 0;
    options.search = Search::bab;
    options.reductions = false;
    const Result plain = solve_generated(problem, family, i, options);
    options.reductions = true;
    options.search = i % 2 == 0 ? Search::automatic : Search::bab;
    const Result reduced = solve_generated(problem, family, i, options);
    CHECK(reduced.status == Status::optimal);
    CHECK(reduced.objective == plain.objective);

    options.node_limit = 1 + (i % 7);
    const Result truncated = solve_generated(problem, family, i, options);
    const auto [low, high] =
        std::minmax({*truncated.objective, truncated.bound.value_or(*plain.objective)});
    CHECK((low - 1e-9 <= *plain.objective && *plain.objective <= high + 1e-9));
  }
}

}  // namespace

TEST_CASE("a cover's kernel keeps the optimum, with any weights") {
  for (const std::string weights : {"", ",vertex-weights=0-3", ",vertex-weights=1-200"}) {
    for (const std::string family :
         {"er:n=20-60,p=0.03-0.12", "grid:side=3-7,p=0.8,diagonals=0-0.2",
          "er:n=4-9,p=0.5,copies=6", "planted:n=10-50,groups=2,p=0.1-0.5",
          "small-world:n=20-50,m=1-2,p=0.3"}) {
      check_same_optimum(*cover::vertex_cover_problem(), family + weights, 20);
    }
    check_same_optimum(*cover::clique_problem(), "dense:n=20-40,p=0.9" + weights, 20);
  }
}

TEST_CASE("an exact search that runs out of work, or is recomputed, keeps the optimum") {
  for (const char* family : {"er:n=150,p=0.12", "er:n=170,p=0.1,vertex-weights=1-200"}) {
    Random random(1, Stream::test);
    const auto problem = cover::independent_set_problem();
    const auto instance = problem->generate(family, random);
    const Branchers rule = Branchers::named(*problem, "rule");
    SolveOptions options;
    options.time_limit = 0;
    const double optimum = solve(*instance, rule, options).objective.value();
    for (const Reductions reductions : {Reductions::all, Reductions::replay_safe}) {
      SubproblemPtr root = instance->model({.reductions = reductions, .cost_limit = {}});
      rule.proof.post(*root, 0);
      TreeSearch tree(std::move(root), [] { return true; },
                      {.copy_distance = reductions == Reductions::all ? 1 : 6});
      while (tree.next()) {
      }
      CHECK(instance->facts.objective(tree.cost_limit() + 1) == optimum);
    }
  }
}

TEST_CASE("peeling and components keep the optimum of colourings and cuts") {
  for (const char* family :
       {"er:n=20-40,p=0.05-0.3", "er:n=5-14,p=0.5,copies=4",
        "planted:n=14,groups=2-3,p=0.8,copies=2", "geometric:n=40,degree=3-9"}) {
    check_same_optimum(*coloring::problem(), family, 30);
  }
  check_same_optimum(*cut::max_cut_problem(), "er:n=1-9,p=0.6,copies=2-10,negative=0.3", 40);
}

TEST_CASE("the relaxation decides a whole bipartite graph, and nothing of an odd cycle") {
  const auto open_vertices = [](const std::string& family) {
    Random random(1, Stream::test);
    const Graph graph = generate_graph(family, random, false);
    return std::ranges::count(cover::solve_relaxation(graph, [] {}), cover::VertexStatus::open);
  };
  CHECK(open_vertices("lattice:side=6,dim=3") == 0);
  CHECK(open_vertices("lattice:side=7,dim=1") == 7);
}

TEST_CASE("large grids, bipartite graphs and unions are proved with hardly any search") {
  SolveOptions options;
  options.time_limit = 0;
  options.node_limit = 10'000;
  for (const auto& problem :
       {cover::independent_set_problem(), coloring::problem(), cut::max_cut_problem()}) {
    for (const char* family :
         {"grid:side=60", "planted:n=3000,groups=2,p=0.01", "er:n=12,p=0.4,copies=300"}) {
      INFO(problem->name(), " ", family);
      CHECK(solve_generated(*problem, family, 0, options, "learned").status == Status::optimal);
    }
  }
}

TEST_CASE("hard parts share a node limit, each is improved, and the run repeats") {
  SolveOptions options;
  options.time_limit = 0;
  options.node_limit = 300;
  const auto problem = cut::max_cut_problem();
  const Result result = solve_generated(*problem, "er:n=120,p=0.2,copies=3", 0, options);
  CHECK(result.status == Status::feasible);
  CHECK(result.limited);
  CHECK(result.nodes == options.node_limit);
  CHECK(result.improvements.size() > 2);
  CHECK(result.bound > result.objective);
  CHECK(solve_generated(*problem, "er:n=120,p=0.2,copies=3", 0, options).solution ==
        result.solution);
}

TEST_CASE("on hard graphs the problems' own local searches beat their greedy solutions") {
  for (const auto& problem :
       {cover::clique_problem(), coloring::problem(), cut::max_cut_problem()}) {
    CAPTURE(problem->name());
    Random random(1, Stream::test);
    const auto instance = problem->generate("er:n=200,p=0.7", random);
    const CostedSolution greedy = instance->quick_solution().value();
    CostedSolution best = greedy;
    const std::unique_ptr<LocalSearch> search = instance->local_search(greedy, random);
    for (int step = 0; step < 200; ++step) {
      best = search->advance(best.cost).value_or(best);
      CHECK(instance->check(best.solution).value_or(-1) ==
            doctest::Approx(instance->facts.objective(best.cost)));
    }
    CHECK(best.cost < greedy.cost);
  }
}

}  // namespace graft::test
