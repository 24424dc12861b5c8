// graft's own commands on models that have no learned_search.

#include <format>

#include "minizinc/solutions.hpp"

namespace graft::test {
namespace {

/// The optimum is 34, with q = [2, 1, 4, 3], b = [true, false, true], rest = 3 and two elements.
const std::string several_kinds = R"(
  include "globals.mzn"; include "gecode.mzn";
  array[1..4] of var 1..4: q; array[1..3] of var bool: b; var 0..9: rest; var set of 1..3: s;
  var 0.0..2.0: f;
  constraint alldifferent(q) /\ forall(i in 1..3)(b[i] -> q[i] > q[i + 1]);
  constraint rest <= [1, 3, 2, 1][q[1]] /\ card(s) >= sum(b) /\ f = 0.5 * q[2];
  var int: gain = 5 * rest + 4 * sum(b) + 3 * q[3] + q[4] - 2 * card(s);)";

/// What each brancher reports as its status and objective, without repetitions.
ProcessResult compare_branchers(const std::string& model, const std::string& options = "") {
  const TemporaryDirectory directory;
  directory.file("m.mzn", model);
  directory.file("none.dzn", "");
  return run_shell(directory,
                   "graft compare m.mzn none.dzn --branchers rule,own,untrained,afc --csv c.csv " +
                       options + " >table && sed 1d c.csv | cut -d, -f3,5 | uniq");
}

}  // namespace

TEST_CASE("whatever a model's annotations cover, graft's search proves its optimum") {
  for (const char* annotations : {
           "",
           ":: int_search([q[1], 3, q[1]], input_order, indomain_min)",
           ":: int_search([gain], input_order, indomain_min)",
           ":: set_search([s], input_order, indomain_min)",
           ":: seq_search([bool_search([b[1], true], input_order, indomain_min),"
           " seq_search([float_search([f], 0.1, input_order, indomain_split),"
           " int_search([], input_order, indomain_min), int_search(q, first_fail, "
           "indomain_random)])])",
           ":: warm_start(q, [1, 2, 3, 4]) :: int_search(b, input_order, indomain_min)"
           " :: restart_luby(2) :: relax_and_reconstruct(q, 90)",
       }) {
    for (const char* options : {"--search auto", "--search bab --threads 2"}) {
      const ProcessResult run = compare_branchers(
          std::format("{} solve {} maximize gain;", several_kinds, annotations), options);
      CHECK_MESSAGE(run.out == "optimal,34\n", annotations, options, run.err);
    }
  }
}

TEST_CASE("variables outside the annotation decide whether there is a solution") {
  const auto pigeons = [](int holes) {
    return compare_branchers(
        std::format("var 1..2: x; array[1..4] of var 1..{}: hole;"
                    "constraint forall(i, j in 1..4 where i < j)(hole[i] != hole[j]);"
                    "constraint x = 1 -> max(hole) < 4;"
                    "solve :: int_search([x], input_order, indomain_min) satisfy;",
                    holes));
  };
  CHECK(pigeons(3).out == "infeasible,\n");
  CHECK(pigeons(4).out == "optimal,0\n");
}

TEST_CASE("an unchanged model gets no proof that Gecode's limits could spoil") {
  const std::string span =
      "array[1..3] of var 1..5: x; var int: span; constraint forall(i in 1..3)(span >= x[i] + i);";
  for (const std::string search : {"solve", "solve :: int_search(x, input_order, indomain_max)"}) {
    CHECK(compare_branchers(span + search + " minimize span;").out == "optimal,4\n");
    CHECK(compare_branchers(span + search + " maximize span;").has_error_text("span has no upper"));
  }
  const ProcessResult beyond =
      compare_branchers("var int: x; var 3..4: y; constraint x div y > 1000000000;");
  CHECK(beyond.status == 2);
  CHECK(beyond.has_error_text("x has no upper bound"));
}

TEST_CASE("the rule starts with the author's search, but not with Gecode's default one") {
  const auto first_profit = [](const std::string& annotation) {
    const TemporaryDirectory directory;
    directory.file("m.mzn", "array[1..3] of var 0..1: x; constraint sum(x) <= 2; solve " +
                                annotation + " maximize 5 * x[1] + x[2] + 7 * x[3];");
    directory.file("none.dzn", "");
    return run_successfully(directory,
                            "graft solve m.mzn none.dzn --brancher rule --search dive --json")
        .json()["objective"];
  };
  CHECK(first_profit(":: int_search(x, input_order, indomain_max)") == 6);
  CHECK(first_profit("") == 12);
  CHECK(first_profit(":: learned_search(x)") == 12);
}

TEST_CASE("solve prints a solution under the model's names") {
  const TemporaryDirectory directory;
  directory.file("m.mzn", several_kinds + "solve maximize gain;");
  directory.file("none.dzn", "");
  const nlohmann::json result =
      run_successfully(directory, "graft solve m.mzn none.dzn --json").json();
  CHECK(result["objective"] == 34);
  CHECK(result["printed"].get<std::string>().find("q = array1d(1..4, [2, 1, 4, 3]);") !=
        std::string::npos);
}

}  // namespace graft::test
