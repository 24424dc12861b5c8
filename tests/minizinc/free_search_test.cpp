// graft's search under `minizinc --solver graft`, and the commands on unchanged models.

#include <format>

#include "graft/base/text.hpp"
#include "minizinc/solutions.hpp"

namespace graft::test {
namespace {

/// Its own search takes the most expensive value first, and so improves very slowly.
const std::string assignment = R"(
  include "globals.mzn"; int: n; array[1..n] of var 1..n: x; constraint alldifferent(x);
  array[1..n, 1..n] of int: c = array2d(1..n, 1..n, [(i * j * 37 + i * 11) mod 23 + 9 * (i + j = n + 1) | i, j in 1..n]);
  var int: cost :: add_to_output = sum(i in 1..n)(c[i, x[i]]);
  solve :: int_search(x, input_order, indomain_max) minimize cost;)";

ProcessResult run_model(const std::string& model, const std::string& command) {
  const TemporaryDirectory directory;
  directory.file("m.mzn", model);
  return run_shell(directory, command);
}

ProcessResult minizinc(const std::string& model, const std::string& options) {
  return run_model(model, "minizinc --solver graft m.mzn " + options);
}

}  // namespace

TEST_CASE("an annotation is followed unless the search is free, and then it is graft's own") {
  const auto cost = [](const std::string& options) {
    return read_last_value(minizinc(assignment, "-D n=25 -r 1 -node 3000 " + options), "cost = ");
  };
  const auto objective = [](const std::string& options) {
    return run_model(assignment, "graft solve m.mzn -D n=25 --node-limit 3000 --json " + options)
        .json()["objective"];
  };
  CHECK(cost("-f") < cost("") / 2);
  CHECK(cost("-f") == objective(""));
  CHECK(cost("--brancher own") == objective("--brancher own"));
  CHECK(cost("-f --search as-written") == cost(""));
  CHECK(cost("") == objective("--search as-written"));
}

TEST_CASE("a free search lists ever better solutions, up to a target") {
  const ProcessResult all = minizinc(assignment, "-D n=7 -f -a");
  CHECK(all.has_output_text("=========="));
  CHECK(read_last_value(all, "cost = ") ==
        read_last_value(minizinc(assignment, "-D n=7"), "cost = "));
  CHECK(split_solutions(minizinc(assignment, "-D n=7 -f -a --brancher rule")).size() > 4);
  CHECK(split_solutions(minizinc(assignment, "-D n=7 -f")).size() == 2);
  const ProcessResult good = minizinc(assignment, "-D n=25 --target 200");
  CHECK(read_last_value(good, "cost = ") <= 200);
  CHECK(!good.has_output_text("=========="));
  CHECK(minizinc(assignment, "-D n=7 --target soon").has_error_text("no number"));
  CHECK(minizinc(assignment, "-D n=7 --search fastest").has_error_text("unknown search"));
}

TEST_CASE("a free search lists each solution of a satisfaction problem once") {
  const std::string queens =
      "include \"globals.mzn\"; array[1..6] of var 1..6: q; var set of 1..2: s;"
      "constraint alldifferent(q) /\\ alldifferent([q[i] + i | i in 1..6]) /\\ card(s) = 1 /\\"
      " alldifferent([q[i] - i | i in 1..6]); solve :: int_search(q, first_fail, indomain_max) "
      "satisfy;";
  const auto expected = split_solutions(minizinc(queens, "-a --non-unique"));
  CHECK(expected.size() == 9);
  CHECK((split_solutions(minizinc(queens, "-a -f -p 2 --non-unique")) == expected));
  CHECK(split_solutions(minizinc(queens, "-n 3 -f")).size() == 4);
  CHECK(minizinc(queens, "-f").out.ends_with("----------\n"));
  const std::string learned = "array[1..2] of var 1..2: x; solve :: learned_search(x) satisfy;";
  CHECK(split_solutions(minizinc(learned, "-a --brancher rule")).size() == 5);
}

TEST_CASE("a warm start is the first solution, as far as its values are possible") {
  const auto first = [](const std::string& start) {
    return minizinc(
        "array[1..4] of var 0..9: x; var bool: b; constraint x[1] < x[2];"
        "solve :: " +
            start + " minimize sum(x) + b;",
        "-a");
  };
  const ProcessResult whole =
      first("warm_start_array([warm_start(x, [3, 7, 5, 8]), warm_start([b], [true])])");
  CHECK(whole.out.starts_with("x = [3, 7, 5, 8];\nb = true;"));
  CHECK(whole.out.ends_with("x = [0, 1, 0, 0];\nb = false;\n----------\n==========\n"));
  CHECK(whole.err.empty());
  CHECK(first("warm_start(x, [3, 2, 5, 12])").out.starts_with("x = [3, 4, 5, 0];"));
}

TEST_CASE("sets take part in neighbourhoods, and a float objective is left to Gecode") {
  const std::string sets =
      "array[1..6] of var set of 1..30: s; constraint forall(i in 1..6)(card(s[i]) = 5);"
      "constraint forall(i, j in 1..6 where i < j)(card(s[i] intersect s[j]) = 0);"
      "var int: cost :: add_to_output = sum(i in 1..6, e in 1..30)((e in s[i]) * ((e * i * 7) mod "
      "19));"
      "solve :: set_search(s, input_order, indomain_min) minimize cost;";
  CHECK(read_last_value(minizinc(sets, "-node 20000 --search lns"), "cost = ") <
        0.75 * read_last_value(minizinc(sets, "-node 20000"), "cost = "));
  const ProcessResult floats =
      minizinc("var 1..5: x; var 0.0..9.0: y; constraint y = 1.5 * x; solve maximize y;", "-f");
  CHECK(floats.has_output_text("x = 5;"));
  CHECK(floats.has_output_text("=========="));
  CHECK(minizinc("var 0.0..9.0: y; solve maximize y;", "--target 3")
            .has_error_text("integer objective"));
}

TEST_CASE(
    "a model without annotations is searched by what it declares first, even if it is not "
    "printed") {
  const ProcessResult run = minizinc(R"(
    include "globals.mzn"; array[1..40] of var 1..40: bin; array[1..40] of var 0..100: load;
    constraint bin_packing_load(load, bin, [10 + (i * i * 7) mod 53 | i in 1..40]);
    var int: used :: add_to_output = sum(i in 1..40)(load[i] > 0); solve minimize used;)",
                                     "-node 20000");
  CHECK(read_last_value(run, "used = ") < 20);
}

TEST_CASE("a schedule with a huge horizon does not hold up its neighbourhoods") {
  // Without a time limit, a cycle of precedences that crept through the horizon would take minutes.
  const ProcessResult run = minizinc(R"(
    include "globals.mzn"; array[1..24] of var 0..1000000000: s; array[1..24] of var 1..3: m;
    array[1..24, 1..3] of int: d = array2d(1..24, 1..3, [1 + (i * k * 13) mod 17 | i in 1..24, k in 1..3]);
    constraint forall(i in 1..23 where i mod 4 != 0)(s[i] + d[i, m[i]] <= s[i + 1]);
    constraint forall(k in 1..3)(cumulative(s, d[.., k], [m[i] = k | i in 1..24], 1));
    var int: end :: add_to_output = max(i in 1..24)(s[i] + d[i, m[i]]);
    solve :: int_search(m ++ s, input_order, indomain_min) minimize end;)",
                                     "--search lns -node 30000");
  CHECK(read_last_value(run, "end = ") < 70);
}

TEST_CASE("compare shows the baselines and other solvers on a model without a data file") {
  const ProcessResult run =
      run_model(assignment,
                "graft compare m.mzn -D n=6 --solvers graft --csv c.csv && cut -d, -f2,3,5 c.csv");
  const double best = read_last_value(minizinc(assignment, "-D n=6"), "cost = ");
  for (const char* row : {"rule", "as-written", "afc-restarts", "minizinc:graft"})
    CHECK_MESSAGE(run.has_output_text(std::format("\n{},optimal,{}\n", row, format_number(best))),
                  row, run.out, run.err);
  CHECK(run_model(assignment, "graft compare m.mzn -D n=6 --solvers absent")
            .has_error_text("cannot run absent"));
  CHECK(run_model(assignment, "graft solve m.mzn").has_error_text("`n'"));
  CHECK(run_model("", "graft solve tsp m.mzn -D n=6").has_error_text("only for MiniZinc"));
}

TEST_CASE("as written, a model keeps its restarts and neighbourhoods") {
  const auto objective = [](const std::string& more) {
    std::string model = assignment;
    model.insert(model.find("minimize"), more);
    return run_model(model,
                     "graft solve m.mzn -D n=25 --node-limit 20000 --search as-written --json")
        .json()["objective"];
  };
  CHECK(objective(":: restart_constant(50) :: relax_and_reconstruct(x, 80) ") < objective(""));
}

}  // namespace graft::test
