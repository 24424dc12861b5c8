// Models with floats, through each version of MiniZinc.

#include "graft/base/random.hpp"
#include "graft/minizinc/floats/simplex.hpp"
#include "minizinc/solutions.hpp"
#include "minizinc/versions.hpp"

namespace graft::test {
namespace {

struct FloatCase {
  std::string model;  ///< A file in faults/, or else the model itself.
  std::function<bool(const ProcessResult&)> is_right;
};

void check_float_cases(const std::vector<FloatCase>& cases, const std::vector<MiniZinc>& versions,
                       const std::vector<std::string>& options = {}) {
  const TemporaryDirectory directory;
  std::vector<std::string> names;
  for (const auto& [model, is_right] : cases) {
    directory.file(names.emplace_back(std::format("m{}", names.size())) + ".mzn",
                   model.ends_with(".mzn")
                       ? read_file(GRAFT_SOURCE "/tests/minizinc/faults/" + model)
                       : model);
  }
  std::vector<std::string> limited = options;
  limited.insert(limited.end(), {"-node", "300000"});
  for (const MiniZinc& version : versions) {
    version.flatten(directory, names);
    for (int i = 0; i < length(cases); ++i) {
      const ProcessResult run = solve_flatzinc(read_file(directory / (names[i] + ".fzn")), limited);
      INFO(version.name(), " ", cases[i].model, "\n", run.out, run.err);
      CHECK(cases[i].is_right(run));
    }
  }
}

FloatCase expect_output(std::string model, std::string part) {
  return {std::move(model),
          [part = std::move(part)](const ProcessResult& run) { return run.has_output_text(part); }};
}

FloatCase expect_value(std::string model, double expected) {
  return {std::move(model), [=](const ProcessResult& run) {
            return std::abs(read_last_value(run, "x = ") - expected) < 1e-6;
          }};
}

}  // namespace

TEST_CASE("strict comparisons and != hold on the printed floats") {
  const auto differ = [](const ProcessResult& run) {
    return read_last_value(run, "x = ") != read_last_value(run, "y = ");
  };
  const std::string xy = "var 0.0..3.0: x; var 0.0..3.0: y; ";
  check_float_cases(
      {{"float-digits.mzn",
        [](const ProcessResult& run) {
          return read_last_value(run, "high = ") > read_last_value(run, "low = ") &&
                 read_last_value(run, "low = ") > 3;
        }},
       {"float-ne.mzn", differ},
       {xy + "constraint abs(x - y) > 0.0;", differ},
       {xy + "constraint x > y; solve minimize x;", differ},
       {"var 1.0..3.0: x; constraint x != 2.0; solve minimize abs(x - 2.0);",
        [](const ProcessResult& run) { return read_last_value(run, "x = ") != 2; }},
       expect_output("float-division.mzn", "UNSATISFIABLE"),
       expect_output(xy + "constraint x < y /\\ y < x;", "UNSATISFIABLE"),
       expect_output(xy + "constraint x + y = 2.0 /\\ x - y = 0.0 /\\ x != y;", "UNSATISFIABLE"),
       expect_output("var 0.0..6.0: x; var 0..9: n; constraint n - 1 < x; solve maximize n;",
                     "n = 6;")},
      list_minizinc_versions());
}

TEST_CASE("float equations hold despite rounding, and their values are printed as literals") {
  check_float_cases(
      {expect_output("float-exponent.mzn", "grams = 0.000001;"),
       expect_output("var 1..2: n; var float: x; constraint x = 1e-12 * n;", "x = 1.0e-12;"),
       expect_output("var 1..2: n; var float: x; constraint x = 1e19 * n;", "x = 1.0e+19;"),
       expect_output("var float: x; constraint 3.0 * x = 1.0;", "x = 0.333333333333333"),
       expect_output("float-decimal.mzn", "----------"),
       expect_output("var 1..9: n; constraint 0.1 * n = 0.3;", "n = 3;"),
       expect_output("float-pow.mzn", "side = 4.0;"),
       expect_output("float-unbounded.mzn", "x = 2.0;\ny = 1.0;"),
       expect_value("var -9.0..0.0: x; constraint pow(x, 3.0) = -8.0;", -2),
       expect_value("var 0.0..99.0: x; constraint pow(x, 0.5) = 3.0;", 9),
       expect_value("var 0.0..99.0: x; constraint pow(2.0, x) = 10.0;", std::log2(10)),
       expect_value("var 0.0..3.0: x; constraint cos(x) = x;", 0.7390851332),
       expect_value("var 1.0..4.0: x; constraint sin(x) = 0.0;", 3.1415926536),
       expect_value("var float: x; constraint exp(x) = 5.0;", std::log(5)),
       expect_value("var -9.0..9.0: x; constraint tanh(x) = 0.5;", std::atanh(0.5))},
      {MiniZinc()});
  check_float_cases({expect_output("var -9.0..9.0: x; constraint x * x = 4.0;",
                                   "x = 2.0;\n----------\nx = -2.0;\n----------\n==========")},
                    {MiniZinc()}, {"-a"});
}

TEST_CASE("rounding a float is exact") {
  // MiniZinc 2.6 has no ceil for variables.
  check_float_cases(
      {{"float-ceil.mzn",
        [](const ProcessResult& run) { return read_last_value(run, "load = ") > 6; }},
       expect_output("array[1..4] of var -3.0..3.0: x; array[1..4] of var -9..9: n;"
                     "constraint forall(i in 1..4)(n[i] = round(x[i]));"
                     "constraint forall(i in 1..4)(2.0 * x[i] = [-3, -1, 1, 3][i]);",
                     "[-2, -1, 1, 2]")},
      list_minizinc_versions() | std::views::drop(1) | std::ranges::to<std::vector>());
}

TEST_CASE("a float objective converges, and an unbounded one is an error") {
  const std::string xy = "var 0.0..10.0: x; var 0.0..10.0: y; ";
  check_float_cases(
      {expect_output("float-creep.mzn", "a = 3.0;\nb = 1.5;\n----------\n=========="),
       expect_output(xy + "constraint x + y <= 7.0; solve maximize x + y;", "=========="),
       expect_output(xy + "var 0..3: n; constraint x + y <= 2.5 * n /\\ (x <= 1.0 \\/ y >= 4.0);"
                          "solve maximize 3.0 * x + 2.0 * y - n;",
                     "n = 3;\nx = 3.5;\ny = 4.0;\n----------\n====="),
       expect_value(xy + "constraint x * y >= 9.0 /\\ y <= 2.0; solve minimize x;", 4.5),
       {xy + "constraint x + y <= 7.0; solve maximize x * y;",
        [](const ProcessResult& run) {
          return std::abs(read_last_value(run, "x = ") * read_last_value(run, "y = ") - 12.25) <
                 1e-6;
        }},
       {"var float: x; constraint x >= 1.0; solve maximize x;",
        [](const ProcessResult& run) {
          return run.has_error_text("x improves without limit") && run.out.empty();
        }}},
      list_minizinc_versions());
}

TEST_CASE("the simplex method finds the best vertex of random planar programs") {
  using flatzinc::LinearProgram;
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed, Stream::test);
    const auto draw = [&] { return static_cast<long double>(random.draw_integer(-4, 4)); };
    LinearProgram program{{{-5, 5}, {-5, 5}}, {draw(), draw()}, {}, {}, {}};
    // a x + b y <= c
    std::vector<std::array<long double, 3>> lines{{1, 0, 5}, {-1, 0, 5}, {0, 1, 5}, {0, -1, 5}};
    for (int row = 0; row < 5; ++row) {
      const auto [a, b, c] = lines.emplace_back(std::array{draw(), draw(), draw()});
      program.rows.push_back({a, b});
      program.row_bounds.push_back({-std::numeric_limits<long double>::infinity(), c});
    }
    const auto compute_cost = [costs = program.costs](long double x, long double y) {
      return (costs[0] * x) + (costs[1] * y);
    };
    std::optional<long double> best;
    for (const auto& [p, q] : std::views::cartesian_product(lines, lines)) {
      const long double determinant = (p[0] * q[1]) - (p[1] * q[0]);
      if (determinant == 0) continue;
      const long double x = ((p[2] * q[1]) - (p[1] * q[2])) / determinant;
      const long double y = ((p[0] * q[2]) - (p[2] * q[0])) / determinant;
      if (std::ranges::all_of(lines, [&](const auto& line) {
            return (line[0] * x) + (line[1] * y) <= line[2] + 1e-12;
          }))
        best = std::min(best.value_or(1e9), compute_cost(x, y));
    }
    REQUIRE(program.solve() ==
            (best ? LinearProgram::Status::optimal : LinearProgram::Status::infeasible));
    if (best)
      CHECK(std::abs(compute_cost(program.solution[0], program.solution[1]) - *best) < 1e-9);
  }
}

}  // namespace graft::test
