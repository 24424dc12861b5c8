#include <format>

#include "balanced_cut/problem.hpp"
#include "support/brute_force.hpp"
#include "support/solving.hpp"
#include "tsptw/problem.hpp"

namespace graft::test {

TEST_CASE("a balanced cut can weigh less than the maximum cut") {
  const std::string star = "5 4\n1 2 1\n1 3 1\n1 4 1\n1 5 1\n";
  CHECK(solve_to_optimality(*balanced_cut::problem(), "a.mc", star) == 3);
  CHECK(solve_to_optimality(*balanced_cut::problem(), "a.mc", "2 1\n1 2 -5\n") == -5);
  CHECK_FALSE(read_test_instance(*balanced_cut::problem(), "a.mc", star)->check({1, 0, 0, 0, 0}));
}

TEST_CASE("time windows order the tour, waiting is free, and the return must be in time") {
  const std::string times = "3\n0 1 5\n5 0 1\n1 5 0\n";
  const auto problem = tsptw::problem();
  CHECK(solve_to_optimality(*problem, "a.txt", times + "0 99\n40 50\n0 99\n") == 3);
  const Result forced = solved(*problem, "a.txt", times + "0 99\n40 50\n0 9\n");
  CHECK(forced.objective == 15);
  CHECK(forced.solution == Solution{0, 2, 1});
  CHECK(solved(*problem, "a.txt", times + "0 41\n40 50\n0 99\n").status == Status::infeasible);
  CHECK(solved(*problem, "a.txt", times + "0 99\n50 40\n0 99\n").status == Status::infeasible);
  CHECK(solve_to_optimality(*problem, "a.txt", "2\n0 0.1\n0.2 0\n0 0.3\n0 1\n# a remark\n") == 0.3);
  check_refused([&] { read_test_instance(*problem, "a.txt", times + "0 99\n"); }, "cut short");
}

TEST_CASE("random timetables, many of them infeasible, match brute force") {
  for (int i = 0; i < 300; ++i) {
    Random random(i, Stream::test);
    const int n = random.draw_integer(2, 7);
    std::string text = std::format("{}\n", n);
    for (int k = 0; k < n * n; ++k) text += std::format("{} ", random.draw_index(100) / 10.0);
    text += std::format("\n{} {}\n", random.draw_index(3), random.draw_integer(4 * n, 9 * n));
    for (int k = 1; k < n; ++k) {
      const int opens = random.draw_index(4 * n);
      text += std::format("{} {}\n", opens, opens + random.draw_index(15));
    }
    CAPTURE(text);
    const std::optional<double> optimum =
        solve_by_brute_force(*read_test_instance(*tsptw::problem(), "a.txt", text));
    const Result result = solved(*tsptw::problem(), "a.txt", text);
    CHECK(result.status == (optimum ? Status::optimal : Status::infeasible));
    CHECK(result.objective.value_or(-1) == doctest::Approx(optimum.value_or(-1)));
  }
}

}  // namespace graft::test
