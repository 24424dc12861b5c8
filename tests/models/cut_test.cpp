#include <format>

#include "cut/model.hpp"
#include "cut/problem.hpp"
#include "graft/graph/generators.hpp"
#include "support/brute_force.hpp"
#include "support/solving.hpp"

namespace graft::test {

TEST_CASE("a cut keeps negative, zero and fractional weights, and ignores loops") {
  const auto problem = cut::max_cut_problem();
  CHECK(solve_to_optimality(*problem, "a.mc", "3 3\n1 2 -1\n2 3 2\n1 3 0\n") == 2);
  CHECK(solve_to_optimality(*problem, "a.mc", "3 3\n1 2 0.1\n2 3 0.2\n1 3 0.05\n") == 0.3);
  CHECK(solve_to_optimality(*problem, "a.mc", "3 2\n1 2 -1\n2 3 -2\n") == 0);
  CHECK(solve_to_optimality(*problem, "a.mc", "2 2\n1 2 0\n1 1 5\n") == 0);
  CHECK(solve_to_optimality(*problem, "a.mc", "0 0\n") == 0);
}

TEST_CASE("totals beyond Gecode's integers are scaled, and rounding never changes an optimum") {
  const auto problem = cut::max_cut_problem();
  CHECK(solve_to_optimality(*problem, "a.mc", "3 3\n1 2 3e9\n2 3 4e9\n1 3 5e9\n") == 9e9);
  // The three cuts differ by less than one scaled unit.
  CHECK(solve_to_optimality(*problem, "a.mc",
                            "3 3\n1 2 1000000000001\n2 3 1000000000003\n1 3 1000000000002\n") ==
        2000000000005);
  for (int i = 0; i < 30; ++i) {
    Random random(i, Stream::test);
    std::string text;
    for (const Edge& edge : generate_graph("er:n=9,p=0.6", random, false).edges()) {
      text += std::format("{} {} {}\n", edge.u, edge.v,
                          random.draw_index(3) + (random.draw_uniform_real() * 1e-10));
    }
    CHECK(solve_to_optimality(*problem, "a.edges", text) ==
          doctest::Approx(*solve_by_brute_force(*read_test_instance(*problem, "a.edges", text)))
              .epsilon(1e-14));
  }
}

TEST_CASE("the cut bound detects frustrated cycles among open vertices") {
  // Vertex 0 is pinned, and far from a triangle and a pentagon that each lose an edge.
  const std::vector<Edge> edges{{0, 1, 9}, {0, 9, 9}, {1, 2, 1}, {2, 3, 1}, {3, 1, 1}, {3, 4, 1},
                                {4, 5, 2}, {5, 6, 2}, {6, 7, 2}, {7, 8, 2}, {8, 4, 2}};
  cut::CutModel model(std::make_shared<const Graph>(10, edges), Reductions::off);
  model.status();
  CHECK(model.cost().min() == 3);
}

TEST_CASE("the sides encoding is symmetric in the two sides") {
  Random random(1, Stream::test);
  const Graph graph = generate_graph("er:n=20,p=0.4,negative=0.5", random, true);
  const auto encoded = [&](int side) {
    cut::CutModel space(std::make_shared<const Graph>(), Reductions::off);
    Gecode::BoolVarArgs x(space, graph.size(), 0, 1);
    for (int v = 0; v < 4; ++v) Gecode::rel(space, x[v], Gecode::IRT_EQ, (v + side) % 2);
    const Gecode::ViewArray<Gecode::Int::BoolView> views(space, x);
    Residual residual;
    sides_encoding().encode(graph, Domains(views), residual);
    return residual;
  };
  CHECK(encoded(0).node_features == encoded(1).node_features);
  CHECK(encoded(0).scales == encoded(1).scales);
  CHECK(encoded(0).moves[0].value != encoded(1).moves[0].value);
}

}  // namespace graft::test
