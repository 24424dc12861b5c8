#include "cut/problem.hpp"

#include <algorithm>
#include <cmath>

#include "cut/annealing.hpp"
#include "cut/greedy.hpp"
#include "cut/model.hpp"
#include "cut/neighbourhoods.hpp"
#include "cut/scoring.hpp"
#include "graft/graph/components.hpp"
#include "graft/policies/shipped.hpp"
#include "graft/search/instance.hpp"
#include "graft/search/scaling.hpp"

namespace graft::cut {
namespace {

/// The connected components that have an edge. Vertices without one take side 0.
struct CutParts : VertexParts {
  CostedSolution join(std::span<const CostedSolution> solutions) const override {
    CostedSolution cut{scatter_values(solutions, vertices, 0)};
    for (const CostedSolution& part : solutions) cut.cost += part.cost;
    return cut;
  }

  int vertices = 0;
};

class CutInstance : public GraphInstance {
 public:
  CutInstance(GraphFile file, bool balanced) : GraphInstance(std::move(file), true) {
    facts.form = Form::subset;
    if (balanced) side_size_ = {facts.vertices / 2, (facts.vertices + 1) / 2};
    std::vector<Edge> edges = graph()->edges();
    std::vector<double> magnitudes;
    magnitudes.reserve(edges.size());
    for (const Edge& edge : edges) magnitudes.push_back(std::abs(edge.weight));
    const ScaledWeights scaled(magnitudes);
    const auto [factor, exact] = scaled.fit;
    for (int e = 0; e < length(edges); ++e) {
      if (edges[e].weight > 0) facts.offset += scaled.rounded(magnitudes, e);
      edges[e].weight = std::copysign(scaled.costs[e], edges[e].weight);
    }
    // Under inexact scaling, an edge that was rounded to 0 is kept: it may decide the optimum.
    if (exact) std::erase_if(edges, [](const Edge& edge) { return edge.weight == 0; });
    scaled_ = std::make_shared<const Graph>(graph()->size(), edges);
    facts.capped_cost = scaled.cap.capped_cost(factor);
    facts.scale = -factor;
    facts.slack = exact ? 0 : graph()->edge_count();
  }

  /// A component, whose weights are its costs.
  explicit CutInstance(Graph part)
      : GraphInstance({std::move(part), {}, {}}, true), scaled_(graph()) {
    for (int arc = 0; arc < 2 * scaled_->edge_count(); ++arc)
      facts.offset += std::max(0.0, scaled_->weight(arc)) / 2;
    facts.scale = -1;
  }

  std::unique_ptr<Decomposition> decompose(const ModelOptions& options) const override {
    if (side_size_) return nullptr;
    const std::vector<Component> connected = find_components(*scaled_);
    if (connected.size() == 1) return nullptr;
    auto whole = std::make_unique<CutParts>();
    whole->vertices = facts.vertices;
    for (const Component& part : connected) {
      if (part.edges == 0) continue;
      options.check_clock();
      whole->parts.push_back(
          std::make_shared<CutInstance>(induce_subgraph(*scaled_, part.vertices)));
      whole->part_vertices.insert(whole->part_vertices.end(), part.vertices.begin(),
                                  part.vertices.end());
    }
    return whole;
  }

  std::unique_ptr<LocalSearch> local_search(const CostedSolution& start,
                                            Random& random) const override {
    return side_size_ ? nullptr : make_cut_annealing(*scaled_, start, random);
  }

  std::unique_ptr<Model> model(const ModelOptions& options) const override {
    return std::make_unique<CutModel>(scaled_, options.reductions, -1, side_size_);
  }

  std::unique_ptr<Neighbourhoods> neighbourhoods(const ModelOptions& options) const override {
    return make_cut_neighbourhoods(scaled_, options.reductions, side_size_);
  }

  std::optional<CostedSolution> quick_solution() const override {
    return compute_greedy_cut(*scaled_, side_size_);
  }

  Sketch sketch() const override { return {graph(), {}, true}; }

  std::optional<double> check(const Solution& sides) const override {
    if (!is_subset(sides)) return std::nullopt;
    const auto ones = std::ranges::count(sides, 1);
    if (side_size_ && (ones < side_size_->min || ones > side_size_->max)) return std::nullopt;
    const Graph& input = *graph();
    double cut = 0;
    for (int v = 0; v < input.size(); ++v) {
      for (int arc = input.first_arc(v); arc < input.first_arc(v + 1); ++arc) {
        cut += sides[v] > sides[input.target(arc)] ? input.weight(arc) : 0;
      }
    }
    return cut;
  }

 private:
  std::shared_ptr<const Graph> scaled_;
  std::optional<SideSize> side_size_;
};

}  // namespace

std::unique_ptr<Instance> CutProblem::instance(GraphFile file) const {
  return std::make_unique<CutInstance>(std::move(file), balanced_);
}

Encoding CutProblem::encoding(Objective objective) const {
  return objective == Objective::quality ? on_model_graph(sides_encoding()) : make_bound_encoding();
}

Scorer CutProblem::rule(Objective objective) const { return make_cut_rule(objective); }

std::optional<Policy> CutProblem::policy(Objective objective) const {
  return find_shipped_policy("cut", objective);
}

std::shared_ptr<const Problem> max_cut_problem() {
  return std::make_shared<CutProblem>("max-cut", false);
}

}  // namespace graft::cut
