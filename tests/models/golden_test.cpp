// A saved policy only works while its encoding computes the features that it was trained on. This
// test compares every stock encoding's columns, and every shipped policy's Q, with golden.txt.
// After a deliberate change, regenerate that file and review its diff:
//
//     GRAFT_WRITE_GOLDEN=1 build/bin/core_tests -tc='*golden*'

#include <format>
#include <set>

#include "graft/policies/shipped.hpp"
#include "problems.hpp"
#include "support/golden.hpp"

namespace graft::test {
namespace {

struct GoldenCase {
  std::string name;
  std::shared_ptr<const Problem> problem;
  Objective objective;
  std::string family;
  int depth;  ///< The decisions that lead to the inner node.
  /// An encoding to use in place of the problem's own. It has no shipped policy.
  const StockEncoding* stock = nullptr;
};

std::vector<GoldenCase> list_golden_cases() {
  using enum Objective;
  const auto covers = cover::vertex_cover_problem();
  return {
      {"open-vertices", covers, quality, "er:n=40,p=0.18", 2},
      {"open-vertices-weighted", covers, quality, "er:n=40,p=0.18,vertex-weights=1-20", 2},
      {"vertex-states", covers, quality, "er:n=40,p=0.1", 4, &vertex_states_encoding()},
      {"cover-cliques", covers, proof, "er:n=60,p=0.15", 5},
      {"sides", cut::max_cut_problem(), quality, "er:n=30,p=0.25,negative=0.3", 6},
      {"cut-bound", cut::max_cut_problem(), proof, "er:n=45,p=0.3,negative=0.3", 3},
      {"balanced-sides", balanced_cut::problem(), quality, "er:n=30,p=0.25", 4},
      {"colours", coloring::problem(), quality, "er:n=40,p=0.5", 8},
      {"colours-proof", coloring::problem(), proof, "er:n=50,p=0.2", 8},
      {"tour-edges", tsp::problem(), quality, "uniform:n=120", 3},
      {"tour-edges-proof", tsp::problem(), proof, "uniform:n=120", 1},
      {"route-head", tsptw::problem(), quality, "uniform:n=30,w=120", 2},
  };
}

/// Adds the case to the table, and returns the policy whose Q it holds.
std::optional<Policy> add_case(GoldenTable& table, const GoldenCase& golden) {
  CAPTURE(golden.name);
  const Problem& problem = *golden.problem;
  const Encoding encoding =
      golden.stock != nullptr ? on_model_graph(*golden.stock) : problem.encoding(golden.objective);
  std::optional<Policy> policy =
      golden.stock != nullptr ? std::nullopt : problem.policy(golden.objective);
  const std::string key = std::format("{}.v{}", golden.name, encoding.schema.version);

  Random random(1, Stream::test);
  const std::unique_ptr<Instance> instance = problem.generate(golden.family, random);
  ModelOptions options;
  options.reductions = Reductions::off;
  const std::unique_ptr<Model> model = instance->model(options);
  // The propagators compute the inputs of the proof encodings only under a cost limit.
  if (golden.objective == Objective::proof) model->limit_cost(instance->quick_solution()->cost - 1);

  for (int depth = 0; depth <= golden.depth; ++depth) {
    REQUIRE(model->status() != Gecode::SS_FAILED);
    const Node node = model->subproblem().node();
    Residual residual;
    encoding.encode(node, residual);
    REQUIRE_FALSE(residual.moves.empty());
    if (depth == 0 || depth == golden.depth) {
      add_residual(table, key, encoding.schema, residual);
      if (policy) {
        Ranking ranking;
        network_scorer(encoding, *policy)(node, ranking);
        add_digest(table[key + "/Q"], ranking.scores);
      }
    }
    // The path must not depend on Q, whose last digits differ between instruction sets.
    model->decide(residual.moves[0].variable, residual.moves[0].value);
  }
  return policy;
}

}  // namespace

TEST_CASE("the stock encodings and the shipped policies give their golden values") {
  GoldenTable found;
  std::set<std::string> commands;
  for (const GoldenCase& golden : list_golden_cases()) {
    if (const std::optional<Policy> policy = add_case(found, golden)) {
      commands.insert(policy->command);
    }
  }
  commands.insert(get_general_policy().command);  // See encodings/general_test.cpp.
  for (const EmbeddedFile& file : get_embedded_policies()) {
    CHECK_MESSAGE(commands.contains(Policy::parse(file.bytes, file.name).command),
                  "the shipped policy ", file.name, " needs a golden case");
  }

  check_golden(found, GRAFT_SOURCE "/tests/models/golden.txt");
}

}  // namespace graft::test
