// A malformed encoding or scorer raises an error that names the fault, in every caller.

#include "branch/malformed.hpp"

#include <cmath>

#include "cover/problem.hpp"
#include "graft/branch/branch.hpp"
#include "graft/explain/embedding.hpp"
#include "graft/explain/explanation.hpp"
#include "graft/search/engines.hpp"
#include "graft/search/solve.hpp"
#include "support/support.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace graft::test {
namespace {

struct UnconstrainedBooleans : Gecode::Space {
  explicit UnconstrainedBooleans(int count) : x(*this, count, 0, 1) {}
  UnconstrainedBooleans(UnconstrainedBooleans& other) : Space(other) { x.update(*this, other.x); }
  Space* copy() override { return new UnconstrainedBooleans(*this); }
  void constrain(const Space& /*best*/) override {}

  Gecode::BoolVarArray x;
};

Encoding make_edgeless_encoding(int count) {
  return open_vertices_encoding().on(std::make_shared<const Graph>(count, std::span<const Edge>()));
}

void run_to_completion(const std::unique_ptr<Gecode::Search::Engine>& engine) {
  while (std::unique_ptr<Gecode::Space>(engine->next())) {
  }
}

std::shared_ptr<const Instance> make_nontrivial_instance(const Problem& problem) {
  Random random(1, Stream::test);
  return problem.generate("er:n=50,p=0.3", random);
}

Gecode::Search::Options make_thread_options(int threads) {
  Gecode::Search::Options options;
  options.threads = threads;
  return options;
}

}  // namespace

TEST_CASE("a malformed encoding is refused by search, formulas, embed and explain") {
  const Policy policy = shipped_policy("cover", Objective::quality);
  for (const EncodingFault& fault : list_encoding_faults()) {
    const MutatedEncodingProblem problem(cover::vertex_cover_problem(), fault.make);
    const auto instance = make_nontrivial_instance(problem);
    const Branching formula(Formula{policy.schema, Objective::quality, {{1, {0}}}}.make_scorer(
        problem.encoding(Objective::quality)));
    check_refused([&] { solve(*instance, Branchers::named(problem, "untrained"), {}); },
                  fault.cause);
    check_refused([&] { solve(*instance, {formula, formula}, {}); }, fault.cause);
    check_refused([&] { embed(problem, *instance, policy); }, fault.cause);
    ExplainOptions options;
    options.fitted = {{"one", instance}};
    check_refused([&] { explain(problem, policy, options); }, fault.cause);
  }
}

TEST_CASE("a malformed encoding is refused under added features and Gecode's own threads") {
  Policy policy = shipped_policy("cover", Objective::quality);
  for (const EncodingFault& fault : list_encoding_faults()) {
    const Encoding encoding = mutate_encoding(make_edgeless_encoding(8), fault.make);
    UnconstrainedBooleans root(8);
    branch(root, root.x, encoding, policy);
#ifdef __SANITIZE_ADDRESS__
    // Gecode's parallel engine does not free its array of workers when its constructor throws.
    const __lsan::ScopedDisabler leak_in_gecode;
#endif
    check_refused(
        [&] { const Gecode::DFS<UnconstrainedBooleans> engine(&root, make_thread_options(2)); },
        fault.cause);

    const Gecode::ViewArray<Gecode::Int::BoolView> views(root, Gecode::BoolVarArgs(root.x));
    const Encoding extended = with_move_features(
        encoding, {"zero"}, [](const Node&, std::span<const Move>, std::span<float>) {});
    Residual residual;
    check_refused([&] { extended.encode({root, Domains(views)}, residual); }, fault.cause);
  }
}

TEST_CASE("a fault deep in the tree reaches the caller from any thread") {
  const auto deep_fault = [](Residual& residual) {
    if (residual.nodes() < 20) residual.node_features.pop_back();
  };
  for (const auto make_engine : {dfs_engine, bab_engine}) {
    UnconstrainedBooleans root(30);
    branch(root, root.x, mutate_encoding(make_edgeless_encoding(30), deep_fault),
           shipped_policy("cover", Objective::quality));
    check_refused([&] { run_to_completion(make_engine(&root, make_thread_options(3))); },
                  "for each node");
  }
  const MutatedEncodingProblem problem(cover::vertex_cover_problem(), deep_fault);
  for (const Search search : {Search::automatic, Search::bab, Search::lds, Search::lns}) {
    SolveOptions options;
    options.search = search;
    options.threads = 3;
    options.reductions = false;
    check_refused(
        [&] {
          solve(*make_nontrivial_instance(problem), Branchers::named(problem, "untrained"),
                options);
        },
        "for each node");
  }
}

TEST_CASE("malformed scorers, and encodings without a function or variables, are refused") {
  const auto search = [](const Scorer& scorer, int variables) {
    UnconstrainedBooleans root(variables);
    branch(root, root.x, std::make_shared<const Scorer>(scorer));
    run_to_completion(dfs_engine(&root, {}));
  };
  check_refused([&] { search({}, 3); }, "no function");
  check_refused([&] { search([](const Node&, Ranking& out) { out.scores.push_back(0); }, 3); },
                "1 scores for 0 moves");
  // With this many moves, the brancher plans ahead along the arcs.
  const Scorer without_nodes = [](const Node& node, Ranking& out) {
    for (int i = 0; i < node.x.size(); ++i) out.offer(i, 0, 0);
    out.residual.moves[0].node = 7;
  };
  check_refused([&] { search(without_nodes, 5000); }, "scored from node 7");

  const Policy policy = shipped_policy("cover", Objective::quality);
  check_refused([&] { network_scorer({policy.schema, {}}, policy); }, "no function");
  check_refused([&] { search(network_scorer(make_edgeless_encoding(9), policy), 3); },
                "3 variables for 9 vertices");
}

TEST_CASE("features that are not finite cannot be embedded") {
  const MutatedEncodingProblem problem(cover::vertex_cover_problem(),
                                       [](Residual& residual) { residual.node_features[1] = NAN; });
  check_refused(
      [&] {
        embed(problem, *make_nontrivial_instance(problem),
              shipped_policy("cover", Objective::quality));
      },
      "'inverse_root_degree' is nan");
}

}  // namespace graft::test
