// The tables of a flattened model against the model itself, and the local search on them.

#include <numeric>

#include "graft/minizinc/instance.hpp"
#include "graft/search/local/table_annealer.hpp"
#include "graft/search/model_analysis.hpp"
#include "minizinc/solutions.hpp"

namespace graft::test {
namespace {

/// A model over the array x, with its tables if it has any.
struct Tabulated {
  explicit Tabulated(const std::string& constraints, const std::string& goal,
                     double max_work = 1e6) {
    const TemporaryDirectory directory;
    directory.file("m.mzn", "include \"globals.mzn\"; array[1..4] of var {-2, -1, 0, 1, 3}: x;" +
                                constraints + "solve :: int_search(x, input_order, indomain_min) " +
                                goal + ";");
    run_successfully(directory, "minizinc --solver graft -c m.mzn");
    std::optional<flatzinc::NamedPolicy> named;
    instance = flatzinc::make_flatzinc_instance(read_file(directory / "m.fzn"), "m.fzn", named);
    root = instance->root({});
    std::vector<int> decisions(root->domains().size());
    std::iota(decisions.begin(), decisions.end(), 0);
    if (const auto& tabulate = root->shared_data().tabulate)
      network = tabulate(*root, {decisions}, max_work);
  }

  /// What the tables charge for the values, or none if they forbid them.
  std::optional<double> table_cost(const Solution& values) const {
    const auto index = [&](int i) {
      const CostNetwork::Variable& x = network->variables[i];
      return std::ranges::find(x.values, values[x.decision]) - x.values.begin();
    };
    double total = network->constant;
    for (int i = 0; i < length(network->variables); ++i) {
      total += network->variables[i].costs[index(i)];
      for (const CostNetwork::Table& table : network->variables[i].tables) {
        const int columns = length(network->variables[table.other].values);
        total += table.costs[(index(i) * columns) + index(table.other)] / 2.0;
      }
    }
    return total < CostNetwork::forbidden / 2 ? std::optional(total) : std::nullopt;
  }

  /// Every way to give the decision variables values from their domains at the root.
  std::vector<Solution> assignments() const {
    std::vector<Solution> all{{}};
    for (int i = 0; i < root->domains().size(); ++i) {
      for (const Solution& start : std::exchange(all, {})) {
        root->domains().for_values(i, [&](int value) { all.emplace_back(start).push_back(value); });
      }
    }
    return all;
  }

  std::unique_ptr<SpaceInstance> instance;
  SubproblemPtr root;
  std::unique_ptr<CostNetwork> network;
};

std::string over_pairs(const std::string& term) {
  return "sum(i, j in 1..4 where i < j)(let { var int: a = x[i]; var int: b = x[j] } in (i + 2 * "
         "j) * (" +
         term + "))";
}

}  // namespace

TEST_CASE("the tables forbid what the model does, and give its cost") {
  const std::vector<std::pair<std::string, std::string>> models{
      {"", "minimize " + over_pairs("abs(a - b) <= 1")},
      {"", "maximize " + over_pairs("a = b") + " - 3 * x[2]"},
      {"", "maximize " + over_pairs("a < b \\/ (a != 0 /\\ b >= 1)")},
      {"", "minimize " + over_pairs("(a > 0) xor (b < 0)")},
      {"", "minimize " + over_pairs("(a > 0) -> (b < 0)")},
      {"", "minimize " + over_pairs("a * b + max(a, b + 1) - 2 * min([a, b, 2])")},
      {"", "minimize " + over_pairs("(5 * a) div (b + 4) + (7 * b) mod (a + 5)")},
      {"constraint alldifferent(x);",
       "minimize " + over_pairs("[(k * k) mod 11 | k in 1..36][6 * a + b + 15]")},
      {"constraint abs(x[1] - x[2]) = 2 /\\ x[3] + 1 < x[4];", "minimize " + over_pairs("a * b")},
      {"constraint x[1] > 0 \\/ x[2] < 0; var {0, 2, 3}: y = x[3] - x[4];",
       "maximize y + " + over_pairs("[a, b, 4][a + 3]")},
      {"constraint table([x[1], x[3]], [| 0, 1 | 3, -2 | 1, 1 | -1, 3 |]);", "maximize sum(x)"},
  };
  for (const auto& each : models) {
    INFO(each.first, each.second);
    const Tabulated model(each.first, each.second);
    REQUIRE(model.network != nullptr);

    int disagreements = 0;
    for (const Solution& values : model.assignments()) {
      const SubproblemPtr node = clone_at_solution(*model.root, values);
      const auto cost = node ? std::optional<double>(node->cost().min()) : std::nullopt;
      disagreements += static_cast<int>(model.table_cost(values) != cost);
    }
    CHECK(disagreements == 0);
  }
}

TEST_CASE("there are no tables for terms over three variables, or beyond the limit on work") {
  CHECK(Tabulated("", "minimize x[1] * x[2] * x[3] + x[4]").network == nullptr);
  CHECK(Tabulated("", "minimize max(x)").network == nullptr);
  CHECK(Tabulated("constraint sum(x) >= 2;", "minimize x[1] + 2 * x[2] + x[3]").network == nullptr);
  CHECK(Tabulated("", "minimize " + over_pairs("a * b"), 300).network == nullptr);
}

TEST_CASE("annealing swaps values in a permutation, and its changes add up") {
  const Tabulated model("constraint alldifferent(x) /\\ forall(i in 1..4)(x[i] < 3);",
                        "minimize " + over_pairs("a * abs(a - b)"));
  double optimum = INFINITY;
  for (const Solution& values : model.assignments())
    optimum = std::min(optimum, model.table_cost(values).value_or(INFINITY));

  Random random(1, Stream::search);
  Solution values{1, 0, -1, -2};
  TableAnnealer annealer(*model.network, -INFINITY, random);
  double cost = model.table_cost(values).value();
  std::set<Solution> seen;
  for (int step = 0; step < 2000; ++step) {
    annealer.start_at(values);
    cost += annealer.step(step < 1000 ? 1000 : 1000 * std::pow(0.99, step - 1000));
    annealer.write_best(values);
    seen.insert(values);
    REQUIRE(model.table_cost(values) == cost);
    REQUIRE(annealer.best_cost() == cost);
  }
  CHECK(seen.size() == 24);
  CHECK(cost == optimum);
}

TEST_CASE("the local search finds a first solution whose cost must lie in a narrow range") {
  const TemporaryDirectory directory;
  directory.file("m.mzn", R"(
    array[1..40] of var 1..4: x; constraint forall(i in 1..35)(x[i] != x[i + 1] /\ x[i] != x[i + 5]);
    var 0..300: cost :: add_to_output =
      sum(i, j in 1..40 where i < j)(((i * i * j * 7919 + j * j) mod 20001 - 9000) * (x[i] = x[j]));
    solve :: int_search(x, input_order, indomain_min) maximize cost;)");
  const ProcessResult run =
      run_successfully(directory, "minizinc --solver graft m.mzn -f -r 1 -node 30000");
  CHECK(run.has_output_text("cost = 300;"));
  CHECK(run.has_output_text("=========="));
}

TEST_CASE("the local search nears a planted partition, whose symmetry the model breaks") {
  // Its optimum is 0, and neighbourhoods alone end above 400.
  const auto cost = [](const std::string& constraint) {
    const TemporaryDirectory directory;
    directory.file("m.mzn", R"(
      include "globals.mzn"; array[1..120] of var 1..6: x; constraint seq_precede_chain(x);
      var int: cost :: add_to_output = sum(i, j in 1..120 where i < j /\ (i * i * j + j * j) mod 7 < 2)
        (if (i * 5) mod 13 mod 6 = (j * 5) mod 13 mod 6 then x[i] != x[j] else x[i] = x[j] endif);
      solve :: int_search(x, input_order, indomain_min) minimize cost;)" +
                                constraint);
    return read_last_value(
        run_successfully(directory, "minizinc --solver graft m.mzn -f -r 1 -node 10000"),
        "cost = ");
  };
  CHECK(cost("") < 50);
  // This rules the partition out, and only the model knows it.
  CHECK(cost("constraint sum(x) <= 200;") > 50);
}

}  // namespace graft::test
