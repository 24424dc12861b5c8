#include "graft/search/lns/repair_search.hpp"

#include "graft/search/settings.hpp"
#include "graft/search/tree/tree_search.hpp"

namespace graft {

RepairSearch::RepairSearch(SearchWorker& worker)
    : worker_(worker), heuristic_(*worker.analysis, false, worker.random, [this] {
        ++probe_count_;
        return worker_.context.try_count_node();
      }) {}

std::vector<Repair> RepairSearch::prepare(const std::vector<int>& arrays,
                                          const TaskAnalysis& tasks) {
  const Branchers& branchers = worker_.branchers;
  const ModelAnalysis& analysis = *worker_.analysis;
  if (!branchers.with_heuristics) return {{branchers.quality}};
  std::vector<Repair> repairs;
  const bool uses_network =
      branchers.learned ? branchers.priors().contains(Priors::repair, option::quality_network)
                        : branchers.rule.has_value();
  if (uses_network)
    repairs.push_back({.branching = branchers.quality, .name = option::quality_network});
  repairs.push_back(
      {.branching = branchers.rule.value_or(branchers.quality), .name = option::rule});
  if (!analysis.root.shared_data().own_branchers_are_defaults)
    repairs.push_back({.branching = analysis.own_search, .name = option::own_search});

  heuristic_.tasks = &tasks;
  bool has_costs = false;
  bool has_binary_costs = false;
  bool has_quantities = false;
  bool schedule = tasks.is_regular();  // In a pure schedule, only early starts matter.
  for (const int a : arrays) {
    const VariableArray& array = analysis.arrays[a];
    std::ranges::copy_if(array.open, std::back_inserter(heuristic_.stages.emplace_back()),
                         [&](int i) { return analysis.reorderable[i]; });
    const bool costs = analysis.has_value_costs(array);
    has_costs = has_costs || costs;
    has_binary_costs = has_binary_costs || (costs && array.binary);
    has_quantities = has_quantities || array.wide;
    schedule = schedule && tasks.contains(array.open[0]);
  }
  const auto add_if = [&](bool applies, VariableOrder variables, ValueOrder values) {
    if (applies) repairs.push_back({std::nullopt, variables, values, get_name(variables, values)});
  };
  if (schedule && tasks.is_disjunctive()) repairs.resize(uses_network ? 1 : 0);
  add_if(!schedule, VariableOrder::failures, ValueOrder::saved);
  add_if(!schedule, VariableOrder::failures, ValueOrder::probed);
  add_if(!schedule, VariableOrder::failures, ValueOrder::random);
  add_if(!schedule || !tasks.is_disjunctive(), VariableOrder::afc, ValueOrder::smallest);
  add_if(!schedule, VariableOrder::afc, ValueOrder::largest);
  add_if(!schedule && has_costs, VariableOrder::afc, ValueOrder::cheapest);
  add_if(!schedule && has_costs, VariableOrder::regret, ValueOrder::cheapest);
  add_if(has_binary_costs, VariableOrder::cheapest, ValueOrder::largest);
  add_if(has_quantities, VariableOrder::earliest, ValueOrder::smallest);
  add_if(!tasks.get_disjunctions().empty(), VariableOrder::overlaps, ValueOrder::smallest);
  return repairs;
}

RepairSearch::Outcome RepairSearch::search(SubproblemPtr node, const Repair& repair,
                                           const Limits& limits) {
  if (repair.branching) {
    repair.branching->post(*node, worker_.random.draw_index(1 << 30));
  } else {
    heuristic_.variable_order = repair.variable_order;
    heuristic_.value_order = repair.value_order;
    post_heuristic(*node, heuristic_);
  }
  if (node->status() == Gecode::SS_FAILED) return {nullptr, true};

  probe_count_ = 0;
  int solution_count = 0;  // Solutions count as failures, to end a long series of tiny gains.
  std::optional<TreeSearch> tree;
  const auto try_count_node = [&] {
    const int probing = limits.first_solution ? 0 : probe_count_ / settings::probes_per_failure;
    return tree->get_failure_count() + solution_count + probing <= limits.failures &&
           worker_.context.try_count_node(limits.deadline);
  };
  const TreeOptions options{.copy_distance = choose_copy_distance(*node)};
  tree.emplace(std::move(node), try_count_node, options);
  SubproblemPtr best;
  while (SubproblemPtr better = tree->next()) {
    best = std::move(better);
    ++solution_count;
    if (limits.first_solution) break;
  }
  worker_.context.add_failures(tree->get_failure_count());
  return {std::move(best), tree->is_exhausted()};
}

SubproblemPtr RepairSearch::complete(SubproblemPtr node) {
  const Limits limits{2, worker_.context.get_deadline(settings::step_fraction), true};
  return search(std::move(node), {worker_.analysis->own_search}, limits).best;
}

}  // namespace graft
