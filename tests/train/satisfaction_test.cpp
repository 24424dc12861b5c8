// Training for proofs on a problem that has no objective: is a graph 4-colourable?

#include "coloring/edges.hpp"
#include "coloring/model.hpp"
#include "graft/search/graph_problem.hpp"
#include "graft/search/solve.hpp"
#include "graft/training/train.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

struct FourColours : coloring::ProperColouring {
  explicit FourColours(const std::shared_ptr<const Graph>& graph) : ProperColouring(graph) {
    const Gecode::IntVarArgs x(*this, graph->size(), 0, 3);
    set_variables(x, Gecode::IntVar(*this, 0, 0));
    degrees_ = coloring::post_proper_colouring(*this, x, graph);
  }
  FourColours(FourColours& other) = default;
  Gecode::Space* copy() override { return new FourColours(*this); }
};

struct FourColourInstance : GraphInstance {
  explicit FourColourInstance(GraphFile file) : GraphInstance(std::move(file), false) {}
  std::unique_ptr<Model> model(const ModelOptions& /*options*/) const override {
    return std::make_unique<FourColours>(graph());
  }
  std::optional<double> check(const Solution& colours) const override {
    const auto clashes = [&](const Edge& edge) { return colours[edge.u] == colours[edge.v]; };
    return std::ranges::any_of(graph()->edges(), clashes) ? std::nullopt : std::optional(0.0);
  }
};

struct FourColourProblem : GraphProblem {
  FourColourProblem() : GraphProblem("four-colours", false) {}
  std::unique_ptr<Instance> instance(GraphFile file) const override {
    return std::make_unique<FourColourInstance>(std::move(file));
  }
  Encoding encoding(Objective objective) const override {
    return on_model_graph(colours_encoding(objective));
  }
  Scorer rule(Objective /*objective*/) const override { return coloring::rank_by_dsatur; }
};

}  // namespace

TEST_CASE("a proof policy learns to decide a satisfaction problem in fewer nodes") {
  const FourColourProblem problem;
  const TemporaryDirectory directory;
  TrainOptions options;
  options.family = "er:n=50,p=0.16";
  options.objective = Objective::proof;
  options.output = directory / "policy";
  options.updates = 200;
  options.validation = 10;
  const Policy trained = train(problem, options).policy;

  std::map<std::string, std::int64_t> nodes;
  std::map<Status, int> answers;
  for (const std::string name : {"learned", "untrained"}) {
    SolveOptions search;
    search.search = Search::bab;
    for (int i = 0; i < 20; ++i) {
      Random random(1, Stream::test, i);
      const Result result = solve(*problem.generate(options.family, random),
                                  Branchers::named(problem, name, {trained}), search);
      nodes[name] += result.nodes;
      ++answers[result.status];
    }
  }
  CHECK(nodes["learned"] < nodes["untrained"]);
  CHECK(answers[Status::optimal] > 0);
  CHECK(answers[Status::infeasible] > 0);
  CHECK(answers[Status::optimal] + answers[Status::infeasible] == 40);
}

}  // namespace graft::test
