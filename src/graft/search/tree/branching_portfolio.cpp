// The complete searches of the general search: one for each branching that suits the model.

#include "graft/search/tree/branching_heuristic.hpp"
#include "graft/search/tree/complete_search.hpp"

namespace graft {
namespace {

struct PortfolioConfig {
  std::string name = {};                 ///< A heuristic's name is derived from its other members.
  const Branching* branching = nullptr;  ///< If null, a BranchingHeuristic branches.
  VariableOrder variable_order = VariableOrder::failures;
  ValueOrder value_order = ValueOrder::smallest;  ///< Until the incumbent's values replace it.
  /// Whether it also branches on ModelAnalysis::auxiliary_booleans, which decide disjunctions.
  bool observed = false;
  bool restarts = true;
  bool splits = false;  ///< See BranchingHeuristic::splits.
  bool preferred = false;
  bool needs_prior = false;
  SubsolverConfig::Stage stage = SubsolverConfig::Stage::always;
};

/// A CompleteSearch whose heuristic uses solution-based phase saving.
class HeuristicSearch : public CompleteSearch {
 public:
  HeuristicSearch(SearchWorker& worker, bool restarts, SubproblemPtr root,
                  std::unique_ptr<BranchingHeuristic> heuristic)
      : CompleteSearch(worker.context, std::move(root), {.restarts = restarts}),
        worker_(worker),
        heuristic_(std::move(heuristic)) {}

  void run(double deadline) override {
    const std::optional<int> limit = worker_.context.get_cost_limit();
    if (std::exchange(saved_cost_limit_, limit) != limit) {
      heuristic_->value_order = ValueOrder::saved;
      heuristic_->save_values(worker_.context.get_best().solution);
    }
    CompleteSearch::run(deadline);
  }

 private:
  SearchWorker& worker_;
  std::unique_ptr<BranchingHeuristic> heuristic_;
  std::optional<int> saved_cost_limit_;
};

std::unique_ptr<Subsolver> create_search(SearchWorker& worker, const PortfolioConfig& config) {
  const ModelAnalysis& analysis = *worker.analysis;
  if (config.branching != nullptr) {
    SubproblemPtr root = analysis.root.clone();
    config.branching->post(*root, worker.random.draw_index(1 << 30));
    return std::make_unique<CompleteSearch>(worker.context, std::move(root),
                                            CompleteSearch::Options{.restarts = config.restarts});
  }
  auto heuristic = std::make_unique<BranchingHeuristic>(
      analysis, config.observed, worker.random, [&] { return worker.context.try_count_node(); });
  heuristic->variable_order = config.variable_order;
  heuristic->value_order = config.value_order;
  heuristic->splits = config.splits;
  std::vector<std::vector<int>>& stages = heuristic->stages;
  stages.emplace_back();
  for (const VariableArray& array : analysis.arrays) {
    // Later arrays often depend on earlier ones, so a greedy dive takes them in order.
    if (config.stage == SubsolverConfig::Stage::initial_heuristic) stages.emplace_back();
    for (const int i : array.open) {
      const int variable = config.observed ? analysis.graph.decisions[i] : i;
      if (analysis.reorderable[i] && variable >= 0) stages.back().push_back(variable);
    }
  }
  if (config.observed)
    std::ranges::copy(analysis.auxiliary_booleans, std::back_inserter(stages.back()));
  SubproblemPtr root = (config.observed ? analysis.root : *analysis.light_root).clone();
  post_heuristic(*root, *heuristic);
  return std::make_unique<HeuristicSearch>(worker, config.restarts, std::move(root),
                                           std::move(heuristic));
}

void add_search(SearchWorker& worker, const PortfolioConfig& config) {
  const std::string heuristic_name = get_name(config.variable_order, config.value_order) +
                                     (config.splits ? ", halving" : "") +
                                     (config.observed ? ", on all two-valued variables" : "");
  worker.subsolvers.push_back(
      {.name = config.name.empty() ? heuristic_name : config.name,
       .role = SubsolverConfig::Role::complete,
       .stage = config.stage,
       .create = [&worker, config] { return create_search(worker, config); },
       .restarts = config.restarts,
       .preferred = config.preferred,
       .needs_prior = config.needs_prior,
       .has_slow_nodes = config.branching != nullptr && config.branching->observes()});
}

void add_heuristic_searches(SearchWorker& worker, const Branching& rule) {
  using enum VariableOrder;
  using enum SubsolverConfig::Stage;
  const auto add_if = [&](bool applies, const PortfolioConfig& config) {
    if (applies) add_search(worker, config);
  };
  const ModelAnalysis& analysis = *worker.analysis;
  const bool has_cost = analysis.root.cost().exists();
  const bool has_default_search = analysis.root.shared_data().own_branchers_are_defaults;
  const bool has_own_search = !has_default_search && !analysis.phases_first;
  add_search(worker, {.name = option::own_search,
                      .branching = &analysis.own_search,
                      .restarts = false,
                      .preferred = has_own_search});
  add_search(worker, {.variable_order = afc, .value_order = ValueOrder::largest});
  add_search(worker, {.variable_order = conflicts, .splits = true});
  add_search(worker, {.name = option::rule, .branching = &rule, .preferred = !has_own_search});
  add_search(worker, {.variable_order = afc});
  const bool has_booleans = !analysis.auxiliary_booleans.empty();
  add_if(has_booleans && !has_cost, {.observed = true});
  add_if(has_booleans,
         {.variable_order = afc, .value_order = ValueOrder::largest, .observed = true});
  // Bisecting the widest domain raises the bound of a cost that depends on distances of values.
  const auto has_many_values = [x = analysis.root.domains()](const VariableArray& array) {
    return std::ranges::any_of(array.open, [&](int i) { return x.count(i) > 4; });
  };
  add_if(has_cost && std::ranges::any_of(analysis.arrays, has_many_values),
         {.variable_order = widest, .restarts = false, .splits = true, .stage = after_solution});
  // Without a search annotation the decisions include defined variables, usually declared last.
  static const Branching input_order(*no_preference());
  add_if(has_default_search, {.name = "order of declaration",
                              .branching = &input_order,
                              .restarts = false,
                              .stage = before_solution});
  add_if(analysis.has_weights, {.variable_order = heaviest, .restarts = false});
  add_if(has_cost,
         {.variable_order = random, .value_order = ValueOrder::probed, .stage = before_solution});
}

void add_greedy_dives(SearchWorker& worker) {
  const auto add_if = [&](bool applies, VariableOrder variables, ValueOrder values) {
    if (!applies) return;
    add_search(worker, {.variable_order = variables,
                        .value_order = values,
                        .stage = SubsolverConfig::Stage::initial_heuristic});
  };
  const ModelAnalysis& analysis = *worker.analysis;
  const bool has_costs = std::ranges::any_of(
      analysis.arrays, [&](const VariableArray& array) { return analysis.has_value_costs(array); });
  add_if(true, VariableOrder::input, ValueOrder::probed);
  add_if(true, VariableOrder::input, ValueOrder::largest);
  add_if(true, VariableOrder::failures, ValueOrder::probed);
  add_if(has_costs, VariableOrder::afc, ValueOrder::cheapest);
  add_if(has_costs, VariableOrder::regret, ValueOrder::cheapest);
  add_if(has_costs, VariableOrder::cheapest, ValueOrder::largest);
  add_if(std::ranges::any_of(analysis.arrays, &VariableArray::wide), VariableOrder::earliest,
         ValueOrder::smallest);
}

}  // namespace

void add_branching_portfolio(SearchWorker& worker) {
  if (worker.analysis == nullptr) return;
  const Branchers& branchers = worker.branchers;
  const bool trained = branchers.learned != nullptr;
  if (!branchers.with_heuristics || branchers.rule) {
    add_search(worker, {.name = option::quality_network,
                        .branching = &branchers.quality,
                        .restarts = false,
                        .preferred = true,
                        .needs_prior = trained});
    add_search(
        worker,
        {.name = option::proof_network, .branching = &branchers.proof, .needs_prior = trained});
  }
  if (branchers.with_heuristics)
    add_heuristic_searches(worker, branchers.rule ? *branchers.rule : branchers.proof);
  if (trained && worker.analysis->root.cost().exists()) add_greedy_dives(worker);
}

}  // namespace graft
