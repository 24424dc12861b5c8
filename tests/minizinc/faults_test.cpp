// Models for which Gecode 6.2, or graft's use of it, once gave a wrong answer or none.

#include <format>

#include "minizinc/solutions.hpp"
#include "minizinc/versions.hpp"

namespace graft::test {
namespace {

const std::string complete = "==========\n";
const std::string unsatisfiable = "=====UNSATISFIABLE=====\n";

/// What `fzn-graft -a` should make of a model.
struct Expected {
  std::string model;   ///< A file in faults/, or else the model itself.
  int solutions = -1;  ///< How many it lists, if that is known.
  std::string last;    ///< Part of its last solution.
  std::string error;   ///< Part of its error. Without one, the search must be complete.
};

void check_outcome(const Expected& expected, const ProcessResult& run) {
  INFO(run.out.substr(run.out.size() - std::min<std::size_t>(run.out.size(), 300)), run.err);
  if (!expected.error.empty()) {
    CHECK(run.has_error_text(expected.error));
    CHECK(run.has_error_text("Gecode's limit of"));
    CHECK_FALSE(run.has_output_text("====="));
    return;
  }
  CHECK(run.out.ends_with(expected.solutions == 0 ? unsatisfiable : complete));
  if (expected.solutions >= 0) CHECK(split_solutions(run).size() - 1 == expected.solutions);
  const std::size_t last_end = run.out.rfind("----------");
  const std::size_t last_start = last_end == 0 ? std::string::npos : run.out.rfind("-\n", last_end);
  CHECK(run.out.find(expected.last, last_start == std::string::npos ? 0 : last_start) !=
        std::string::npos);
}

void check_models(const std::vector<Expected>& models, const std::vector<MiniZinc>& versions,
                  const std::string& flags = "") {
  const TemporaryDirectory directory;
  std::vector<std::string> names;
  for (const Expected& expected : models) {
    names.push_back(std::format("m{}", names.size()));
    directory.file(names.back() + ".mzn",
                   expected.model.ends_with(".mzn")
                       ? read_file(GRAFT_SOURCE "/tests/minizinc/faults/" + expected.model)
                       : expected.model);
  }
  for (const MiniZinc& version : versions) {
    version.flatten(directory, names, flags);
    for (std::size_t i = 0; i < names.size(); ++i) {
      INFO(version.name(), " ", flags, " ", models[i].model,
           read_file(directory / (names[i] + ".log")));
      check_outcome(models[i], solve_flatzinc(read_file(directory / (names[i] + ".fzn")), {"-a"}));
    }
  }
}

Expected expect_solutions(std::string model, int solutions) {
  return {std::move(model), solutions, "", ""};
}
Expected expect_optimum(std::string model, std::string last) {
  return {std::move(model), -1, std::move(last), ""};
}
Expected expect_refusal(std::string model, std::string error) {
  return {std::move(model), -1, "", std::move(error)};
}

}  // namespace

TEST_CASE("known faults get their right answers from every MiniZinc") {
  check_models(
      {expect_optimum("table-equal.mzn", "[2, 3, 2]"),
       expect_optimum("reif-ne-opt.mzn",
                      "fee = true;\ntake = array1d(1..3, [false, false, false])"),
       expect_optimum("bool_sum_ne_or.mzn", "fee = true"), expect_solutions("mod-shared.mzn", 0),
       expect_solutions("gcc-domain.mzn", 7), expect_solutions("gcc_dup.mzn", 4),
       expect_solutions("gcc_neg_low.mzn", 7), expect_solutions("link_const.mzn", 1),
       expect_solutions("argmax_shared.mzn", 3), expect_solutions("diffn_empty.mzn", 2),
       expect_solutions("diffn_neg.mzn", 136), expect_solutions("channel_empty.mzn", 1),
       expect_solutions("range_empty.mzn", 1), expect_solutions("circuit_one.mzn", 0),
       expect_solutions("restart-all.mzn", 18),
       expect_solutions(R"(include "increasing.mzn"; array[1..0] of var bool: none; var bool: r;
                  constraint r <-> increasing(none);)",
                        1),
       expect_refusal("overflow-pow.mzn",
                      "the objective, which depends on side, may reach 8000000000"),
       expect_refusal("overflow-unbounded.mzn", "w has no upper bound"),
       expect_refusal("overflow-opt.mzn", "depends on w and h, may reach 3600000000")},
      list_minizinc_versions());
}

TEST_CASE("large numbers, reified globals and int_assign get their right answers") {
  check_models(
      {expect_solutions("cumulative-overflow.mzn", 6),
       expect_solutions("bin-packing-overflow.mzn", 6), expect_solutions("bin-packing-slow.mzn", 6),
       expect_solutions("gcc-limit.mzn", 18), expect_solutions("linear-overflow.mzn", 8),
       expect_optimum(R"(var {1400000000, 1600000000}: a; var {600000000, 700000000}: b;
                           var {400000000, 600000000}: c;
                           solve maximize bool2int(a + b - c = 1400000000);)",
                      "c = 600000000"),
       expect_solutions("regular-reified.mzn", 16),
       expect_solutions(R"(include "regular.mzn"; array[1..2] of var 0..3: x;
                           constraint not regular(x, 2, 2..3, array2d(1..2, 2..3, [2, 0, 0, 1]), 1, {1});)",
                        15),
       expect_solutions("half-reified-opt.mzn", 0), expect_solutions("argmax-reified.mzn", 16),
       expect_solutions("assign-satisfy.mzn", 12),
       expect_optimum("assign-maximize.mzn", "x = 2;\ny = 4;")},
      list_minizinc_versions());
}

TEST_CASE("a free search is complete under int_assign, and lists solutions without restarts") {
  const TemporaryDirectory directory;
  const auto solve_freely = [&](const std::string& name) {
    return run_successfully(
        directory,
        std::format("minizinc --solver graft -f -a $SOURCE/tests/minizinc/faults/{}.mzn", name));
  };
  check_outcome(expect_solutions("", 12), solve_freely("assign-satisfy"));
  check_outcome(expect_optimum("", "x = 2;\ny = 4;"), solve_freely("assign-maximize"));
  check_outcome(expect_solutions("", 4), solve_freely("restart-listing"));
}

TEST_CASE("-n does not end an optimisation, and numeric options are validated") {
  const std::string product = R"(var 1..9: x; var 1..9: y; var 0..99: o :: output_var;
    constraint int_times(x, y, o);
    solve :: int_search([x, y], input_order, indomain_min, complete) maximize o;)";
  for (const std::vector<std::string>& options : {std::vector<std::string>{"-n", "2"},
                                                  {"-f", "-n", "2"},
                                                  {"-f", "-t", "4294967297"},
                                                  {"-node", "4294967297"}}) {
    CHECK(solve_flatzinc(product, options).out == "o = 81;\n----------\n" + complete);
  }
  for (const char* option : {"-t", "--time", "-n", "-p", "-r", "-fail"}) {
    for (const char* value : {"5s", "abc", "", "-1e30"})
      CHECK(solve_flatzinc(product, {option, value})
                .has_error_text(std::format("{} is '{}'", option, value)));
  }
}

TEST_CASE("listing further solutions takes no more memory than finding the first") {
  constexpr int variable_count = 4000;
  std::string model;
  std::vector<std::string> names;
  for (int i = 0; i < variable_count; ++i)
    model += std::format("var 1..8: {} :: output_var;", names.emplace_back(std::format("x{}", i)));
  for (int i = 1; i < variable_count; ++i)
    model += std::format("constraint int_ne(x{}, x{});", i, i / 2);
  const TemporaryDirectory directory;
  directory.file(
      "m.fzn",
      std::format("{} solve :: int_search([{}], input_order, indomain_min, complete) satisfy;",
                  model, join(names, ",")));
  const auto measure_peak_memory = [&](int solution_count) {
    return std::stod(
        run_successfully(
            directory,
            std::format("python3 -c 'import os, subprocess; p = subprocess.Popen(\"fzn-graft "
                        "-f -n {} m.fzn\".split(), "
                        "stdout=subprocess.DEVNULL); print(os.wait4(p.pid, 0)[2].ru_maxrss)'",
                        solution_count))
            .out);
  };
  CHECK(measure_peak_memory(2) < 1.3 * measure_peak_memory(1));
}

TEST_CASE("rare arguments get their right answers") {
  check_models({expect_solutions(R"(include "value_precede.mzn"; var 0..1: a; var 1..2: b;
                  constraint value_precede(1, 1, [0, b, a, 1, 1]);)",
                                 0),
                expect_solutions(
                    R"(include "partition_set.mzn"; array[1..2] of var set of 1..2: s; var bool: r;
                  constraint r <-> partition_set(s, 1..2);)",
                    16),
                expect_solutions(R"(include "diffn.mzn"; var 0..1: x; var 0..1: y;
                  constraint diffn([x, x], [y, y], [3, 3], [0, 1]);)",
                                 4),
                expect_solutions(
                    R"(include "sort.mzn"; var 2..4: a; var {2, 4}: b; var {1, 4}: c; var 3..4: d;
                  var {2, 4}: e; var 3..4: f; var {1, 4}: g; constraint sort([c, g, d, a], [c, b, e, f]);
                  solve :: int_search([a, c, g, b, d, e, f], input_order, indomain) satisfy;)",
                    3),
                expect_solutions("var set of 0..2: s; constraint s < {1, 2};", 6)},
               {MiniZinc()});
}

TEST_CASE("every MiniZinc takes learned_search with enums, and in two passes") {
  const std::string enums = R"(include "all_different.mzn";
    enum Town = {north, east, south}; enum Colour = {red, green, blue};
    array[Town] of var Colour: x; array[Town] of var bool: side;
    constraint all_different(x) /\ x[north] != red;
    solve :: seq_search([learned_search(x, [north, east], [east, south], "coloring"),
                         learned_search(side, [north], [south], [2.0], "cut")]) satisfy;)";
  for (const char* flags : {"", "-O2", "--two-pass"}) {
    check_models({expect_solutions(enums, 4 * 8), expect_optimum("two-pass.mzn", "x = ")},
                 list_minizinc_versions(), flags);
  }
}

TEST_CASE("models that fit are solved, whatever their declared bounds") {
  const std::string x = "array[1..3] of var 1..9: x; ";
  const std::string tasks = R"(include "disjunctive.mzn"; array[1..3] of var int: start;
    var int: span; constraint disjunctive(start, [2, 3, 4]);
    constraint forall(i in 1..3)(start[i] >= 0 /\ start[i] + i + 1 <= span);)";
  check_models(
      {expect_optimum(
           x + "var int: top; constraint forall(i in 1..3)(top >= x[i] * i); solve minimize top;",
           "top = 3;"),
       expect_optimum(x + "var int: gain; constraint gain <= sum(x) - 40; solve maximize gain;",
                      "gain = -13;"),
       expect_optimum(tasks + "solve minimize span;", "span = 9;"),
       expect_optimum(
           "var 1..60000: w; var 1..60000: h; constraint w + h <= 100; solve maximize w * h;",
           "w = 50;"),
       expect_optimum(
           "var 0..10000000000: cost; var 3..5: n; constraint cost >= 7 * n; solve minimize cost;",
           "cost = 21;"),
       expect_optimum("var 0..2147483646: n; solve maximize n;", "n = 2147483646;"),
       expect_optimum("var 1..2000: side; constraint pow(side, 3) <= 1000; solve maximize side;",
                      "side = 10;"),
       expect_optimum(
           "array[1..3] of var bool: b; constraint sum(i in 1..3)((1000000000 + i) * b[i]) <= "
           "2000000003;"
           "solve maximize sum(b);",
           "[true, true, false]"),
       expect_optimum(
           R"(array[1..30] of var bool: b; array[1..30] of var int: cost; var int: total = sum(cost);
                  constraint forall(i in 1..30)((b[i] /\ cost[i] = 1) \/ (not b[i] /\ cost[i] = 2));
                  solve :: bool_search(b, input_order, indomain_min) satisfy; constraint sum(b) = 0;)",
           "[2, 2, 2"),
       expect_solutions("var int: n; var bool: b; constraint (b /\\ n = 3) \\/ (not b /\\ n = 5);"
                        "solve :: bool_search([b], input_order, indomain_min) satisfy;",
                        2),
       expect_solutions("var int: n; constraint n * n = 49;", 2),
       expect_solutions(
           "include \"all_equal.mzn\"; array[1..3] of var int: n; constraint all_equal(n) /\\ "
           "n[1] in {1, 7};",
           2),
       expect_solutions("var -3..3: n; var -40..2: p; constraint pow(n, p) = 0 /\\ p < -38;", 8),
       expect_solutions(
           "var 2000000000..2000000002: t; solve :: int_search([t], smallest, indomain_split) "
           "satisfy;",
           3),
       expect_solutions(
           "array[1..4] of var 1..3: p; var int: top; constraint top >= p[1];"
           "constraint forall(i, j in 1..4 where i < j)(p[i] != p[j]); solve minimize top;",
           0)},
      {MiniZinc()});
}

TEST_CASE("where values beyond the limits matter, one error names the variable") {
  check_models(
      {expect_refusal("var int: n; constraint n >= 5; solve maximize n;", "n has no upper bound"),
       expect_refusal("var int: n; constraint n <= 5; solve minimize n;", "n has no lower bound"),
       expect_refusal("var int: n; constraint n > 2147483640;", "n has no upper bound"),
       expect_refusal(
           "var 1..3: n; var int: m; constraint m >= n * 1000000000; constraint m <= n * "
           "1000000000;",
           "m may reach 3000000000"),
       expect_refusal("var 1..40: p; constraint pow(2, p) mod 7 = 1;", "depends on p"),
       expect_refusal("var 3000000000..4000000000: n;", "n may reach 4000000000"),
       expect_refusal("array[1..2] of var {1, 5000000000}: n;",
                      "an element of n has the number 5000000000"),
       expect_refusal(
           "var 1..2: i; constraint [7, -5000000000][i] < 9; solve maximize [7, -5000000000][i];",
           "-5000000000"),
       expect_refusal("var set of 1999999999..2000000000: s;", "s has the number 1999999999")},
      {MiniZinc()});
}

TEST_CASE("an alias has its declared range, and a constant may be at the limit") {
  const std::string aliased =
      "var 0..5000000000: x; var 0..6000000000: y :: output_var = x; solve maximize y;";
  check_outcome(expect_refusal("", "x may reach 5000000000"), solve_flatzinc(aliased, {}));
  check_outcome(expect_solutions("", 1),
                solve_flatzinc("var int: x :: output_var = 2147483646; solve satisfy;", {"-a"}));
}

TEST_CASE("restarts list each solution once") {
  const std::string variables = R"(var 1..4: x :: output_var; var 1..4: y :: output_var;
    var 1..4: z :: output_var; constraint gecode_all_different_int([x, y, z]);)";
  const auto all = split_solutions(solve_flatzinc(variables + "solve satisfy;", {"-a"}));
  CHECK(all.size() == 24 + 1);
  for (const char* search :
       {"restart_luby(10)",
        "restart_constant(1) :: int_search([x, y, z], random, indomain_random, complete)",
        "restart_geometric(1.5, 2) :: relax_and_reconstruct([x, y], 50)"}) {
    INFO(search);
    const std::string model = std::format("{} solve :: {} satisfy;", variables, search);
    CHECK((split_solutions(solve_flatzinc(model, {"-a"})) == all));
    CHECK((split_solutions(solve_flatzinc(model, {"-n", "99", "-nogoods"})) == all));
    const auto some = split_solutions(solve_flatzinc(model, {"-n", "20"}));
    CHECK(std::set(some.begin(), some.end()).size() == 20 + 1);
  }
}

TEST_CASE("SIGTERM and SIGINT print the best solution") {
  // The first solution comes at once, and a better one would put 14 pigeons in 13 holes.
  const TemporaryDirectory directory;
  directory.file("m.mzn", R"(array[1..14] of var 1..14: p;
    constraint forall(i, j in 1..14 where i < j)(p[i] != p[j]); solve minimize max(p);)");
  MiniZinc().flatten(directory, {"m"});
  for (const char* signal : {"TERM", "INT"}) {
    // The signal is sent once the solver has worked for 20 clock ticks, however busy the machine
    // is.
    const ProcessResult run = run_successfully(
        directory,
        std::format("fzn-graft m.fzn & while [ $(cut -d' ' -f14 /proc/$!/stat) -lt 20 ]; "
                    "do sleep 0.05; done; kill -{} $!; wait $!",
                    signal));
    CHECK(run.out.starts_with("p = "));
    CHECK(run.out.ends_with("----------\n"));
  }
}

TEST_CASE("the time limit ends a propagation that would take minutes") {
  const TemporaryDirectory directory;
  directory.file("m.fzn",
                 "var 0..2000000000: x; var 0..2000000000: y;"
                 "constraint int_lt(x, y); constraint int_lt(y, x); solve satisfy;");
  CHECK(run_successfully(directory, "fzn-graft -t 10 m.fzn").out == "=====UNKNOWN=====\n");
}

}  // namespace graft::test
