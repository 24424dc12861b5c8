#include <doctest/doctest.h>

#include "encodings/model_fixture.hpp"

namespace graft::test {

TEST_CASE(
    "without constraints, a variable's field favours its cheaper bound in proportion to the "
    "saving") {
  ModelFixture model({{0, 1}, {0, 1}, {3, 7}, {0, 1}});
  model.minimise({1, -2, 1, 0});
  model.estimate();
  CHECK(model.get_field(0) < 0);
  CHECK(model.get_field(1) == doctest::Approx(-2 * model.get_field(0)));
  CHECK(model.get_field(2) == doctest::Approx(4 * model.get_field(0)));
  CHECK(model.get_field(3) == 0);
}

TEST_CASE("a knapsack's dual value ranks the items by their profit for each unit of weight") {
  // The efficiencies fall from 0.5 to 0.05, in an order that is neither the profits' nor the
  // weights'. The linear relaxation takes the first two items and half of the third.
  const std::vector<float> weights{2, 5, 4, 3, 6};
  ModelFixture model(make_equal_domains(5, 0, 1));
  model.minimise({-1, -2, -1, -0.3F, -0.3F});
  model.add_linear(weights, Kind::at_most, 9);
  model.estimate();
  CHECK(model.duals.dual_value[0] > 0);
  for (int i = 1; i < 5; ++i) {
    CHECK(model.get_field(i - 1) / weights[i - 1] > model.get_field(i) / weights[i]);
  }
  CHECK(model.get_field(1) > 0);
  CHECK(model.get_field(3) < 0);
  for (const int whole : {0, 1, 3, 4})
    CHECK(std::abs(model.get_field(2)) < std::abs(model.get_field(whole)));
}

TEST_CASE("a tighter capacity has a higher dual value") {
  float last = 0;
  for (const int capacity : {8, 5, 2}) {
    ModelFixture model(make_equal_domains(4, 0, 1));
    model.minimise({-1, -1.2F, -0.8F, -1});
    model.add_linear({2, 3, 2, 3}, Kind::at_most, capacity);
    model.estimate();
    CHECK(model.duals.dual_value[0] > last);
    last = model.duals.dual_value[0];
  }
}

TEST_CASE("only an active constraint has a dual value") {
  ModelFixture model(make_equal_domains(4, 0, 1));
  model.minimise({-1, -1, 1, 1});
  model.add_linear({1, 1, 0, 0}, Kind::at_most, 1);
  model.add_linear({0, 0, 1, 1}, Kind::at_most, 1);  // Inactive at the optimum.
  model.add_linear({1, 1, 1, 1}, Kind::at_most, 4);  // Entailed.
  model.add_linear({1, 1, 1, 0}, Kind::equal, 0);
  model.graph.constraints.back().defines_objective = true;
  model.add_all_different({0, 2});
  model.estimate();
  REQUIRE(model.duals.dual_value.size() == 4);
  CHECK(model.duals.dual_value[0] > 0);
  for (const int c : {1, 2, 3}) CHECK(model.duals.dual_value[c] == 0);
}

TEST_CASE("an equation's dual value has the opposite sign of the gradient") {
  const auto dual_value = [](float gradient) {
    ModelFixture model(make_equal_domains(4, 0, 1));
    model.minimise(std::vector(4, gradient));
    model.add_linear({1, 1, 1, 1}, Kind::equal, 2);
    model.estimate();
    return model.duals.dual_value[0];
  };
  CHECK(dual_value(-1) > 0);
  CHECK(dual_value(1) == doctest::Approx(-dual_value(-1)));
  CHECK(dual_value(0) == doctest::Approx(0));
}

TEST_CASE("the dual values of a star's edges put its centre in the cover, and no leaf") {
  ModelFixture model(make_equal_domains(5, 0, 1));
  model.minimise({1, 1, 1, 1, 1});
  for (int leaf = 1; leaf < 5; ++leaf) {
    std::vector<float> clause(5, 0);
    clause[0] = clause[leaf] = -1;
    model.add_linear(clause, Kind::at_most, -1);
  }
  model.estimate();
  CHECK(model.get_field(0) > 0);
  for (int leaf = 1; leaf < 5; ++leaf) {
    CHECK(model.get_field(leaf) < 0);
    CHECK(model.get_field(leaf) == doctest::Approx(model.get_field(1)));
  }
}

TEST_CASE("restating a model preserves its dual values") {
  ModelFixture plain(make_equal_domains(3, 0, 1));
  plain.minimise({-1, -2, -1.5F});
  plain.add_linear({2, 3, 4}, Kind::at_most, 5);
  plain.estimate();
  const auto check_same = [&](ModelFixture& model, float sign_of_first = 1) {
    model.estimate();
    CHECK(model.duals.dual_value[0] == doctest::Approx(plain.duals.dual_value[0]));
    CHECK(sign_of_first * model.get_field(0) == doctest::Approx(plain.get_field(0)));
    CHECK(model.get_field(2) == doctest::Approx(plain.get_field(2)));
  };

  ModelFixture scaled(make_equal_domains(3, 0, 1));
  scaled.minimise({-1, -2, -1.5F});
  scaled.add_linear({2000, 3000, 4000}, Kind::at_most, 5000);
  check_same(scaled);

  ModelFixture shifted({{10, 11}, {0, 1}, {0, 2}});
  shifted.minimise({-1, -2, -0.75F});
  shifted.add_linear({2, 3, 2}, Kind::at_most, 25);
  check_same(shifted);

  ModelFixture complemented(make_equal_domains(3, 0, 1));
  complemented.minimise({1, -2, -1.5F});
  complemented.add_linear({-2, 3, 4}, Kind::at_most, 3);
  check_same(complemented, -1);

  ModelFixture with_assigned({{0, 1}, {0, 1}, {0, 1}, {1, 1}});
  with_assigned.minimise({-1, -2, -1.5F, -9});
  with_assigned.add_linear({2, 3, 4, 6}, Kind::at_most, 11);
  check_same(with_assigned);
}

TEST_CASE("a reused DualValues keeps no state of the last model") {
  ModelFixture model(make_equal_domains(3, 0, 1));
  model.minimise({-1, -2, -1.5F});
  model.add_linear({2, 3, 4}, Kind::at_most, 5);
  model.estimate();
  const float fresh = model.get_field(0);
  model.minimise({-5, 1, -3});
  model.estimate();
  CHECK(model.get_field(0) != fresh);
  model.minimise({-1, -2, -1.5F});
  model.estimate();
  CHECK(model.get_field(0) == fresh);
}

}  // namespace graft::test
