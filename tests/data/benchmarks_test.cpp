// The public benchmark files in the folder that GRAFT_DATA names.

#include <format>

#include "graft/base/tables/table.hpp"
#include "graft/search/solve.hpp"
#include "problems.hpp"
#include "support/support.hpp"

namespace graft::test {

TEST_CASE("every benchmark file has its listed size, and no answer contradicts its listed value") {
  const char* data = std::getenv("GRAFT_DATA");
  if (data == nullptr) {
    MESSAGE("skipped: GRAFT_DATA is not set");
    return;
  }
  const std::string text = read_file(std::format("{}/best.tsv", data));
  Table table(Lines("best.tsv", text));
  table.next();
  const Problems problems = stock_problems();
  while (table.next()) {
    const auto problem = std::ranges::find(problems, table.fields()[1], &Problem::name);
    if (problem == problems.end()) continue;
    const std::string path = std::format("{}/{}", data, table.fields()[0]);
    CAPTURE(path);
    const std::unique_ptr<Instance> instance = (*problem)->read(path, "");
    CHECK(instance->facts.vertices == table.number(2, "vertices"));
    CHECK(instance->facts.edges == table.number(3, "edges"));

    SolveOptions options;
    options.time_limit = 0;
    options.node_limit = instance->facts.vertices + 500;
    const Result result = solve(*instance, Branchers::named(**problem, "learned"), options);
    const double listed = table.number(4, "value");
    REQUIRE(result.objective);
    CHECK(instance->check(result.solution) == result.objective);
    if (result.bound) CHECK_FALSE(instance->facts.better(listed, *result.bound));
    if (result.status == Status::optimal) CHECK(result.objective == listed);
    if (table.fields()[5] == "optimal") {
      CHECK_FALSE(instance->facts.better(result.objective.value_or(listed), listed));
    }
  }
}

}  // namespace graft::test
