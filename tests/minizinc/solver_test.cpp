// learned_search, through the real minizinc.

#include <format>

#include "graft/base/text.hpp"
#include "minizinc/solutions.hpp"

namespace graft::test {
namespace {

constexpr const char* examples = "$SOURCE/models/minizinc";

/// A folder with `any.policy`, a barely trained policy for the encoding that fits any model.
const TemporaryDirectory& with_policy() {
  static const TemporaryDirectory directory;
  static const ProcessResult trained = run_successfully(
      directory,
      std::format("python3 {0}/generate.py multi_knapsack 15 data --count 4 && graft train "
                  "{0}/multi_knapsack.mzn --instances data --updates 20 -o any.policy",
                  examples));
  return directory;
}

ProcessResult solve_model(const std::string& model, const std::string& options) {
  with_policy().file("m.mzn", "include \"globals.mzn\";" + model);
  return run_shell(with_policy(), "minizinc --solver graft m.mzn " + options);
}

const std::string mixed = R"(
  array[1..4] of var 1..4: q; array[1..3] of var bool: b; var 0..9: rest; var set of 1..2: s;
  constraint alldifferent(q) /\ alldifferent([q[i] + i | i in 1..4]);
  constraint forall(i in 1..3)(b[i] -> q[i] = 2 \/ q[i] > q[i + 1]);
  constraint rest <= [1, 0, 2, 1][q[1]] /\ card(s) >= sum(b);)";

const std::string ring = R"(
  int: n = 9; array[0..n - 1] of var bool: x;
  array[int] of int: from = [v | v in 0..n - 1]; array[int] of int: to = [(v + 1) mod n | v in from];
  array[int] of int: w = [v + 1 | v in from];)";

}  // namespace

TEST_CASE("each learned_search may name a policy, whose path starts at the model") {
  const TemporaryDirectory& directory = with_policy();
  run_successfully(
      directory,
      "mkdir -p kit && cp any.policy kit/first.policy && cp any.policy kit/second.policy");
  const auto write_model = [&](const std::string& search) {
    directory.file("kit/named.mzn",
                   "include \"globals.mzn\";" + mixed + "solve :: " + search + " satisfy;");
  };
  write_model(
      R"(seq_search([learned_search(b, "first.policy"), learned_search(q, "second.policy")]))");
  const ProcessResult both =
      run_successfully(directory, "minizinc --solver graft -a -s kit/named.mzn");
  CHECK(both.has_output_text("=========="));
  CHECK(read_last_value(both, "networkCalls=") > 0);

  write_model(R"(learned_search(q, "first.policy"))");
  CHECK(run_successfully(directory, "minizinc --solver graft -f kit/named.mzn")
            .has_output_text("----------"));
  CHECK(run_successfully(directory, "graft solve kit/named.mzn").err.empty());

  write_model(R"(learned_search(q, "third.policy"))");
  for (const std::string flags : {"", "-f"}) {
    const ProcessResult missing =
        run_shell(directory, "minizinc --solver graft kit/named.mzn " + flags);
    CHECK((missing.status != 0 &&
           missing.has_error_text("'third.policy', which is neither beside the model")));
  }
  CHECK(run_successfully(directory, "graft solve kit/named.mzn").has_error_text("third.policy"));
}

TEST_CASE("--policy may be relative to the model, or to the .mpc file that gives it") {
  const TemporaryDirectory& directory = with_policy();
  run_successfully(
      directory, "mkdir -p near far && cp any.policy near/a.policy && cp any.policy far/b.policy");
  directory.file("near/m.mzn", "include \"globals.mzn\";" + mixed + "solve satisfy;");
  directory.file("far/run.mpc", R"({"solver": "graft", "policy": "b.policy"})");
  directory.file("b.policy", "This is not the file that is meant.");
  CHECK(run_successfully(directory, "minizinc --solver graft --policy a.policy near/m.mzn")
            .has_output_text("----------"));
  CHECK(
      run_successfully(directory, "minizinc far/run.mpc near/m.mzn").has_output_text("----------"));
}

TEST_CASE("learned searches find the same set of solutions") {
  const auto expected = split_solutions(solve_model(mixed + "solve satisfy;", "-a"));
  CHECK(expected.size() > 50);
  const char* nested =
      "seq_search([learned_search(b), int_search([rest], input_order, indomain_max),"
      " seq_search([learned_search(q)])])";
  for (const char* search :
       {"learned_search(q)", "learned_search(b)", "learned_search([q[1], 3, q[1], rest])",
        "learned_search(q, [1, 2], [2, 4], [0.5, -2.0])", nested}) {
    for (const char* threads : {"1", "2"}) {
      INFO(search);
      const ProcessResult run = solve_model(std::format("{} solve :: {} satisfy;", mixed, search),
                                            std::format("-a --policy any.policy -p {}", threads));
      CHECK((split_solutions(run) == expected));
    }
  }
}

TEST_CASE("seq_search keeps its order around a learned search") {
  const std::string model = "var 1..9: a; var 1..9: b; var 1..9: c; solve :: seq_search([";
  const ProcessResult run = solve_model(model +
                                            "int_search([a], input_order, indomain_max),"
                                            "learned_search([b]), int_search([c], input_order, "
                                            "indomain_median)]) satisfy;",
                                        "--policy any.policy -n 10");
  std::set<std::string> firsts;
  std::set<std::string> pairs;
  for (const std::string& solution : split_solutions(run)) {
    if (solution.empty()) continue;
    firsts.insert(solution.substr(0, 6));
    pairs.insert(solution.substr(0, 13));
  }
  CHECK(firsts == std::set<std::string>{"a = 9;"});
  CHECK(pairs.size() == 2);
  CHECK(run.out.substr(14, 6) == "c = 5;");
}

TEST_CASE("restarts and neighbourhoods reach the optimum, and claim no other") {
  const std::string goal = "maximize 3 * rest + sum(b) + q[2] - card(s);";
  const std::string flags = "--policy any.policy --output-mode dzn --output-objective -r 3 -t 500";
  const double best = read_last_value(solve_model(mixed + "solve " + goal, flags), "_objective = ");
  for (const char* more : {"restart_luby(2)", "restart_geometric(1.5, 1)",
                           "restart_constant(20) :: relax_and_reconstruct(q, 90)",
                           "restart_constant(20) :: relax_and_reconstruct(q, 100)"}) {
    INFO(more);
    const ProcessResult run = solve_model(
        std::format("{} solve :: learned_search(q) :: {} {}", mixed, more, goal), flags);
    CHECK(read_last_value(run, "_objective = ") == best);
  }
}

TEST_CASE("without restarts, the policy's decisions do not depend on the copy distance") {
  const TemporaryDirectory directory;
  run_successfully(directory,
                   std::format("python3 {}/generate.py colouring 25 data --count 3", examples));
  const auto decisions = [&](int distance) {
    return read_last_value(
        run_successfully(directory, std::format("minizinc --solver graft -s --fzn-flags '-c-d {}' "
                                                "{}/colouring.mzn data/*3.dzn",
                                                distance, examples)),
        "networkCalls=");
  };
  CHECK(decisions(1) == decisions(4));
}

TEST_CASE("the form with edges runs shipped policies, and -s counts their calls") {
  const ProcessResult cut =
      solve_model(ring +
                      "solve :: learned_search(x, from, to, w, \"cut\")"
                      "maximize sum(e in 1..n)(w[e] * (x[from[e]] != x[to[e]]));",
                  "-s --output-mode dzn --output-objective");
  CHECK(read_last_value(cut, "_objective = ") == 44);
  CHECK(cut.has_output_text("=========="));
  CHECK(read_last_value(cut, "networkCalls=") > 0);
  CHECK(read_last_value(cut, "networkTime=") > 0);
}

TEST_CASE("vertices may be an enumeration, and variables a matrix") {
  const std::string model =
      "enum V = {a, b, c}; array[V] of var 1..3: x; constraint alldifferent(x);"
      "array[1..2, 1..2] of var bool: y; solve :: seq_search(["
      "learned_search(x, [a, b], [b, c]), learned_search(y)]) satisfy;";
  CHECK(split_solutions(solve_model(model, "-a --policy any.policy")).size() == (6 * 16) + 1);
}

TEST_CASE("comparisons follow the annotations around a learned search, and explain it") {
  const TemporaryDirectory& directory = with_policy();
  directory.file("a.dzn", "");
  directory.file(
      "c.mzn",
      "include \"globals.mzn\";" + mixed +
          "solve :: seq_search([int_search([q[2]], input_order, indomain),"
          "learned_search(b), learned_search([q[1]])]) maximize 3 * rest + q[2] - card(s);");
  const double best = read_last_value(
      run_successfully(directory,
                       "minizinc --solver graft -f --output-mode dzn --output-objective c.mzn"),
      "_objective = ");
  for (const char* options : {"", "--threads 2", "--search auto", "--search lds"}) {
    const ProcessResult run = run_successfully(
        directory, std::format("graft compare c.mzn a.dzn --policy any.policy --csv c.csv {} "
                               ">table && sed 1d c.csv | cut -d, -f3,5 | uniq",
                               options));
    CHECK(run.out == std::format("optimal,{}\n", format_number(best)));
  }
  CHECK(run_successfully(
            directory,
            std::format("graft explain {}/multi_knapsack.mzn data/* --policy any.policy", examples))
            .has_output_text("agrees with the policy"));
}

TEST_CASE("without a usable policy it stops, unless the search is free") {
  const auto refused = [](const std::string& search, const std::string& flags) {
    const ProcessResult run =
        solve_model(ring + "array[1..2] of var 1..3: y; solve :: " + search + " satisfy;", flags);
    CHECK(run.status != 0);
    CHECK_FALSE(run.has_output_text("----------"));
    return run;
  };
  CHECK(refused("learned_search(x)", "").has_error_text("graft train MODEL.mzn --instances"));
  CHECK(refused("learned_search(x)", "--policy m.mzn").has_error_text("not a safetensors file"));
  CHECK(refused("learned_search(x)", "--policy $SOURCE/models/cut/quality.safetensors")
            .has_error_text("give learned_search the edges"));
  CHECK(refused("learned_search(x, from, to, \"knapsack\")", "").has_error_text("cover/quality"));
  CHECK(refused("learned_search(x, [9], [0], \"cut\")", "")
            .has_error_text("edge 1 of learned_search"));
  CHECK(refused("learned_search(y, [1], [2], \"cut\")", "").has_error_text("Boolean"));
  CHECK(
      refused("learned_search([v * 0.5 | v in y])", "").has_error_text("no function or predicate"));
  const ProcessResult free = solve_model(ring + "solve :: learned_search(x) satisfy;", "-f -s");
  CHECK(read_last_value(free, "networkCalls=") == 0);
  CHECK(free.has_output_text("----------"));
}

TEST_CASE("models without solutions, variables or bounds get their answers") {
  const std::string flags = "--policy any.policy";
  CHECK(solve_model("array[1..3] of var 1..2: x; constraint alldifferent(x);"
                    "solve :: learned_search(x) satisfy;",
                    flags)
            .has_output_text("UNSATISFIABLE"));
  CHECK(solve_model("array[1..0] of var bool: x; solve :: learned_search(x) satisfy;", flags)
            .has_output_text("x = []"));
  CHECK(solve_model("array[1..2] of var int: x; solve :: learned_search(x) satisfy;", flags)
            .has_output_text("----------"));
}

TEST_CASE("comparisons take an empty learned search, and a variable without bounds") {
  const TemporaryDirectory& directory = with_policy();
  directory.file("a.dzn", "");
  const auto compared = [&](const std::string& model, const std::string& options) {
    directory.file("c.mzn", "array[1..3] of var 1..5: x; array[1..0] of var 1..3: none;" + model);
    return run_shell(
        directory,
        std::format("rm -f e.csv && graft compare c.mzn a.dzn --policy any.policy --csv e.csv "
                    "{} >table && sed 1d e.csv | cut -d, -f3,5 | uniq",
                    options));
  };
  for (const char* search : {"auto", "bab", "lds"}) {
    const ProcessResult run =
        compared("constraint x[1] + x[2] > 6; solve :: learned_search(none) minimize sum(x);",
                 std::string("--search ") + search);
    CHECK_MESSAGE(run.out == "optimal,8\n", search, run.err);
  }
  directory.file("b.dzn", "");
  directory.file("c.mzn",
                 "var 1..3: x; array[1..0] of var bool: none;"
                 "solve :: learned_search(none, [], [], \"cut\") minimize x;");
  CHECK(
      run_shell(directory,
                "mkdir -p few && cp a.dzn b.dzn few && graft train c.mzn --instances few --minutes "
                "0.01 -o none.policy")
          .status == 2);
  const std::string span = "var int: span; constraint forall(i in 1..3)(span >= x[i] + i);";
  CHECK(compared(span + "solve :: learned_search(x) minimize span;", "").out == "optimal,4\n");
  CHECK(compared(span + "solve :: learned_search(x) maximize span;", "")
            .has_error_text("span has no upper"));
}

TEST_CASE("each example trains, compares, and has Gecode's optimum") {
  for (const auto& [name, size, objective] :
       std::vector<std::tuple<std::string, int, std::string>>{{"vertex_cover", 24, "quality"},
                                                              {"colouring", 30, "proof"},
                                                              {"multi_knapsack", 16, "proof"},
                                                              {"quasigroup", 14, "proof"}}) {
    INFO(name);
    const TemporaryDirectory directory;
    const std::string model = std::format("{}/{}.mzn", examples, name);
    const ProcessResult compared = run_successfully(
        directory,
        std::format(
            "python3 {0}/generate.py {1} {2} data --count 5 && cp {3} data && "
            "graft train {3} --instances data --objective {4} --updates 3 --batch 2 -o p && "
            "graft compare {3} data/*[12].dzn --policy p --csv c.csv",
            examples, name, size, model, objective));
    CHECK(compared.has_error_text("On 1 held-out instances"));
    CHECK(run_successfully(directory, "grep -c ,optimal, c.csv").out == "8\n");
    CHECK(run_successfully(directory, "cut -d, -f1,5 c.csv | sort -u | wc -l").out == "3\n");

    const std::string run =
        "minizinc --solver graft --output-mode dzn --output-objective " + model + " data/*1.dzn ";
    const ProcessResult learned = run_successfully(directory, run + "--policy p");
    CHECK(learned.has_output_text("----------"));
    if (name == "quasigroup") continue;
    const double optimum =
        read_last_value(run_successfully(directory, run + "-f"), "_objective = ");
    CHECK(read_last_value(learned, "_objective = ") == optimum);
    CHECK(std::stod(run_successfully(directory, "sed -n 2p c.csv | cut -d, -f5").out) == optimum);
  }
}

TEST_CASE("training and comparing name what is wrong with a model") {
  const TemporaryDirectory directory;
  directory.file("a.dzn", "n = 3;");
  const auto refusal = [&](const std::string& model) {
    directory.file("m.mzn", model);
    const ProcessResult run = run_shell(directory, "graft compare m.mzn a.dzn --branchers learned");
    CHECK(run.status == 2);
    return run;
  };
  CHECK(refusal("int: n; var 1..m: x;").has_error_text("undefined identifier"));
  CHECK(refusal("int: n; var 1..n: x; solve :: learned_search([x]) minimize x * 0.5;")
            .has_error_text("integer objective"));
}

}  // namespace graft::test
