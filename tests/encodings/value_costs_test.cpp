#include "graft/model/value_costs.hpp"

#include "encodings/model_fixture.hpp"
#include "support/support.hpp"

namespace graft::test {

TEST_CASE("value costs follow a table, also once a later node has more values") {
  ModelFixture narrow({{2, 3}, {0, 90}});
  narrow.minimise({0, 2});
  narrow.graph.variables[0].lookups.push_back({.result = 1, .first = 1, .table = {7, 40, 30, 9}});
  ValueCosts costs(narrow.graph);
  costs.tabulate(narrow.variables.domains(), 0);
  CHECK(costs.range(narrow.variables.domains(), 0).cheapest == 3);

  const UnconstrainedVariables wide({{1, 4}, {0, 90}});
  for (const int variable : {0, 1}) costs.tabulate(wide.domains(), variable);
  const ValueCosts::Range range = costs.range(wide.domains(), 0);
  CHECK(range.cheapest == 1);
  CHECK(range.regret() == 4);
  CHECK(range.most == 80);
  CHECK_FALSE(costs.has_table(1));
  CHECK(costs.of(1, 5) - costs.of(1, 4) == 2);
}

}  // namespace graft::test
