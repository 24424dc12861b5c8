// A user's program with every command, for vertex cover in minimodel's notation. It has no policy.
// Like a problem that finds its features in the model, it can be asked for them only once it has
// seen an instance.

#include <atomic>
#include <gecode/minimodel.hh>
#include <graft/cli/main.hpp>
#include <graft/search/graph_problem.hpp>
#include <numeric>
#include <stdexcept>

namespace {

class CoverModel : public graft::Model {
 public:
  explicit CoverModel(const std::shared_ptr<const graft::Graph>& graph) : Model(graph) {
    const Gecode::BoolVarArgs x(*this, graph->size(), 0, 1);
    set_variables(x, Gecode::expr(*this, Gecode::sum(x)));
    for (int v = 0; v < graph->size(); ++v) {
      for (const int u : graph->neighbours(v)) Gecode::rel(*this, x[u] || x[v]);
    }
  }
  CoverModel(CoverModel& other) = default;
  Gecode::Space* copy() override { return new CoverModel(*this); }
};

class CoverInstance : public graft::GraphInstance {
 public:
  explicit CoverInstance(graft::GraphFile file) : GraphInstance(std::move(file), false) {}

  std::unique_ptr<graft::Model> model(const graft::ModelOptions& /*options*/) const override {
    return std::make_unique<CoverModel>(graph());
  }
  std::optional<double> check(const graft::Solution& chosen) const override {
    return std::accumulate(chosen.begin(), chosen.end(), 0);
  }
};

class Cover : public graft::GraphProblem {
 public:
  Cover() : GraphProblem("cover", false) {}

  std::unique_ptr<graft::Instance> instance(graft::GraphFile file) const override {
    has_seen_instance_ = true;
    return std::make_unique<CoverInstance>(std::move(file));
  }

  graft::Encoding encoding(graft::Objective /*objective*/) const override {
    require_instance();
    return graft::on_model_graph(graft::open_vertices_encoding());
  }
  /// Leaves out the first open vertex.
  graft::Scorer rule(graft::Objective /*objective*/) const override {
    require_instance();
    return [](const graft::Node& node, graft::Ranking& ranking) {
      for (int v = 0; v < node.x.size(); ++v) {
        if (node.x.open(v)) ranking.offer(v, 0, static_cast<float>(v));
      }
    };
  }
  std::optional<graft::Policy> policy(graft::Objective /*objective*/) const override {
    require_instance();
    return std::nullopt;
  }

 private:
  void require_instance() const {
    if (!has_seen_instance_) throw std::logic_error("asked before the first instance");
  }

  mutable std::atomic<bool> has_seen_instance_ = false;
};

}  // namespace

int main(int argc, char** argv) {
  return graft::cli::main_for(std::make_shared<Cover>(), argc, argv);
}
