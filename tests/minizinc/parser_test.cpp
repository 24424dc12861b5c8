// The FlatZinc parser, the checker and the output format.

#include "graft/minizinc/model/output.hpp"
#include "minizinc/solutions.hpp"

namespace graft::test {

TEST_CASE("every kind of FlatZinc item is parsed, and printed in the solution format") {
  const ProcessResult run = solve_flatzinc(R"(% A comment; with a semicolon.
    predicate gecode_all_different_int(array [int] of var int: x);
    int: limit = 0x10; set of int: odd = {1, 3, 5}; array [1..2] of int: signs = [1, -1];
    var bool: flag :: output_var; var 1..9: x :: mzn_path("a \"quoted\" path;");
    var set of 1..4: s :: output_var = {1, 3}; var 0.5..1e1: f :: output_var = 2.5e0;
    var 3..20: alias :: output_var = x; array [1..2] of var 0..1: fresh;
    array [1..4] of var int: grid :: output_array([1..2, 0..1]) = [x, 7, fresh[1], fresh[2],];
    array [1..0] of var int: none :: output_array([1..0]) = [];
    constraint set_in(x, odd) :: domain; constraint int_lin_le(signs, [x, limit], -13);
    constraint int_lt(fresh[1], fresh[2]); constraint int_eq_reif(x, 3, flag);
    solve :: seq_search([seq_search([])]) minimize limit;)",
                                           {});
  CHECK_MESSAGE(
      run.out ==
          "alias = 3;\nf = 2.5;\nflag = true;\ngrid = array2d(1..2, 0..1, [3, 7, 0, 1]);\n"
          "none = array1d({}, []);\ns = {1, 3};\n----------\n==========\n",
      run.err);
}

TEST_CASE("malformed FlatZinc gets an error with its line and cause") {
  const std::string x = "var 1..3: x;\narray [1..1] of var int: a = [x];\n";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "line 1: syntax error: expected a declaration"},
           {x + "constraint int_le(x, 2)", "line 3: syntax error: expected ';', found the end"},
           {x + "constraint int_le(x, y);", "line 3: undefined identifier 'y'"},
           {x + "constraint int_lee(x, 2);", "unknown constraint 'int_lee'"},
           {x + "constraint int_le(x);", "int_le does not take 1 arguments"},
           {x + "constraint int_le(x, 2.0);", "argument 2 of int_le has the wrong type"},
           {x + "constraint int_lin_le([1, 2], a, 2);",
            "argument 2 of int_lin_le has the wrong length"},
           {x + "constraint int_le(a[2], 2);", "index 2 is outside the array 'a'"},
           {x + "var bool: x;", "'x' is declared twice"},
           {x + "var bool: b = 2;", "'b' has a value of another type"},
           {x + "array [1..2] of int: c = [1];", "does not have its declared length"},
           {x + "solve :: note(\"open) satisfy;", "no closing quote"},
           {x + "solve :: note(" + std::string(5000, '['), "nest over 1000 deep"},
           {x + "solve minimize a;", "the objective must be an integer or a float"},
           {x + "solve satisfy; solve satisfy;", "expected the end of the file"}}) {
    const ProcessResult run = solve_flatzinc(text, {});
    CHECK_MESSAGE(run.has_error_text(cause), text.substr(0, 200), ": ", run.err);
  }
}

TEST_CASE("an assignment that violates a domain or a constraint is not formatted") {
  const auto model = flatzinc::parse_flatzinc(
      "var {1, 3, 2000000000}: x :: output_var; var 0..2000000000: y;"
      "constraint int_lin_le([2, 2], [x, y], 10); solve satisfy;",
      "m.fzn");
  const auto format = [&](int x, int y) {
    return flatzinc::format_checked_solution(*model, {{x, y}, {}, {}});
  };
  CHECK(format(3, 2) == "x = 3;\n");
  CHECK_THROWS_WITH(format(2, 2), doctest::Contains("the domain of x"));
  CHECK_THROWS_WITH(format(3, 3), doctest::Contains("int_lin_le on x and y"));
  CHECK_THROWS_WITH(format(2000000000, 2000000000), doctest::Contains("int_lin_le on x and y"));
}

TEST_CASE("variables that are not printed are searched, and add no solutions") {
  // Only x = 1 leaves the three hidden variables enough values.
  const std::string model = R"(var 1..2: x :: output_var; var bool: b :: output_var;
    var 1..4: p :: is_defined_var; var 1..4: q; var 1..4: r;
    constraint int_ne(p, q); constraint int_ne(p, r); constraint int_ne(q, r);
    constraint int_lin_le([1, 1], [x, p], 4); constraint int_lin_le([1, 1], [x, q], 4);
    constraint int_lin_le([1, 1], [x, r], 4); solve satisfy;)";
  const std::multiset<std::string> expected{"b = false;\nx = 1;\n", "b = true;\nx = 1;\n",
                                            "==========\n"};
  CHECK((split_solutions(solve_flatzinc(model, {"-a", "--search", "as-written"})) == expected));
  CHECK((split_solutions(solve_flatzinc(model, {"-a", "-restart", "luby"})) == expected));
  CHECK((split_solutions(solve_flatzinc(model, {"-a", "-f"})) == expected));
}

}  // namespace graft::test
