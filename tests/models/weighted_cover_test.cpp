#include <gecode/search.hh>

#include "cover/model.hpp"
#include "cover/problem.hpp"
#include "cover/scoring.hpp"
#include "graft/graph/generators.hpp"
#include "graft/search/graph_problem.hpp"
#include "support/brute_force.hpp"
#include "support/solving.hpp"

namespace graft::test {
namespace {

/// The kinds of weights cover ties, zeros, negative values, rounding and capping.
double draw_weight(int kind, Random& random) {
  switch (kind % 5) {
    case 0:
      return random.draw_integer(1, 3);
    case 1:
      return random.draw_integer(1, 200);
    case 2:
      return random.draw_integer(-10, 30) / 10.0;
    case 3:
      return random.draw_uniform_real();
    default:
      return random.draw_bernoulli(0.2) ? 1e11 : random.draw_integer(0, 9);
  }
}

std::vector<double> draw_weights(const Graph& graph, int kind, Random& random) {
  std::vector<double> weights(graph.size());
  for (double& weight : weights) weight = draw_weight(kind, random);
  return weights;
}

}  // namespace

TEST_CASE("weighted covers, independent sets and cliques match brute force") {
  for (const auto& problem :
       {cover::vertex_cover_problem(), cover::independent_set_problem(), cover::clique_problem()}) {
    for (int i = 0; i < 200; ++i) {
      INFO(problem->name(), " ", i);
      Random random(i, Stream::test);
      GraphFile file;
      file.graph = generate_graph("er:n=1-11,p=0.1-0.9", random, false);
      file.vertex_weights = draw_weights(file.graph, i, random);
      if (i % 4 == 0) file.loops = {0};
      const auto instance = static_cast<const GraphProblem&>(*problem).instance(file);
      const double optimum = solve_by_brute_force(*instance).value();
      for (const std::string_view name : {"learned", "rule", "afc"}) {
        SolveOptions options;
        options.search = random.draw_element(
            std::array{Search::automatic, Search::bab, Search::lds, Search::lns});
        options.reductions = random.draw_bernoulli(0.7);
        const Result result = solve(*instance, Branchers::named(*problem, name), options);
        CHECK(result.status == Status::optimal);
        CHECK(result.objective.value_or(NAN) == doctest::Approx(optimum).epsilon(1e-13));
      }
    }
  }
}

TEST_CASE("weighted reductions and bounds keep the optimum of a plain model") {
  struct Plain : Model {
    explicit Plain(const std::shared_ptr<const Graph>& graph) : Model(graph) {
      const Gecode::BoolVarArgs x(*this, graph->size(), 0, 1);
      Gecode::IntArgs weights;
      for (int v = 0; v < x.size(); ++v) weights << static_cast<int>(graph->vertex_weight(v));
      for (const Edge& edge : graph->edges())
        Gecode::rel(*this, x[edge.u], Gecode::BOT_OR, x[edge.v], 1);
      set_variables(x, Gecode::IntVar(*this, 0, 1'000'000));
      Gecode::linear(*this, weights, x, Gecode::IRT_EQ, cost());
    }
    Plain(Plain& other) = default;
    Gecode::Space* copy() override { return new Plain(*this); }
  };
  const Branching rule(cover::make_degree_rule(Objective::proof));
  const auto optimum = [&](Model&& model, unsigned int copy_distance) {
    rule.post(model.subproblem(), 0);
    Gecode::Search::Options options;
    options.c_d = copy_distance;
    Gecode::BAB<Model> engine(&model, options);
    int best = -1;
    while (const std::unique_ptr<Model> next{engine.next()}) best = next->cost().val();
    return best;
  };
  for (int i = 0; i < 100; ++i) {
    Random random(i, Stream::test);
    const Graph edges = generate_graph("er:n=26,p=0.1-0.4", random, false);
    const auto graph = std::make_shared<const Graph>(edges, draw_weights(edges, i % 2, random));
    const int expected = optimum(Plain(graph), 8);
    CHECK(optimum(cover::CoverModel(graph, {}, Reductions::replay_safe, false), 8) == expected);
    CHECK(optimum(cover::CoverModel(graph, {}, Reductions::all, false), 1) == expected);
  }
}

TEST_CASE("the weighted bound spreads a heavy vertex over several cliques") {
  // The middle of this path outweighs each end, but not both.
  const Graph path(3, std::vector<Edge>{{0, 1}, {1, 2}});
  cover::CoverModel model(std::make_shared<const Graph>(path, std::vector<double>{3, 5, 3}), {},
                          Reductions::off, false);
  model.status();
  CHECK(model.cost().min() == 5);
}

}  // namespace graft::test
