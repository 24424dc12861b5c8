// A problem of one's own, with all of graft's commands: the fewest vertices such that every vertex
// is chosen or has a chosen neighbour. docs/own-model.md walks through it.

#include <algorithm>
#include <graft/cli/main.hpp>
#include <graft/search/graph_problem.hpp>

namespace {

/// How many vertices choosing `v` would dominate for the first time.
int gain(const graft::Graph& graph, const graft::Domains& x, int v) {
  const auto undominated = [&](int u) {
    return x.min(u) == 0 &&
           std::ranges::all_of(graph.neighbours(u), [&](int w) { return x.min(w) == 0; });
  };
  return undominated(v) + static_cast<int>(std::ranges::count_if(graph.neighbours(v), undominated));
}

class DominationModel : public graft::Model {
 public:
  explicit DominationModel(const std::shared_ptr<const graft::Graph>& graph) : Model(graph) {
    const Gecode::BoolVarArgs x(*this, graph->size(), 0, 1);
    set_variables(x, Gecode::IntVar(*this, 0, graph->size()));
    for (int v = 0; v < graph->size(); ++v) {
      Gecode::BoolVarArgs around{x[v]};
      for (const int u : graph->neighbours(v)) around << x[u];
      Gecode::rel(*this, Gecode::BOT_OR, around, 1);
    }
    Gecode::linear(*this, x, Gecode::IRT_EQ, cost());
  }
  DominationModel(DominationModel& other) = default;
  Gecode::Space* copy() override { return new DominationModel(*this); }

  /// For Gecode's own branchers: choose a vertex unless that is useless.
  int preferred_value(int v) const override { return gain(graph(), domains(), v) > 0 ? 1 : 0; }
};

class DominationInstance : public graft::GraphInstance {
 public:
  explicit DominationInstance(graft::GraphFile file) : GraphInstance(std::move(file), false) {}

  std::unique_ptr<graft::Model> model(const graft::ModelOptions& /*options*/) const override {
    return std::make_unique<DominationModel>(graph());
  }

  std::optional<double> check(const graft::Solution& chosen) const override {
    if (!is_subset(chosen)) return std::nullopt;
    const auto is_chosen = [&](int v) { return chosen[v] == 1; };
    for (int v = 0; v < graph()->size(); ++v) {
      if (!is_chosen(v) && std::ranges::none_of(graph()->neighbours(v), is_chosen))
        return std::nullopt;
    }
    return std::ranges::count(chosen, 1);
  }
};

class Domination : public graft::GraphProblem {
 public:
  Domination() : GraphProblem("dominating-set", false) {}

  std::unique_ptr<graft::Instance> instance(graft::GraphFile file) const override {
    return std::make_unique<DominationInstance>(std::move(file));
  }

  graft::Encoding encoding(graft::Objective /*objective*/) const override {
    return graft::on_model_graph(graft::vertex_states_encoding());
  }

  /// The usual greedy rule, for comparison: choose the vertex that gains most.
  graft::Scorer rule(graft::Objective /*objective*/) const override {
    return [](const graft::Node& node, graft::Ranking& ranking) {
      const graft::Graph& graph = static_cast<const graft::Model&>(node.space).graph();
      for (int v = 0; v < graph.size(); ++v) {
        if (!node.x.open(v)) continue;
        const int gained = gain(graph, node.x, v);
        ranking.offer(v, gained > 0 ? 1 : 0, static_cast<float>(-gained));
      }
    };
  }
};

}  // namespace

int main(int argc, char** argv) {
  return graft::cli::main({std::make_shared<Domination>()}, argc, argv);
}
