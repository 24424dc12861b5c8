#include "coloring/problem.hpp"

#include <mutex>
#include <set>

#include "coloring/evolution.hpp"
#include "coloring/greedy.hpp"
#include "coloring/model.hpp"
#include "coloring/neighbourhoods.hpp"
#include "coloring/peeling.hpp"
#include "graft/policies/shipped.hpp"
#include "graft/search/graph_problem.hpp"

namespace graft::coloring {
namespace {

class ColouringInstance : public GraphInstance {
 public:
  explicit ColouringInstance(GraphFile file) : GraphInstance(std::move(file), false) {
    facts.form = Form::colouring;
  }

  std::unique_ptr<Model> model(const ModelOptions& options) const override {
    auto model = std::make_unique<ColouringModel>(graph(), get_cliques(), options.cost_limit);
    constexpr double max_clique_ratio = 1.4;
    model->prefers_dsatur = get_greedy_colouring().cost <= max_clique_ratio * model->instance_bound;
    return model;
  }

  std::unique_ptr<Decomposition> decompose(const ModelOptions& options) const override {
    const auto make_part = [](Graph part) {
      return std::make_shared<ColouringInstance>(GraphFile{std::move(part), {}, {}});
    };
    const int bound = get_cliques().empty() ? 0 : length(get_cliques().front());
    return peel_graph(graph(), bound, make_part, options.check_clock);
  }

  std::unique_ptr<LocalSearch> local_search(const CostedSolution& start,
                                            Random& random) const override {
    return make_colour_evolution(*graph(), start, random);
  }

  std::optional<CostedSolution> quick_solution() const override { return get_greedy_colouring(); }

  std::unique_ptr<Neighbourhoods> neighbourhoods(const ModelOptions& /*options*/) const override {
    return make_colour_neighbourhoods(graph());
  }

  std::optional<double> check(const Solution& colours) const override {
    if (length(colours) != graph()->size()) return std::nullopt;
    for (int v = 0; v < graph()->size(); ++v) {
      if (colours[v] < 0) return std::nullopt;
      for (const int u : graph()->neighbours(v)) {
        if (colours[u] == colours[v]) return std::nullopt;
      }
    }
    return static_cast<double>(std::set(colours.begin(), colours.end()).size());
  }

 private:
  const Cliques& get_cliques() const {
    std::call_once(cliques_found_, [&] { cliques_ = find_large_cliques(*graph()); });
    return cliques_;
  }

  const CostedSolution& get_greedy_colouring() const {
    std::call_once(greedy_found_, [&] { greedy_ = compute_greedy_colouring(*graph()); });
    return greedy_;
  }

  mutable std::once_flag greedy_found_;
  mutable CostedSolution greedy_;
  mutable std::once_flag cliques_found_;
  mutable Cliques cliques_;
};

class ColouringProblem : public GraphProblem {
 public:
  ColouringProblem() : GraphProblem("coloring", false) {}

  std::unique_ptr<Instance> instance(GraphFile file) const override {
    return std::make_unique<ColouringInstance>(std::move(file));
  }
  Encoding encoding(Objective objective) const override {
    return make_colouring_encoding(objective);
  }
  Scorer rule(Objective /*objective*/) const override { return rank_by_dsatur; }
  std::optional<Policy> policy(Objective objective) const override {
    return find_shipped_policy("coloring", objective);
  }
};

}  // namespace

std::shared_ptr<const Problem> problem() { return std::make_shared<ColouringProblem>(); }

}  // namespace graft::coloring
