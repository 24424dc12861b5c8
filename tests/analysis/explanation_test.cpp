#include "graft/explain/explanation.hpp"

#include "graft/encodings/general.hpp"
#include "graft/explain/feature_descriptions.hpp"
#include "graft/explain/imitation.hpp"
#include "graft/explain/probes.hpp"
#include "graft/network/inference.hpp"
#include "graft/report/drawing.hpp"
#include "graft/search/lns/region_network.hpp"
#include "problems.hpp"
#include "support/solving.hpp"

namespace graft::test {

TEST_CASE("every feature of the general encoding and of the region network has a description") {
  for (const Schema& schema : {general_encoding().schema, RegionNetwork::schema()}) {
    for (const std::string& factor : list_factor_names(schema))
      CHECK_MESSAGE(!describe_factor(schema, factor).empty(), factor);
  }
}

TEST_CASE("the properties of a triangle with a tail are the textbook's") {
  const Graph graph(5, std::vector<Edge>{{0, 1}, {1, 2}, {0, 2}, {2, 3}});
  const auto [degree, core, clustering, betweenness, rank, role] =
      compute_vertex_properties(graph, Form::colouring, {0, 1, 2, 0, 0});
  CHECK(degree == std::vector<double>{2, 2, 3, 1, 0});
  CHECK(core == std::vector<double>{2, 2, 2, 1, 0});
  CHECK(clustering[0] == 1);
  CHECK(clustering[2] == doctest::Approx(1.0 / 3));
  CHECK(betweenness == std::vector<double>{0, 0, 2, 0, 0});
  CHECK((rank[2] > rank[0] && rank[0] > rank[3] && rank[3] > rank[4]));
  CHECK(role == std::vector<double>{3, 1, 1, 3, 3});
}

TEST_CASE("probes find a planted property, and nothing in noise") {
  Random random(1, Stream::test);
  const auto make_sample = [&] {
    ProbeSample sample;
    for (int v = 0; v < 300; ++v) {
      for (std::vector<double>& values : sample.properties)
        values.push_back(random.draw_uniform_real());
      const auto planted = static_cast<float>(sample.properties[0][v]);
      const auto noise = static_cast<float>(random.draw_uniform_real());
      sample.trained.rows.push_back({v, {noise}, {planted, 0}, {}, 0});
      sample.untrained.rows.push_back({v, {noise}, {noise, 0}, {}, 0});
    }
    return sample;
  };
  const Grid grid = probe({make_sample()}, {make_sample()});
  for (const int column : {1, 4}) {
    CHECK(std::stod(grid.rows[0][column]) > 0.95);
    CHECK(std::abs(std::stod(grid.rows[0][column + 1])) < 0.1);
    CHECK(std::abs(std::stod(grid.rows[1][column])) < 0.1);
  }
}

TEST_CASE("an embedding has the brancher's Q, and twins share one") {
  const auto problem = cover::vertex_cover_problem();
  const Policy policy = policy_for(*problem, Objective::quality, {});
  const auto instance =
      read_test_instance(*problem, "a.edges", "a b\na c\nb d\nc d\nd e\ne f\nf g\ng e\n");
  const Embedding embedding = embed(*problem, *instance, policy);
  REQUIRE(embedding.rows.size() == 7);
  CHECK(embedding.similar(instance->facts, 1)[0].second == 2);
  CHECK(embedding.similar(instance->facts, 1)[0].first < 1e-4);

  const std::unique_ptr<Model> model = instance->model({Reductions::off, {}});
  model->status();
  Ranking ranking;
  network_scorer(problem->encoding(Objective::quality), policy)(model->subproblem().node(),
                                                                ranking);
  CHECK(std::ranges::min(embedding.rows, {}, &Embedding::Row::q).q.value_or(0) ==
        doctest::Approx(std::ranges::min(ranking.scores)));
  CHECK(embed(*problem, *instance, policy, 1).rows.size() < 7);
  check_refused([&] { embed(*problem, *instance, policy, 9); }, "the dive ends after");
}

TEST_CASE("imitation recovers a network that is a formula") {
  const Schema schema{"test", {"a"}, {"b", "c", "d"}};
  Policy policy = untrained_policy(schema, Objective::quality, 8, 0, 1);
  const Layout layout(policy.weights.shape);
  std::vector<float>& weights = policy.weights.values;
  std::ranges::fill(weights, 0);
  // Q = 2 b + d
  weights[layout.move] = 2;
  weights[layout.move + 16] = weights[layout.output] = 1;
  Imitation imitation(policy);
  Random random(1, Stream::test);
  const auto unit = [&] { return static_cast<float>(random.draw_uniform_real()); };
  for (int node = 0; node < 200; ++node) {
    Residual residual;
    for (int v = 0; v < 8; ++v) {
      residual.add_node({unit()});
      residual.add_move({v, 0, v}, {unit(), unit(), unit()});
    }
    imitation.observe(residual);
  }
  const Formula formula = imitation.fit(2);
  CHECK(formula.format_terms() == "+1 * move.b\n+0.5 * move.d\n");
  CHECK(imitation.measure_agreement(formula).first == 1);
  CHECK(imitation.measure_agreement(formula).second == doctest::Approx(0.125).epsilon(0.01));

  const auto parse_formula = [&](const std::string& text) {
    return Formula::parse("f", text, [&](Objective, const std::string&) { return Schema(schema); });
  };
  CHECK(parse_formula(formula.to_text()).to_text() == formula.to_text());
  CHECK(parse_formula("Objective Quality\r\nencoding test\n\n Move.B\n+ move.d*0.5").to_text() ==
        formula.to_text());
  check_refused([&] { parse_formula("objective proof\nencoding test\n2 * move.x"); },
                "line 3: 'move.x'");
  check_refused([&] { parse_formula("objective proof\nencoding other\n1"); }, "'other'");
}

TEST_CASE("every problem and objective can be explained and drawn") {
  for (const auto& problem : stock_problems()) {
    const std::string name = problem->name();
    ExplainOptions options;
    options.solve.node_limit = 200;
    options.solve.reductions = false;
    options.terms = 2;
    options.page = true;
    for (int i = 0; i < 3; ++i) {
      Random random(1, Stream::test, i);
      const char* family = name == "tsp"     ? "uniform:n=110"
                           : name == "tsptw" ? "uniform:n=14"
                                             : "er:n=40,p=0.4";
      (i < 2 ? options.fitted : options.held_out)
          .push_back({"x", problem->generate(family, random)});
    }
    for (const Objective objective : {Objective::quality, Objective::proof}) {
      INFO(name, " ", to_string(objective));
      const Explanation explanation =
          explain(*problem, policy_for(*problem, objective, {}), options);
      CHECK(explanation.formula.terms.size() == 2);
      CHECK(explanation.text.find("nan") == std::string::npos);
      for (const char* cell : {"<td>nan", "<td>-nan", "=\"nan", "=\"-nan"})
        CHECK_FALSE(explanation.html.contains(cell));
    }
    const Instance& instance = *options.fitted[0].instance;
    const Solution solution =
        solve(instance, Branchers::named(*problem, "rule"), options.solve).solution;
    const Drawing drawing = draw_solution(instance, solution);
    CHECK(length(drawing.dots) == instance.facts.vertices);
    CHECK(length(drawing.lines) ==
          (instance.facts.form == Form::tour ? instance.facts.vertices : instance.facts.edges));
  }
}

}  // namespace graft::test
