#include "cover/problem.hpp"

#include <algorithm>
#include <numeric>

#include "cover/annealing.hpp"
#include "cover/greedy.hpp"
#include "cover/kernel.hpp"
#include "cover/model.hpp"
#include "cover/neighbourhoods.hpp"
#include "cover/scoring.hpp"
#include "graft/policies/shipped.hpp"
#include "graft/search/graph_problem.hpp"
#include "graft/search/scaling.hpp"

namespace graft::cover {
namespace {

enum class Variant : std::uint8_t { cover, independent_set, clique };

std::string_view describe_loop_handling(Variant variant) {
  if (variant == Variant::clique) return "ignored";
  return variant == Variant::cover ? "always in the cover" : "never in the set";
}

GraphFile make_weighted_graph_file(Graph graph) {
  std::vector<double> weights(graph.has_vertex_weights() ? graph.size() : 0);
  for (int v = 0; v < length(weights); ++v) weights[v] = graph.vertex_weight(v);
  return {std::move(graph), {}, {}, std::move(weights)};
}

class CoverInstance : public GraphInstance {
 public:
  CoverInstance(GraphFile file, Variant variant)
      : GraphInstance(std::move(file), false, describe_loop_handling(variant)),
        variant_(variant),
        covered_(variant == Variant::clique ? std::make_shared<const Graph>(complement(*graph()))
                                            : graph()) {
    facts.form = Form::subset;
    if (variant != Variant::clique) forced_ = loops();
    if (variant != Variant::cover) {
      facts.offset = facts.vertices;
      facts.scale = -1;
    }
    if (!vertex_weights().empty()) apply_weights(vertex_weights());
  }

  /// A part of a kernel, whose vertex weights are its costs.
  explicit CoverInstance(Graph part)
      : GraphInstance(make_weighted_graph_file(std::move(part)), false),
        variant_(Variant::cover),
        covered_(graph()) {}

  std::unique_ptr<Decomposition> decompose(const ModelOptions& options) const override {
    const auto make_part = [](Graph part) {
      return std::make_shared<CoverInstance>(std::move(part));
    };
    return compute_cover_kernel(covered_, forced_, variant_ != Variant::cover, make_part,
                                options.check_clock);
  }

  std::unique_ptr<LocalSearch> local_search(const CostedSolution& /*start*/,
                                            Random& random) const override {
    return make_cover_annealing(*covered_, forced_, variant_ != Variant::cover, random);
  }

  std::unique_ptr<Model> model(const ModelOptions& options) const override {
    const bool complemented = variant_ != Variant::cover;
    ExactSearchOptions search = ExactSearchOptions::from_model_options(options);
    if (options.offer) {
      search.offer = [offer = options.offer, complemented](CostedSolution cover) {
        for (int& value : cover.solution) value ^= static_cast<int>(complemented);
        offer(std::move(cover));
      };
    }
    return std::make_unique<CoverModel>(covered_, forced_, options.reductions, complemented,
                                        search);
  }

  std::unique_ptr<Neighbourhoods> neighbourhoods(const ModelOptions& options) const override {
    return make_cover_neighbourhoods(covered_, forced_, options, variant_ != Variant::cover);
  }

  std::optional<CostedSolution> quick_solution() const override {
    CostedSolution greedy = compute_greedy_cover(*covered_, forced_);
    for (int& value : greedy.solution) value ^= static_cast<int>(variant_ != Variant::cover);
    return greedy;
  }

  std::optional<double> check(const Solution& chosen) const override {
    if (!is_subset(chosen)) return std::nullopt;
    const auto size = std::ranges::count(chosen, 1);
    const int outside = variant_ == Variant::cover ? 0 : 1;  // The value outside a cover.
    std::int64_t arcs_outside = 0;
    for (int v = 0; v < graph()->size(); ++v) {
      if (chosen[v] != outside) continue;
      for (const int u : graph()->neighbours(v)) arcs_outside += chosen[u] == outside;
    }
    const bool valid = variant_ == Variant::clique
                           ? arcs_outside == size * (size - 1)
                           : arcs_outside == 0 && std::ranges::none_of(loops(), [&](int v) {
                               return chosen[v] == outside;
                             });
    if (!valid) return std::nullopt;
    if (vertex_weights().empty()) return static_cast<double>(size);
    return std::inner_product(chosen.begin(), chosen.end(), vertex_weights().begin(), 0.0);
  }

 private:
  /// Scales `weights` to the costs of `covered_`. Vertices with a negative weight or a loop are in
  /// every minimum cover, so they are forced at cost 0.
  void apply_weights(std::vector<double> weights) {
    for (int v = 0; v < length(weights); ++v) {
      if (weights[v] < 0) forced_.push_back(v);
    }
    double forced_weight = 0;
    for (const int v : forced_) forced_weight += std::exchange(weights[v], 0);
    const ScaledWeights scaled(weights);
    double total = 0;
    for (int v = 0; v < length(weights); ++v) total += scaled.rounded(weights, v);
    facts.offset = variant_ == Variant::cover ? forced_weight : total;
    facts.scale *= scaled.fit.factor;
    facts.slack = scaled.fit.exact ? 0 : facts.vertices;
    facts.capped_cost = scaled.cap.capped_cost(scaled.fit.factor);
    covered_ = std::make_shared<const Graph>(*covered_, scaled.costs);
  }

  Variant variant_;
  std::shared_ptr<const Graph> covered_;
  std::vector<int> forced_;  ///< The vertices that the models put in every cover.
};

class CoverProblem : public GraphProblem {
 public:
  CoverProblem(std::string name, Variant variant)
      : GraphProblem(std::move(name), false), variant_(variant) {}

  std::unique_ptr<Instance> instance(GraphFile file) const override {
    return std::make_unique<CoverInstance>(std::move(file), variant_);
  }
  bool uses_vertex_weights() const override { return true; }
  Encoding encoding(Objective objective) const override {
    return objective == Objective::quality ? on_model_graph(open_vertices_encoding())
                                           : make_clique_encoding();
  }
  Scorer rule(Objective objective) const override { return make_degree_rule(objective); }
  std::optional<Policy> policy(Objective objective) const override {
    return find_shipped_policy("cover", objective);
  }

 private:
  Variant variant_;
};

}  // namespace

std::shared_ptr<const Problem> vertex_cover_problem() {
  return std::make_shared<CoverProblem>("vertex-cover", Variant::cover);
}
std::shared_ptr<const Problem> independent_set_problem() {
  return std::make_shared<CoverProblem>("independent-set", Variant::independent_set);
}
std::shared_ptr<const Problem> clique_problem() {
  return std::make_shared<CoverProblem>("clique", Variant::clique);
}

}  // namespace graft::cover
