#include "graft/search/model_analysis.hpp"

#include <cmath>
#include <map>
#include <unordered_set>

#include "graft/brancher/brancher.hpp"
#include "graft/brancher/own_search.hpp"

namespace graft {
namespace {

std::vector<bool> find_reorderable(const Subproblem& root) {
  // Count from the end, because Gecode may have deleted the branchers of the first phases.
  int dependent_count = 0;
  bool after_graft = false;
  bool after_other = false;
  for (Gecode::Branchers each(root.space(), Gecode::BrancherGroup::all); each(); ++each) {
    if (is_graft_brancher(each.brancher())) {
      after_graft = true;
      dependent_count += static_cast<int>(after_other);
    } else if (after_graft && !is_plain_brancher(each.brancher())) {
      after_other = true;
    }
  }
  const std::vector<Phase>& phases = root.shared_data().phases;
  std::vector<bool> free(root.domains().size());
  for (int number = 0; number < length(phases) - dependent_count; ++number) {
    const Phase& phase = phases[number];
    if (!phase.filter) std::fill_n(free.begin() + phase.first(root.domains()), phase.count, true);
  }
  return free;
}

}  // namespace

ModelAnalysis::ModelAnalysis(const Subproblem& root)
    : root(root),
      graph(root.model_graph()),
      light_root(root.clone()),
      phases_first(waits_for_graft(root)),
      own_search(phases_first ? Branching(*no_preference()) : Branching(own_brancher_name)),
      reorderable(find_reorderable(root)),
      decision_of(graph.variables.size(), -1),
      costs(graph) {
  light_root->stop_observing();
  find_arrays();
  for (const VariableArray& array : arrays) {
    for (const int variable : array.open) {
      if (graph.decisions[variable] < 0) continue;
      decision_of[graph.decisions[variable]] = variable;
      costs.tabulate(root.domains(), variable);
    }
  }
  compute_weights();
  const Domains observed = root.observed();
  for (int id = 0; id < observed.size(); ++id) {
    if (observed.count(id) == 2 && decision_of[id] < 0) auxiliary_booleans.push_back(id);
  }
}

void ModelAnalysis::compute_weights() {
  const Domains x = root.observed();
  weights.resize(array_of.size());
  for (const ModelGraph::Constraint& sum : graph.constraints) {
    if ((sum.kind != Kind::at_most && sum.kind != Kind::equal) || sum.terms.size() < 4) continue;
    const auto range = [&](const ModelGraph::Term& term) {
      return std::abs(term.coefficient) * (1.0 * x.max(term.variable) - x.min(term.variable));
    };
    double total = 1e-9;
    for (const ModelGraph::Term& term : sum.terms) total += range(term);
    for (const ModelGraph::Term& term : sum.terms) {
      const int variable = decision_of[term.variable];
      if (variable < 0) continue;
      weights[variable] += static_cast<float>(range(term) / total);
      has_weights = has_weights || std::abs(term.coefficient) > 1;
    }
  }
}

void ModelAnalysis::find_arrays() {
  const Domains x = root.domains();
  const SharedModelData& shared_data = root.shared_data();
  array_of.resize(x.size());
  index_of.resize(x.size());
  std::map<int, int> array_indices;
  std::unordered_set<const void*> seen{root.cost().view().varimp()};
  for (int number = 0; number < length(shared_data.phases); ++number) {
    const int first = shared_data.phases[number].first(x);
    for (int i = first; i < first + shared_data.phases[number].count; ++i) {
      const int label = shared_data.array_of.empty() ? number : shared_data.array_of[i];
      array_of[i] = array_indices.try_emplace(label, length(arrays)).first->second;
      arrays.resize(array_indices.size());
      VariableArray& array = arrays[array_of[i]];
      index_of[i] = length(array.all);
      array.all.push_back(i);
      if (x.open(i) && seen.insert(x.identity(i)).second) array.open.push_back(i);
    }
  }
  for (VariableArray& array : arrays) {
    array.binary =
        std::ranges::all_of(array.open, [&](int i) { return x.min(i) == 0 && x.max(i) == 1; });
    array.wide = 2 * std::ranges::count_if(array.open, [&](int i) { return x.wide(i); }) >
                 length(array.open);
  }
}

SubproblemPtr clone_at_solution(const Subproblem& root, const Solution& solution) {
  SubproblemPtr node = root.clone();
  for (int i = 0; i < length(solution); ++i) node->decide({i, solution[i]});
  return node->status() == Gecode::SS_FAILED ? nullptr : std::move(node);
}

}  // namespace graft
