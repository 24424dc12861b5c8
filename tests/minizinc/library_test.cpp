// The solver library against MiniZinc's own decompositions.

#include <format>

#include "minizinc/solutions.hpp"

namespace graft::test {

TEST_CASE("each global is native, and has the solutions of its decomposition") {
  const std::string x = "array[-1..2] of var -1..2: x; ";
  const std::string y = "array[2..4] of var 0..3: y; ";
  const std::string b = "array[0..2] of var bool: b; ";
  const std::string n = "var -1..4: n; ";
  const std::string sets = "array[1..3] of var set of 1..2: s; ";
  const std::string r = "var bool: r; ";
  struct Case {
    std::string variables;
    std::string constraint;
    std::string native;
  };
  const std::vector<Case> cases{
      {x, "alldifferent(x)", "all_different_int"},
      {x, "all_equal(x)", "all_equal_int"},
      {x, "alldifferent_except_0(x)", "global_cardinality_low_up"},
      {x + n, "among(n, x, {0, 2})", "among"},
      {x, "at_least(2, x, 1) /\\ at_most(1, x, 0)", "gecode_"},
      {x + n, "n = arg_max(x)", "maximum_arg_int"},
      {y + n, "n = arg_min(y)", "minimum_arg_int"},
      {b + n, "n = arg_max(b) + arg_min(b)", "_arg_bool"},
      {x + b, "increasing(x) /\\ decreasing(b)", "increasing_int"},
      {x + b, "decreasing(x) /\\ increasing(b)", "decreasing_int"},
      {x, "bin_packing(4, x, array1d(-1..2, [2, 3, 0, 2]))", "bin_packing_load"},
      {y, "bin_packing_capa(array1d(2..3, [3, 5]), y, array1d(2..4, [2, 3, 1]))", "bin_packing"},
      {x + y, "bin_packing_load(y, [v + 2 | v in x], [1, 2, 0, 2])", "bin_packing_load"},
      {x, "circuit(x)", "circuit"},
      {"array[2..5] of var 0..6: z; ", "circuit(z)", "circuit"},
      {x + n + r, "count(x, x[0], n) /\\ (r <-> count(x, 1, 2))", "gecode_count"},
      {y + n, "cumulative(array1d(y), [2, 1, 2], [1, 2, 1], n)", "cumulatives"},
      {y + b, "cumulative(array1d(y), [2 * v | v in b], [1, 2, 2], 3)", "cumulatives"},
      {y, "disjunctive(array1d(y), [1, 2, 1])", "cumulatives"},
      {y + b, "disjunctive_strict(array1d(y), [2 * v | v in b])", "int_lin_le"},
      {y + b, "diffn(array1d(y), [v + 0 | v in b], [2, 1, 2], [1, 2, 1])", "nooverlap"},
      {sets, "disjoint(s[1], s[2])", "disjoint"},
      {x + y, "global_cardinality(x, array1d(2..4, [0, 2, 7]), y)", "global_cardinality"},
      {x + y, "global_cardinality_closed(x, array1d(2..4, [0, 2, 1]), y)", "cardinality_closed"},
      {x, "global_cardinality(x, [0, 2], [1, 0], [2, 1])", "cardinality_low_up"},
      {x, "global_cardinality_closed(x, [0, 2], [1, 0], [3, 2])", "low_up_closed"},
      {sets + "array[1..2] of var 0..4: z; ", "int_set_channel(z, s)", "int_set_channel"},
      {x + "array[1..4] of var -2..3: z; ", "inverse(z, array1d(-1..2, [v + 2 | v in x]))",
       "inverse_offsets"},
      {y + "array[1..3] of var 1..5: z; ", "inverse(y, z)", "inverse_offsets"},
      {x + y, "lex_less(x, y)", "array_int_lt"},
      {x + y, "lex_lesseq(y, x)", "array_int_lq"},
      {b + r, "lex_less(b, [r, true]) /\\ lex_lesseq([r, false], b)", "array_bool_l"},
      {b + "var set of 1..2: t; ", "link_set_to_booleans(t, b)", "link_set_to_booleans"},
      {x + n + r, "member(x, n) /\\ (r <-> member(x, n + 1))", "member_int"},
      {b + r, "member(b, r)", "member_bool"},
      {y + r, "table(array1d(y), [|1, 2, 3|0, 0, 1|3, 2, 1|]) <-> r", "table_int_reif"},
      {y, "table(array1d(y), [|1, 2, 3|0, 0, 1|9, 2, 1|])", "table_int"},
      {b, "table(array1d(b), [|true, false, true|false, false, true|])", "table_bool"},
      {x + n, "nvalue(n, x)", "nvalue"},
      {sets, "partition_set(s, 1..2)", "set_partition"},
      {y + "var set of 2..4: t; var set of 0..3: u; ", "range(y, t, u)", "range"},
      {y, "regular(y, 2, 2, [|1, 2|2, 0|], 1, {2})", "regular"},
      {y + "array[1..3] of var 0..3: z; ", "sort(y, z)", "sort"},
      {x, "value_precede(2, 0, x)", "precede"},
      {y + r, "r -> (y[2] < y[3] \\/ y[2] + y[3] = y[4] \\/ y[4] in {0, 3})", "_reif"},
      {x + n, "n = max(x) - min(x)", "array_int_maximum"},
  };
  const TemporaryDirectory directory;
  for (const auto& [variables, constraint, native] : cases) {
    INFO(constraint);
    directory.file(
        "m.mzn", std::format("include \"globals.mzn\"; {} constraint {};", variables, constraint));
    const ProcessResult ours =
        run_successfully(directory, "minizinc --solver graft -a m.mzn --fzn m.fzn");
    const ProcessResult decomposed =
        run_successfully(directory, "minizinc --solver graft -G std -a m.mzn");
    CHECK(split_solutions(ours).size() > 1);
    CHECK((split_solutions(ours) == split_solutions(decomposed)));
    CHECK(read_file(directory / "m.fzn").find(native) != std::string::npos);
  }
}

TEST_CASE("built-ins that Gecode lacks, and Gecode's own extras, work") {
  const TemporaryDirectory directory;
  const auto solved = [&](const std::string& model) {
    directory.file("m.mzn", model);
    return run_successfully(directory, "minizinc --solver graft m.mzn");
  };
  CHECK(
      solved("var -9..9: x; var 0..5: p; constraint pow(x, p) = -125;").has_output_text("x = -5"));
  CHECK(solved("var 1..3: i; constraint [0.5, 2.5, 1.0][i] > 2.0;").has_output_text("i = 2"));
  CHECK(solved("array[1..3] of var 1..3: i; constraint max([v * 0.5 | v in i]) <= 0.6;")
            .has_output_text("[1, 1, 1]"));
  CHECK(solved("include \"gecode.mzn\"; array[1..3] of var 1..3: next; var int: total;"
               "constraint circuit_cost([0, 1, 9, 9, 0, 1, 1, 9, 0], next, total);"
               "solve :: int_search(next, afc_size_max, indomain_min) minimize total;")
            .has_output_text("total = 3"));
}

}  // namespace graft::test
