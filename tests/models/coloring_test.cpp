#include <set>

#include "coloring/edges.hpp"
#include "coloring/model.hpp"
#include "coloring/problem.hpp"
#include "graft/graph/generators.hpp"
#include "support/solving.hpp"

namespace graft::test {

TEST_CASE("colouring ignores loops, and handles no edges and no vertices") {
  const auto problem = coloring::problem();
  CHECK(solve_to_optimality(*problem, "a.col", "p edge 3 3\ne 1 2\ne 2 3\ne 1 1\n") == 2);
  CHECK(solve_to_optimality(*problem, "a.col", "p edge 3 0\n") == 1);
  CHECK(solve_to_optimality(*problem, "a.col", "p edge 0 0\n") == 0);
  CHECK_FALSE(read_test_instance(*problem, "a.col", "p edge 2 1\ne 1 2\n")->check({0, 0}));
}

TEST_CASE("a clique as large as the colouring proves it without search, past 64 colours too") {
  Random random(1, Stream::test);
  const auto problem = coloring::problem();
  SolveOptions options;
  options.search = Search::dive;
  const Result result = solve(*problem->generate("er:n=100,p=0.998", random),
                              Branchers::named(*problem, "learned"), options);
  CHECK(result.objective > 64);
  CHECK(result.status == Status::optimal);
}

TEST_CASE("on sparse graphs a dive needs no more colours than DSATUR") {
  const auto problem = coloring::problem();
  SolveOptions options;
  options.search = Search::dive;
  for (const char* family :
       {"lattice:side=20,dim=2", "ba:n=500,m=4", "grid:side=50", "ba:n=3000,m=4"}) {
    Random random(1, Stream::test);
    const auto instance = problem->generate(family, random);
    CHECK(solve(*instance, Branchers::named(*problem, "learned"), options).objective.value() <=
          solve(*instance, Branchers::named(*problem, "rule"), options).objective.value());
  }
}

TEST_CASE("removing the first unused colour from a domain removes all unused colours") {
  coloring::ColouringModel model(std::make_shared<const Graph>(3, std::vector<Edge>{{0, 1}}),
                                 {{0, 1}}, 3);
  model.decide(2, 0, false);
  model.status();
  CHECK(model.domains().count(2) == 2);
  coloring::ColouringModel wide(
      std::make_shared<const Graph>(5, std::vector<Edge>{{0, 1}, {0, 2}, {0, 3}}), {{0, 1}}, 5);
  wide.decide(4, 2, false);
  wide.status();
  CHECK(wide.domains().max(4) == 1);
}

TEST_CASE("the colours encoding does not depend on how the colours in use are numbered") {
  Random random(1, Stream::test);
  const Graph graph = generate_graph("er:n=20,p=0.4", random, false);
  const auto move_rows = [&](const std::array<int, 4>& colours) {
    coloring::ColouringModel space(std::make_shared<const Graph>(), {}, std::nullopt);
    Gecode::IntVarArgs x(space, graph.size(), 0, 9);
    for (int v = 0; v < 4; ++v) Gecode::rel(space, x[v], Gecode::IRT_EQ, colours.at(v));
    coloring::post_proper_colouring(space, x, std::make_shared<const Graph>(graph));
    space.status();
    const Gecode::ViewArray<Gecode::Int::IntView> views(space, x);
    Residual residual;
    colours_encoding(Objective::proof).encode(graph, Domains(views), residual);
    const int width = length(residual.move_features) / length(residual.moves);
    std::multiset<std::vector<float>> rows;
    for (auto row = residual.move_features.begin(); row != residual.move_features.end();
         row += width) {
      rows.emplace(row, row + width);
    }
    return std::pair(residual.node_features, rows);
  };
  CHECK(move_rows({0, 1, 2, 3}) == move_rows({2, 0, 3, 1}));
}

}  // namespace graft::test
