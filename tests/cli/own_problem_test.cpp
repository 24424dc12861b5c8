// A user's own problem, written as docs/own-model.md describes.

#include "graft/cli/output.hpp"
#include "graft/explain/properties.hpp"
#include "graft/report/drawing.hpp"
#include "graft/search/graph_problem.hpp"
#include "support/shell.hpp"

namespace graft::test {
namespace {

class FreeModel : public Model {
 public:
  FreeModel(const std::shared_ptr<const Graph>& graph, bool booleans) : Model(graph) {
    const Gecode::IntVar zero(*this, 0, 0);
    if (booleans) {
      set_variables(Gecode::BoolVarArgs(*this, graph->size(), 0, 1), zero);
    } else {
      set_variables(Gecode::IntVarArgs(*this, graph->size(), -9, 9), zero);
    }
  }
  FreeModel(FreeModel& other) = default;
  Gecode::Space* copy() override { return new FreeModel(*this); }
};

class FreeInstance : public GraphInstance {
 public:
  FreeInstance(GraphFile file, bool booleans)
      : GraphInstance(std::move(file), false), booleans_(booleans) {}
  std::unique_ptr<Model> model(const ModelOptions& /*options*/) const override {
    return std::make_unique<FreeModel>(graph(), booleans_);
  }
  std::optional<double> check(const Solution& /*solution*/) const override { return 0; }

 private:
  bool booleans_;
};

/// It has a format of its own, and adds a note to what the stock readers give.
class FreeProblem : public GraphProblem {
 public:
  FreeProblem() : GraphProblem("free", false) {}
  std::unique_ptr<Instance> read(const std::string& path,
                                 const std::string& format) const override {
    if (format == "own") return instance({Graph(7, {}), {}, {}});
    std::unique_ptr<Instance> stock = GraphProblem::read(path, format);
    stock->facts.notes.emplace_back("overridden");
    return stock;
  }
  std::unique_ptr<Instance> instance(GraphFile file) const override {
    return std::make_unique<FreeInstance>(std::move(file), false);
  }
  Encoding encoding(Objective /*objective*/) const override {
    return on_model_graph(vertex_states_encoding());
  }
  Scorer rule(Objective /*objective*/) const override { return {}; }
};

/// A kind of solution that graft does not know: some of the vertices, in an order, as a path.
class PathForm : public SolutionForm {
 public:
  void adapt(Facts& /*facts*/, const Instance& /*instance*/,
             const Solution& /*path*/) const override {}
  Listing listing(const Solution& path) const override { return {path}; }
  Picture picture(const Facts& facts, const Sketch& sketch, const Solution& path) const override {
    Picture picture = SolutionForm::picture(facts, sketch, {});
    for (int i = 1; i < length(path); ++i) picture.lines.push_back({path[i - 1], path[i], true});
    return picture;
  }
  std::vector<double> roles(const Graph& graph, const Solution& path) const override {
    std::vector<double> visited(graph.size());
    for (const int v : path) visited[v] = 1;
    return visited;
  }
};

FreeInstance make_three_vertex_instance(bool booleans) {
  return {{Graph(3, {}), {"a", "b", "c"}, {}}, booleans};
}

}  // namespace

TEST_CASE(
    "a problem that states no form shows its integers' values, and its Booleans as a subset") {
  Result result;
  result.objective = 0;
  result.improvements = {{0, 0}};
  result.solution = {1, 0, 1};
  const cli::ResultFormatter integers(make_three_vertex_instance(false), result);
  CHECK(integers.to_text().ends_with("solution   a=1 b=0 c=1\n"));
  CHECK(nlohmann::json::parse(integers.to_json())["solution"] ==
        nlohmann::json{{"a", 1}, {"b", 0}, {"c", 1}});
  CHECK(integers.to_solution_file() == "a\t1\nb\t0\nc\t1\n");
  CHECK(draw_solution(make_three_vertex_instance(false), {7, -2, 1}).dots[1].label == "b=-2");

  CHECK(cli::ResultFormatter(make_three_vertex_instance(true), result)
            .to_text()
            .ends_with("solution   a c\n"));

  result.solution = {5, 6, 7, 8};
  CHECK(cli::ResultFormatter(make_three_vertex_instance(false), result)
            .to_solution_file()
            .ends_with("4\t8\n"));
}

TEST_CASE("a problem's own form decides how its solutions are printed, written, drawn and probed") {
  FreeInstance instance = make_three_vertex_instance(false);
  instance.facts.form = Form(std::make_shared<PathForm>());
  Result result;
  result.objective = 0;
  result.improvements = {{0, 0}};
  result.solution = {2, 0};
  const cli::ResultFormatter formatter(instance, result);
  CHECK(formatter.to_text().ends_with("solution   c a\n"));
  CHECK(nlohmann::json::parse(formatter.to_json())["solution"] ==
        nlohmann::json::array({"c", "a"}));
  CHECK(formatter.to_solution_file() == "c\na\n");
  const Drawing drawing = draw_solution(instance, result.solution);
  REQUIRE(drawing.lines.size() == 1);
  CHECK(drawing.dots[drawing.lines[0].from].name == "c");
  CHECK(compute_vertex_properties(*instance.graph(), instance.facts.form, result.solution).back() ==
        std::vector<double>{1, 0, 1});
}

TEST_CASE("a problem's own read() is called whatever the options") {
  const TemporaryDirectory directory;
  const FreeProblem problem;
  const std::string path = directory.file("a.csv", "no,a,b\n1,5,6\n");
  const auto instance = problem.read_with(path, {.columns = {"a", "b"}});
  CHECK(instance->facts.names == std::vector<std::string>{"5", "6"});
  CHECK(instance->facts.notes.back() == "overridden");
  CHECK(problem.read_with(path, {.format = "own", .unweighted = true})->facts.vertices == 7);
  check_refused([&] { problem.read_with(path, {.format = "own", .columns = {"a", "b"}}); },
                "takes no --columns");
}

}  // namespace graft::test
