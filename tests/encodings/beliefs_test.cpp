#include "graft/encodings/beliefs.hpp"

#include <doctest/doctest.h>

#include "encodings/model_fixture.hpp"

namespace graft::test {
namespace {

/// For each vertex, its belief in side 1; 0 for one that is decided.
std::vector<float> compute_side_beliefs(const std::vector<TestDomain>& sides,
                                        const std::vector<Edge>& edges) {
  const UnconstrainedVariables variables(sides);
  SideBeliefs beliefs;
  beliefs.compute(Graph(length(sides), edges), variables.domains());
  std::vector<float> all(sides.size(), 0);
  for (int i = 0; i < beliefs.open.size(); ++i) all[beliefs.open.vertices[i]] = beliefs.belief[i];
  return all;
}

}  // namespace

TEST_CASE("each variable's beliefs are probabilities, even under extreme costs") {
  ModelFixture model({{1, 4}, {2, 5}, Gecode::IntSet({1, 3, 5}), {0, 1}, {0, 1'000'000}});
  model.minimise({1, -1e9F, 1e9F, -0.5F, 1});
  model.add_all_different({0, 1, 2});
  model.add_all_different({0, 3});
  model.add_linear({1, 2, 0, 3, 0}, Kind::at_most, 9);
  model.estimate();
  for (const Buffer<float>* stage : {&model.beliefs.early, &model.beliefs.belief}) {
    for (int i = 0; i < 5; ++i) {
      float total = 0;
      for (const int value : model.get_listed_values(i)) {
        CHECK((*stage)[model.get_entry(i, value)] > 0);
        total += (*stage)[model.get_entry(i, value)];
      }
      CHECK(total == doctest::Approx(1));
    }
  }
}

TEST_CASE("of a large domain, only the ends and the middle have beliefs") {
  constexpr int max_size = ValueBeliefs::max_listed_values;
  const Gecode::IntSet holed({{0, 400}, {600, 1000}});
  ModelFixture model({{1, max_size}, {0, max_size}, holed, Gecode::IntSet({2, 3, 900})});
  model.estimate();
  CHECK(length(model.get_listed_values(0)) == max_size);
  CHECK(model.get_listed_values(1) == std::vector{0, max_size / 2, max_size});
  CHECK(model.get_listed_values(2) == std::vector{0, 1000});
  CHECK(model.get_listed_values(3) == std::vector{2, 3, 900});
}

TEST_CASE("in an empty Latin square, all values are equally likely") {
  ModelFixture model(make_equal_domains(9, 1, 3));
  for (int i = 0; i < 3; ++i) {
    model.add_all_different({3 * i, (3 * i) + 1, (3 * i) + 2});
    model.add_all_different({i, i + 3, i + 6});
  }
  model.estimate();
  REQUIRE(model.beliefs.belief.size() == 27);
  for (const float belief : model.beliefs.belief) CHECK(belief == doctest::Approx(1.0 / 3));
}

TEST_CASE("a value that only one variable of a full row can take is almost certain") {
  ModelFixture model({{1, 2}, {1, 2}, {1, 3}});
  model.add_all_different({0, 1, 2});
  model.estimate();
  CHECK(model.get_belief(2, 3) > 0.99);
  CHECK(model.get_belief(0, 1) == doctest::Approx(0.5));
  // Two other variables would lose a 1, and each has one other value. None would lose the 3.
  CHECK(model.beliefs.pressure[model.get_entry(2, 1)] == doctest::Approx(2));
  CHECK(model.beliefs.pressure[model.get_entry(2, 3)] == doctest::Approx(0));
}

TEST_CASE("for two variables that differ, beliefs are the exact marginals") {
  // Of the three solutions (1, 2), (1, 3) and (2, 3), each variable avoids the shared value in two.
  ModelFixture pair({{1, 2}, {2, 3}});
  pair.add_all_different({0, 1});
  pair.estimate();
  CHECK(pair.get_belief(0, 1) == doctest::Approx(2.0 / 3).epsilon(0.002));
  CHECK(pair.get_belief(1, 3) == doctest::Approx(2.0 / 3).epsilon(0.002));
}

TEST_CASE("an all-different with a spare value favours uncontested values") {
  // The four solutions are (1, 2, 3), (1, 2, 4), (1, 3, 4) and (2, 3, 4). Within one constraint,
  // messages travel only one step, so the outer values stay below their exact marginal of 3/4.
  ModelFixture chain({{1, 2}, {2, 3}, {3, 4}});
  chain.add_all_different({0, 1, 2});
  chain.estimate();
  CHECK(chain.get_belief(0, 1) > 0.6);
  CHECK(chain.get_belief(0, 1) < 0.76);
  CHECK(chain.get_belief(1, 2) == doctest::Approx(0.5));
  CHECK(chain.get_belief(2, 4) == doctest::Approx(chain.get_belief(0, 1)));
}

TEST_CASE("values conflict after their shifts") {
  ModelFixture model({{1, 2}, {11, 12}});
  model.graph.add({Kind::differ, false, 0, {{0, 1, 11}, {1, 1, 0}}});
  model.estimate();
  CHECK(model.get_belief(0, 1) == doctest::Approx(1.0 / 3).epsilon(0.002));
  CHECK(model.get_belief(1, 12) == doctest::Approx(1.0 / 3).epsilon(0.002));
}

TEST_CASE("beliefs follow the cost, also through a table") {
  ModelFixture model({{1, 3}, {1, 4}, {0, 9}});
  model.minimise({0.2F, 0, 0.1F});
  model.graph.variables[1].lookups.push_back({2, 1, {5, 9, 0, 7}, 0});
  model.estimate();
  CHECK(model.get_belief(0, 1) > model.get_belief(0, 2));
  CHECK(model.get_belief(0, 2) > model.get_belief(0, 3));
  CHECK(model.find_likeliest(1) == 3);
  CHECK(model.get_belief(1, 1) > model.get_belief(1, 4));
  CHECK(model.get_belief(1, 4) > model.get_belief(1, 2));
}

TEST_CASE("a contested value goes to the variable that gains most from it") {
  ModelFixture model(make_equal_domains(2, 1, 2));
  model.minimise({0.05F, 1});
  model.add_all_different({0, 1});
  model.estimate();
  CHECK(model.find_likeliest(0) == 2);
  CHECK(model.find_likeliest(1) == 1);
}

TEST_CASE("along a path, sides alternate but for negative edges, with decreasing belief") {
  const TestDomain open(0, 1);
  // The decided vertex comes last, so each sweep propagates its message only one step.
  const std::vector<float> belief = compute_side_beliefs(
      {open, open, open, open, {0, 0}}, {{4, 3, 1}, {3, 2, 1}, {2, 1, -1}, {1, 0, 1}});
  CHECK(belief[3] > -belief[2]);
  CHECK(belief[2] < belief[1]);
  CHECK(-belief[1] > belief[0]);
  CHECK(belief[0] > 0);
}

TEST_CASE("the heavier of two decided neighbours determines a side") {
  const std::vector<TestDomain> sides{{0, 1}, {0, 0}, {1, 1}};
  // The unit is the norm of the weights 4 and 3, which is 5.
  CHECK(compute_side_beliefs(sides, {{0, 1, 4}, {0, 2, 3}})[0] == doctest::Approx(0.2));
  CHECK(compute_side_beliefs(sides, {{0, 1, 3}, {0, 2, 4}})[0] == doctest::Approx(-0.2));
}

TEST_CASE("side beliefs are symmetric in the sides, and ignore the size of the weights") {
  const TestDomain open(0, 1);
  const std::vector<Edge> edges{{0, 1, 2}, {1, 2, 1}, {2, 3, -3}, {3, 1, 1}, {3, 0, 4}};
  std::vector<Edge> heavy = edges;
  for (Edge& edge : heavy) edge.weight *= 1000;
  const std::vector<float> plain = compute_side_beliefs({{0, 0}, open, open, open}, edges);
  const std::vector<float> mirrored = compute_side_beliefs({{1, 1}, open, open, open}, edges);
  const std::vector<float> scaled = compute_side_beliefs({{0, 0}, open, open, open}, heavy);
  const std::vector<float> undecided = compute_side_beliefs({open, open, open, open}, edges);
  for (int v = 1; v < 4; ++v) {
    CHECK(plain[v] != 0);
    CHECK(mirrored[v] == doctest::Approx(-plain[v]));
    CHECK(scaled[v] == doctest::Approx(plain[v]));
    CHECK(undecided[v] == 0);
  }
}

}  // namespace graft::test
