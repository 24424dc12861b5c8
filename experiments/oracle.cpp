// graft-oracle PROBLEM FILE: how far better branching could shrink a proof. It prints the nodes
// that refute a better solution than the optimum under the rule, under the shipped policy, and
// under two slow branchers that try the policy's ten best moves at each node. The first takes the
// move whose branches raise the bound most, and the second the one below which the policy needs
// fewest nodes.

#include <algorithm>
#include <cmath>
#include <print>

#include "graft/cli/common.hpp"
#include "graft/search/solve.hpp"
#include "graft/training/episode.hpp"
#include "problems.hpp"

namespace {

using namespace graft;

/// Rates a move by its two branches; lower is better. It may give up above `to_beat`.
using Rating = std::function<double(std::array<SubproblemPtr, 2> branches, double to_beat)>;

int count_nodes_with_lookahead(Subproblem& node, const Scorer& policy, const Rating& rate) {
  if (node.status() != Gecode::SS_BRANCH) return 1;
  Ranking ranking;
  policy(node.node(), ranking);
  std::vector<int> order = sort_moves(ranking);
  order.resize(std::min(length(order), 10));
  std::pair best{1e9, order.at(0)};
  for (const int move : order) {
    const double rating = rate(make_children(node, ranking.residual.moves[move]), best.first);
    if (rating < best.first) best = {rating, move};
  }
  int nodes = 1;
  for (const SubproblemPtr& branch : make_children(node, ranking.residual.moves[best.second]))
    nodes += count_nodes_with_lookahead(*branch, policy, rate);
  return nodes;
}

void measure(const Problem& problem, const Instance& instance) {
  SolveOptions unlimited;
  unlimited.time_limit = 0;
  const double optimum =
      solve(instance, Branchers::named(problem, "rule"), unlimited).objective.value();
  const auto limit =
      static_cast<int>(std::lround((optimum - instance.facts.offset) * instance.facts.scale) - 1);
  const Scorer policy =
      network_scorer(problem.encoding(Objective::proof), policy_for(problem, Objective::proof, {}));
  const TrainOptions options;
  const auto never = [] { return false; };
  const Actor rule{Branching(problem.rule(Objective::proof)), options, never};
  const Actor learned{Branching(policy), options, never};
  for (const Actor* actor : {&rule, &learned}) {
    std::array root{actor->make_root(instance, limit)};
    std::print("{} ", actor->count_tree_nodes(root, INT32_MAX));
  }
  const Rating by_bounds = [](const std::array<SubproblemPtr, 2>& branches, double /*to_beat*/) {
    double gaps = 0;
    for (const SubproblemPtr& branch : branches)
      gaps += branch->status() == Gecode::SS_BRANCH ? std::pow(branch->cost().size(), 2) / 1e9 : 0;
    return gaps;
  };
  const Rating by_subtrees = [&](std::array<SubproblemPtr, 2> branches, double to_beat) {
    return learned.count_tree_nodes(branches, static_cast<int>(to_beat));
  };
  for (const Rating& rate : {by_bounds, by_subtrees})
    std::print("{} ",
               count_nodes_with_lookahead(*learned.make_root(instance, limit), policy, rate));
  std::print("\n");
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_guarded([&] {
    for (const auto& problem : stock_problems()) {
      if (argc != 3 || problem->name() != argv[1]) continue;
      measure(*problem, *problem->read(argv[2], ""));
      return 0;
    }
    throw InputError("usage: graft-oracle PROBLEM FILE");
  });
}
