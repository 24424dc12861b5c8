#include <gecode/search.hh>

#include "cover/model.hpp"
#include "cover/problem.hpp"
#include "cover/scoring.hpp"
#include "graft/graph/generators.hpp"
#include "graft/search/solve.hpp"
#include "support/solving.hpp"

namespace graft::test {

TEST_CASE("a self loop forces its vertex into the cover, and a clique ignores it") {
  const std::string path = "p edge 3 3\ne 1 2\ne 2 3\ne 1 1\n";
  CHECK(solve_to_optimality(*cover::vertex_cover_problem(), "a.col", path) == 2);
  CHECK(solve_to_optimality(*cover::independent_set_problem(), "a.col", path) == 1);
  CHECK(solve_to_optimality(*cover::clique_problem(), "a.col", path) == 2);
}

TEST_CASE("names that differ in case are distinct vertices, with a note") {
  const auto instance =
      read_test_instance(*cover::clique_problem(), "a.csv", "from,to\nAnn Lee,Bo\nBo,ann lee\n");
  CHECK(instance->facts.vertices == 3);
  CHECK(instance->facts.notes.at(0).starts_with("'Ann Lee' and 'ann lee' are two vertices"));
}

TEST_CASE("the cover checkers refuse an uncovered edge, an inner edge and a missing edge") {
  const std::string path = "p edge 3 2\ne 1 2\ne 2 3\n";
  CHECK_FALSE(read_test_instance(*cover::vertex_cover_problem(), "a.col", path)->check({1, 0, 0}));
  CHECK_FALSE(
      read_test_instance(*cover::independent_set_problem(), "a.col", path)->check({1, 1, 0}));
  CHECK_FALSE(read_test_instance(*cover::clique_problem(), "a.col", path)->check({1, 0, 1}));
}

TEST_CASE("the cover bound detects cliques, and cliques in conflict") {
  const auto refutes = [](int vertices, const std::vector<Edge>& edges, int size) {
    cover::CoverModel model(std::make_shared<const Graph>(vertices, edges), {}, Reductions::off,
                            false);
    model.limit_cost(size);
    return model.status() == Gecode::SS_FAILED;
  };
  const std::vector<Edge> triangles{{0, 1}, {1, 2}, {0, 2}, {3, 4}, {4, 5}, {3, 5}};
  CHECK(refutes(6, triangles, 3));
  CHECK_FALSE(refutes(6, triangles, 4));
  const std::vector<Edge> pentagon{{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 0}};
  CHECK(refutes(5, pentagon, 2));
  CHECK_FALSE(refutes(5, pentagon, 3));
}

TEST_CASE("the shipped policy does not depend on the reductions, which a user's model may lack") {
  const auto problem = cover::vertex_cover_problem();
  std::map<std::string, double> sizes;
  for (const std::string name : {"learned", "degree"}) {
    for (int i = 0; i < 50; ++i) {
      Random random(1, Stream::test, i);
      SolveOptions options;
      options.search = Search::dive;
      options.reductions = false;
      sizes[name] += *solve(*problem->generate("ba:n=100,m=4", random),
                            Branchers::named(*problem, name), options)
                          .objective;
    }
  }
  CHECK(sizes["learned"] < sizes["degree"]);
}

TEST_CASE("replay-safe reductions keep the optimum when the engine recomputes") {
  const Branching rule(cover::make_degree_rule(Objective::proof));
  for (int i = 0; i < 100; ++i) {
    Random random(i, Stream::test);
    const auto graph =
        std::make_shared<const Graph>(generate_graph("er:n=45,p=0.12", random, false));
    const auto optimum = [&](Reductions reductions) {
      cover::CoverModel model(graph, {}, reductions, false);
      rule.post(model.subproblem(), 0);
      Gecode::BAB<Model> engine(&model);
      int best = -1;
      while (const std::unique_ptr<Model> next{engine.next()}) best = next->cost().val();
      return best;
    };
    CHECK(optimum(Reductions::replay_safe) == optimum(Reductions::off));
  }
}

}  // namespace graft::test
