#include "graft/training/actor.hpp"

#include <algorithm>
#include <cmath>

#include "graft/search/solve.hpp"
#include "graft/search/tree/dive.hpp"
#include "graft/search/tree/tree_search.hpp"

namespace graft {

ModelOptions Actor::get_model_options(std::optional<int> cost_limit) const {
  return {.reductions = options.reductions ? Reductions::all : Reductions::off,
          .cost_limit = cost_limit,
          .should_stop = should_stop,
          .fresh = false,
          .brancher_only = true};
}

SubproblemPtr Actor::make_root(const Instance& instance, std::optional<int> cost_limit) const {
  SubproblemPtr space = instance.root(get_model_options(cost_limit));
  if (cost_limit) space->limit_cost(*cost_limit);
  return make_root(std::move(space));
}

SubproblemPtr Actor::make_root(SubproblemPtr space) const {
  branching.post(*space, options.seed);
  space->status();
  return space;
}

SubproblemPtr Actor::run_dive(SubproblemPtr space, int* node_count) const {
  return dive(std::move(space), branching, [&] {
    if (node_count != nullptr) ++*node_count;
    return !should_stop();
  });
}

double Actor::get_dive_cost(SubproblemPtr space) const {
  space = run_dive(std::move(space));
  return space->status() == Gecode::SS_BRANCH ? 0 : space->training_cost();
}

int Actor::count_tree_nodes(std::span<SubproblemPtr> roots, int node_limit) const {
  int cost_limit = Gecode::Int::Limits::max;
  int nodes = 0;
  const auto take_node = [&] {
    if (nodes >= node_limit || should_stop()) return false;
    ++nodes;
    return true;
  };
  for (SubproblemPtr& root : roots) {
    TreeSearch tree(std::move(root), take_node);
    tree.limit_cost(cost_limit);
    while (tree.next()) {
    }
    cost_limit = tree.cost_limit();
  }
  return nodes;
}

SubproblemPtr make_child(const Subproblem& space, const Move& move, bool taken) {
  SubproblemPtr child = space.clone();
  child->decide(move, taken);
  return child;
}

std::optional<ReferenceCosts> find_reference_costs(const Problem& problem, const Instance& instance,
                                                   const TrainOptions& options) {
  SolveOptions search;
  search.time_limit = 5;
  search.node_limit = 500;
  search.reductions = options.reductions;
  search.interrupt = options.interrupt;
  const Result result = solve(instance, Branchers::named(problem, "rule"), search);
  if (!result.objective) return std::nullopt;
  const auto cost = [&](double objective) {
    return static_cast<int>(
        std::lround((objective - instance.facts.offset) * instance.facts.scale));
  };
  // The search starts with the quick solution, if there is one, and goes on with a dive.
  search.search = Search::dive;
  const Result dive = solve(instance, Branchers::named(problem, "rule"), search);
  const int first = cost(result.improvements.front().objective);
  const int best = cost(*result.objective);
  return ReferenceCosts{std::clamp(dive.objective ? cost(*dive.objective) : first, best, first),
                        best};
}

}  // namespace graft
