// The model of domination.hpp with each of the optional refinements of docs/own-model.md. Any of
// them may be left out.

#include <algorithm>
#include <cstdlib>
#include <graft/graph/generators.hpp>
#include <graft/spaces/refinements.hpp>

#include "domination.hpp"

namespace {

const Domination& model_of(const Gecode::Space& space) {
  return static_cast<const Domination&>(space);
}

bool is_dominated(const Domination& model, int v) {
  const auto is_chosen = [&](int u) { return model.is_chosen(u); };
  return is_chosen(v) || std::ranges::any_of(model.graph().neighbours(v), is_chosen);
}

/// How many vertices choosing `v` would dominate for the first time, for each unit of its weight.
float gain(const Domination& model, int v) {
  int count = is_dominated(model, v) ? 0 : 1;
  for (const int u : model.graph().neighbours(v)) count += is_dominated(model, u) ? 0 : 1;
  return static_cast<float>(count / model.graph().vertex_weight(v));
}

/// These calls could as well follow graft::branch() in the constructor.
std::unique_ptr<Domination> described_model(const std::string& path) {
  auto model = std::make_unique<Domination>(path);
  graft::name_variables(*model, "chosen");
  graft::set_graph(*model, model->graph());
  graft::add_feature(*model, "gain", [](const Gecode::Space& space, int v, int value) {
    return std::log1p(gain(model_of(space), v)) * (value == 1 ? 1.0F : -1.0F);
  });
  return model;
}

std::string random_graph(const std::string& family, graft::Random& random) {
  const graft::GraphFile file = graft::generate_graph_file(family, random, {.vertices = true});
  return graft::format_graph_file(file.graph, false, file.vertex_weights);
}

bool dominates_all(const Gecode::Space& solved) {
  const Domination& model = model_of(solved);
  for (int v = 0; v < model.graph().size(); ++v) {
    if (!is_dominated(model, v)) return false;
  }
  return true;
}

/// The usual greedy rule: choose the vertex that gains most, and leave out those that gain nothing.
void greedy_rule(const graft::Node& node, graft::Ranking& ranking) {
  for (int v = 0; v < node.x.size(); ++v) {
    if (!node.x.open(v)) continue;
    const float gained = gain(model_of(node.space), v);
    ranking.offer(v, gained > 0 ? 1 : 0, -gained);
  }
}

/// Frees a connected region around a chosen vertex, since only giving up such a vertex can help.
class AroundChosenVertex : public graft::Neighbourhoods {
 public:
  explicit AroundChosenVertex(graft::SubproblemPtr root)
      : root_(std::move(root)), freed_(root_->domains().size()) {}

  void restart(const graft::Solution& solution, int cost) override {
    chosen_ = solution;
    cost_ = cost;
    space_ = nullptr;
  }

  Relaxed relax(int size, graft::Random& random) override {
    const graft::Graph& graph = model_of(root_->space()).graph();
    int centre = random.draw_index(graph.size());
    while (chosen_[centre] == 0) centre = random.draw_index(graph.size());
    freed_.clear();
    freed_.add(centre);
    freed_.grow(graph, size, random);
    graft::SubproblemPtr model = root_->clone();
    for (int v = 0; v < graph.size(); ++v) {
      if (!freed_.contains(v)) model->decide({v, chosen_[v]});
    }
    return {std::move(model), cost_, graft::Move{centre, 1}};
  }

  void move_to(graft::SubproblemPtr solved) override {
    restart(solved->solution(), solved->cost().val());
    space_ = solved.share_space();
  }
  graft::Solution solution() const override { return chosen_; }
  int cost() const override { return cost_; }
  std::shared_ptr<const Gecode::Space> space() const override { return space_; }

 private:
  graft::SubproblemPtr root_;
  graft::Region freed_;
  graft::Solution chosen_;
  int cost_ = 0;
  std::shared_ptr<const Gecode::Space> space_;
};

}  // namespace

int main(int argc, char** argv) {
  graft::Refinements refinements{.generate = random_graph,
                                 .extension = "dimacs",
                                 .check = dominates_all,
                                 .rule = greedy_rule,
                                 .neighbourhoods = [](graft::SubproblemPtr root) {
                                   return std::make_unique<AroundChosenVertex>(std::move(root));
                                 }};
  // This stock encoding takes the place of the general one. It reads the graph's edges, but neither
  // its vertex weights nor the feature above.
  if (std::getenv("DOMINATE_VERTEX_STATES") != nullptr) {
    refinements.encoding = graft::on_model_graph(graft::vertex_states_encoding());
  }
  return graft::main(argc, argv, described_model, refinements);
}
