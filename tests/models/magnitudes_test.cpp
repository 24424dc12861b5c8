// Weights of very different magnitudes in one instance, and coincident cities.

#include <format>

#include "problems.hpp"
#include "support/brute_force.hpp"
#include "support/solving.hpp"

namespace graft::test {
namespace {

using Entry = std::function<double(int, int)>;

std::string format_matrix(int n, const Entry& entry) {
  std::string text;
  for (int i = 0; i < n * n; ++i)
    text += std::format("{}{}", entry(i / n, i % n), i % n == n - 1 ? '\n' : ' ');
  return text;
}

std::string format_matrix_file(int n, const Entry& entry) {
  return std::format(
      "TYPE: ATSP\nDIMENSION: {}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_SECTION\n{}", n,
      format_matrix(n, entry));
}

void check_against_brute_force(const Problem& problem, const std::string& name,
                               const std::string& text) {
  CAPTURE(text);
  const std::unique_ptr<Instance> instance = read_test_instance(problem, name, text);
  const std::optional<double> optimum = solve_by_brute_force(*instance);
  const Result result = solve(*instance, Branchers::named(problem, "learned"), {});
  CHECK(result.status == (optimum ? Status::optimal : Status::infeasible));
  CHECK(result.objective.value_or(-1) == doctest::Approx(optimum.value_or(-1)).epsilon(1e-12));
}

}  // namespace

TEST_CASE("forbidden distances, however huge, give the tour that moderate ones do") {
  constexpr int n = 40;
  for (const std::vector<double>& huge :
       std::vector<std::vector<double>>{{1e30}, {1e300}, {1e30, 1e20, 9e99}}) {
    for (const double probability : {0.002, 0.7}) {
      const auto file = [&](const std::vector<double>& forbidden) {
        return format_matrix_file(n, [&](int from, int to) {
          Random random((std::min(from, to) * n) + std::max(from, to), Stream::test);
          const double distance = random.draw_integer(1, 999);
          return random.draw_bernoulli(probability) || from + to == 1
                     ? random.draw_element(forbidden)
                     : distance;
        });
      };
      SolveOptions options;
      options.time_limit = 0;
      options.node_limit = 20'000;
      const Result result = solved(*tsp::problem(), "a.tsp", file(huge), options);
      CHECK(result.status == Status::optimal);
      CHECK(result.objective == solve_to_optimality(*tsp::problem(), "a.tsp", file({1e5})));
    }
  }
}

TEST_CASE("tiny instances with huge weights, avoidable or not, match brute force") {
  for (int i = 0; i < 150; ++i) {
    Random random(i, Stream::test);
    const int n = random.draw_integer(2, 7);
    const double probability = random.draw_uniform_real();
    const std::vector<double> huge =
        i % 3 == 0 ? std::vector{1e30, 1e12} : std::vector{i % 3 == 1 ? 1e30 : 1e10};
    const double unit = random.draw_element(std::array{1.0, 10.0, 7.0});
    const Entry weight = [&](int /*from*/, int /*to*/) {
      return random.draw_bernoulli(probability) ? random.draw_element(huge)
                                                : random.draw_index(50) / unit;
    };
    check_against_brute_force(*tsp::problem(), "a.tsp", format_matrix_file(n, weight));
    std::string windows;
    for (int stop = 0; stop < n; ++stop)
      windows += std::format("{} {}\n", random.draw_index(20), i % 2 == 0 ? 1e40 : 150.0);
    check_against_brute_force(*tsptw::problem(), "a.txt",
                              std::format("{}\n{}{}", n, format_matrix(n, weight), windows));
    // Huge weights of both signs would cancel, and leave the checker's sum to rounding errors.
    std::string edges = std::format("{} {}\n", n, n * (n - 1) / 2);
    for (int e = 0; e < n * n; ++e) {
      if (e / n < e % n)
        edges += std::format("{} {} {}\n", (e / n) + 1, (e % n) + 1,
                             (i % 2 == 0 ? 1 : -1) * weight(0, 0));
    }
    check_against_brute_force(*cut::max_cut_problem(), "a.mc", edges);
  }
}

TEST_CASE("a huge weight leaves the others exact") {
  CHECK(read_test_instance(*cut::max_cut_problem(), "a.mc", "3 3\n1 2 -1e30\n2 3 2\n1 3 0.5\n")
            ->facts.slack == 0);
  CHECK(read_test_instance(*tsptw::problem(), "a.txt",
                           "3\n0 1 1e30\n5 0 1\n1 5 0\n0 99\n0 99\n0 99\n")
            ->facts.slack == 0);
}

TEST_CASE("a window is missed by its last digit, whatever the date") {
  const auto status = [](std::string_view leg, std::string_view opens, std::string_view closes) {
    const std::string text = std::format("2\n0 {0}\n1 0\n{1} 9e18\n{1} {2}\n", leg, opens, closes);
    return solved(*tsptw::problem(), "a.txt", text).status;
  };
  CHECK(status("1001", "1700000000000", "1700000001000") == Status::infeasible);
  CHECK(status("1000", "1700000000000", "1700000001000") == Status::optimal);
  CHECK(status("1001", "1700000000000000", "1700000000001000") == Status::infeasible);
  CHECK(status("1.001", "1700000000.1", "1700000001.1") == Status::infeasible);
  CHECK(status("0.2", "1700000000.1", "1700000000.3") == Status::optimal);
  CHECK(status("1000.3333333333333", "1700000000000", "1700000001000") == Status::infeasible);
  check_refused([&] { status("1", "1700000000000000000", "1700000000000000001"); }, "coarser unit");
}

TEST_CASE("coincident cities have the optimum of their distinct locations") {
  Random random(1, Stream::test);
  std::string locations;
  for (int i = 0; i < 50; ++i)
    locations += std::format("{},{}\n", random.draw_index(1000), random.draw_index(1000));
  std::string cities;
  for (int copy = 0; copy < 20; ++copy) cities += locations;
  CHECK(solve_to_optimality(*tsp::problem(), "a.csv", "x,y\n" + cities) ==
        doctest::Approx(solve_to_optimality(*tsp::problem(), "a.csv", "x,y\n" + locations)));
}

TEST_CASE("coincident cities are visited separately where that is shorter, or an edge is fixed") {
  for (int i = 0; i < 150; ++i) {
    Random random(i, Stream::test);
    const int n = random.draw_integer(2, 7);
    std::vector<int> location(n);
    for (int& index : location) index = random.draw_index(4);
    std::array<double, 16> between{};
    for (double& distance : between) distance = random.draw_index(30);
    const std::string fixed = i % 3 == 0 ? std::format("FIXED_EDGES_SECTION\n{} 1\n-1\n", n) : "";
    const Entry distance = [&](int from, int to) {
      const auto [a, b] = std::minmax(location[from], location[to]);
      return a == b ? 0 : between[i % 2 == 0 ? (4 * a) + b : (4 * location[from]) + location[to]];
    };
    check_against_brute_force(*tsp::problem(), "a.tsp", format_matrix_file(n, distance) + fixed);
    std::string points =
        std::format("TYPE: TSP\nDIMENSION: {}\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n", n);
    for (int city = 0; city < n; ++city)
      points += std::format("{} {} {}\n", city + 1, random.draw_index(3), random.draw_index(3));
    check_against_brute_force(*tsp::problem(), "a.tsp", points + fixed);
  }
}

}  // namespace graft::test
