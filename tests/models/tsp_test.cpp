#include <format>

#include "support/brute_force.hpp"
#include "support/solving.hpp"
#include "tsp/cities.hpp"
#include "tsp/problem.hpp"

namespace graft::test {
namespace {

std::string format_matrix_file(int n, const std::string& layout, const std::string& numbers) {
  return std::format(
      "TYPE: ATSP\nDIMENSION: {}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {}\n"
      "EDGE_WEIGHT_SECTION\n{}\n",
      n, layout, numbers);
}

std::string format_points_file(int n, const std::string& type, const std::string& rows) {
  return std::format("DIMENSION : {}\nEDGE_WEIGHT_TYPE : {}\nNODE_COORD_SECTION\n{}\n", n, type,
                     rows);
}

double read_first_distance(const std::string& type, const std::string& rows) {
  const TemporaryDirectory directory;
  return tsp::read_cities(directory.file("a.tsp", format_points_file(2, type, rows)), {})
      .distance(0, 1);
}

double solve_tour_length(const std::string& text, const std::string& name = "a.tsp") {
  return solve_to_optimality(*tsp::problem(), name, text);
}

}  // namespace

TEST_CASE("distances are TSPLIB's") {
  CHECK(read_first_distance("EUC_2D", "1 0 0\n2 1.5 2") == 3);  // Halves round up.
  CHECK(read_first_distance("CEIL_2D", "1 0 0\n2 1 1") == 2);
  CHECK(read_first_distance("MAN_2D", "1 0 0\n2 3 -4") == 7);
  CHECK(read_first_distance("MAX_3D", "1 0 0 0\n2 3 4 9") == 9);
  CHECK(read_first_distance("EUC_3D", "1 0 0 0\n2 2 3 6") == 7);
  CHECK(read_first_distance("ATT", "1 0 0\n2 30 40") == 16);
  // 0.59 is 59 minutes, not a degree less 41; 0.90 is a degree and a half.
  CHECK(read_first_distance("GEO", "1 0 0\n2 0 0.59") == 110);
  CHECK(read_first_distance("GEO", "1 0 0\n2 0 -0.90") == 167);
}

TEST_CASE("all nine matrix layouts give the same distances") {
  const auto reformat_matrix = [](const std::string& layout, const std::string& numbers) {
    return read_test_instance(*tsp::problem(), "a.tsp", format_matrix_file(4, layout, numbers))
        ->text();
  };
  const std::string full = reformat_matrix("FULL_MATRIX", "9999 1 2 3 1 0\n4 5 2 4 1e8 6 3\n5 6 0");
  for (const auto& [layout, numbers] :
       std::map<std::string, std::string>{{"UPPER_ROW", "1 2 3 4 5 6"},
                                          {"LOWER_COL", "1 2 3 4 5 6"},
                                          {"LOWER_ROW", "1 2 4 3 5 6"},
                                          {"UPPER_COL", "1 2 4 3 5 6"},
                                          {"UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"},
                                          {"LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"},
                                          {"LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"},
                                          {"UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"}}) {
    CHECK(reformat_matrix(layout, numbers) == full);
  }
}

TEST_CASE("TSPLIB keywords are read in any case and spacing") {
  CHECK(solve_tour_length("NAME:a\nType: TSP (a remark)\nDIMENSION:4\nedge_weight_type : euc_2d\n\n"
                          "NODE_COORD_SECTION\n001 0 0\n002 1.2e+03 0\n 004\t0 500\n003 1200 500\n"
                          "DISPLAY_DATA_SECTION\n1 0 0\n") == 3400);
}

TEST_CASE("zero distances are edges, and huge ones are used only if unavoidable") {
  CHECK(solve_tour_length(format_matrix_file(3, "FULL_MATRIX", "9999 0 7 7 9999 0 0 7 9999")) == 0);
  CHECK(solve_tour_length(format_matrix_file(4, "UPPER_ROW", "1 1e12 1 1 1e12 1")) == 4);
  CHECK(solve_tour_length(format_matrix_file(3, "UPPER_ROW", "3000000001 4e9 5e9")) == 12000000001);
}

TEST_CASE("fixed edges are honoured, or prove that there is no tour") {
  const std::string square = format_points_file(4, "MAN_2D", "1 0 0\n2 0 1\n3 1 1\n4 1 0");
  CHECK(solve_tour_length(square + "FIXED_EDGES_SECTION\n1 3\n-1\n") == 6);
  CHECK(solve_tour_length(square + "FIXED_EDGES_SECTION\n1 3\n3 2\n2 4\n4 1\n-1\n") == 6);
  for (const std::string conflicting : {"1 2\n2 3\n3 1\n", "1 2\n1 3\n1 4\n"}) {
    CHECK(solved(*tsp::problem(), "a.tsp",
                 std::format("{}FIXED_EDGES_SECTION\n{}", square, conflicting))
              .status == Status::infeasible);
  }
  CHECK(solve_tour_length(format_matrix_file(3, "FULL_MATRIX", "0 1 5 5 0 1 1 5 0") +
                          "FIXED_EDGES_SECTION\n2 1\n") == 15);
}

TEST_CASE("random matrices, asymmetric, negative and fractional, match brute force") {
  for (int i = 0; i < 150; ++i) {
    Random random(i, Stream::test);
    const int n = random.draw_integer(1, 8);
    std::string numbers;
    for (int k = 0; k < (i % 2 == 0 ? n * n : n * (n + 1) / 2); ++k) {
      numbers +=
          std::format("{} ", i % 3 == 0 ? random.draw_uniform_real() : random.draw_integer(-2, 9));
    }
    const std::string text =
        format_matrix_file(n, i % 2 == 0 ? "FULL_MATRIX" : "UPPER_DIAG_ROW", numbers);
    CAPTURE(text);
    CHECK(solve_tour_length(text) == doctest::Approx(*solve_by_brute_force(*read_test_instance(
                                                         *tsp::problem(), "a.tsp", text)))
                                         .epsilon(1e-13));
  }
}

TEST_CASE("a CSV of points is solved in its own units") {
  for (const std::string text :
       {"0,0\n0.003,0\n0.003,0.004\n", "My points\nName;X;Y\na b;0;0\nc;0,003;0\nd;0,003;0,004\n",
        "1 0 0\n2 0.003 0\n3 0.003 0.004\n", "y,x,note\n0,0,a\n0,0.003,a\n0.004,0.003,a\n"}) {
    CHECK(solve_tour_length(text, "a.csv") == doctest::Approx(0.012).epsilon(1e-12));
  }
  CHECK(solve_tour_length("city,lat,lon\nPole,90,0\nEquator,0,10\n", "a.csv") ==
        doctest::Approx(20015.1));
  CHECK(solve_tour_length("5,5\n5,5\n5,5\n5,5\n5,5\n", "a.csv") == 0);
}

TEST_CASE("a bad file of cities is refused with the cause") {
  check_refused([] { read_test_instance(*tsp::problem(), "a.csv", "a,1,2\nb,3,4\nTotal,4,6\n"); },
                "row of sums");
  const auto check_file_refused = [](const std::string& name, const std::string& text,
                                     const std::string& cause) {
    check_refused([&] { read_test_instance(*tsp::problem(), name, text); }, cause);
  };
  check_file_refused("a.tsp", format_points_file(1, "XRAY1", "1 0 0"),
                     "known: ATT, CEIL_2D, EUC_2D");
  check_file_refused("a.tsp", format_points_file(3, "EUC_2D", "1 0 0\n2 1 1"),
                     "line 5: NODE_COORD_SECTION has 6");
  check_file_refused("a.tsp", format_points_file(2, "EUC_2D", "1 0 0\n1 1 1"), "listed twice");
  check_file_refused("a.tsp", format_points_file(2'000'000, "EUC_2D", ""), "outside the limits");
  check_file_refused("a.tsp", format_matrix_file(3, "UPPER_ROW", "1 2 3 4"),
                     "has 4 numbers where 3 cities need 3");
  check_file_refused(
      "a.tsp", format_matrix_file(3, "UPPER_ROW", "1 2 3") + "FIXED_EDGES_SECTION\n1 4\n", "is 4");
  check_file_refused("a.csv", "5,0,0\n9,1,1\n2,4,4\n", "an id or a coordinate");
  check_file_refused("a.csv", "x,y\n1,2\n3,north\n", "line 3");
}

TEST_CASE("a dive ends in a tour under any brancher") {
  const auto problem = tsp::problem();
  SolveOptions options;
  options.search = Search::dive;
  options.time_limit = 0;
  for (const std::string_view name : {"untrained", "random", "input-order"}) {
    Random random(1, Stream::test);
    const Result result = solve(*problem->generate("clustered:n=120", random),
                                Branchers::named(*problem, name), options);
    CHECK(result.solution.size() == 120);
    CHECK(result.failures == 0);
  }
}

TEST_CASE("the bound is close to a dive's tour on tight clusters, lines and grids") {
  const auto problem = tsp::problem();
  SolveOptions options;
  options.search = Search::dive;
  for (const std::string family :
       {"clustered:n=120,clusters=6,spread=0.1", "lines:n=120", "grid:n=120"}) {
    CAPTURE(family);
    Random random(1, Stream::test);
    const Result result =
        solve(*problem->generate(family, random), Branchers::named(*problem, "rule"), options);
    CHECK(result.bound > 0.9 * result.objective.value());
  }
}

}  // namespace graft::test
