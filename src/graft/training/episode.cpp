#include "graft/training/episode.hpp"

#include <ranges>

#include "graft/brancher/checks.hpp"
#include "graft/brancher/plan.hpp"

namespace graft {
namespace {

/// A search passes over moves that do not split the node. An episode that made one would
/// not terminate.
void drop_non_splitting_moves(Ranking& ranking, const Node& node, std::ptrdiff_t features) {
  Residual& residual = ranking.residual;
  const auto rows = residual.move_features.begin();
  int kept = 0;
  for (int m = 0; m < length(residual.moves); ++m) {
    if (!splits(residual.moves[m], node)) continue;
    if (kept < m) {
      residual.moves[kept] = residual.moves[m];
      ranking.scores[kept] = ranking.scores[m];
      std::copy_n(rows + (m * features), features, rows + (kept * features));
    }
    ++kept;
  }
  residual.moves.resize(kept);
  ranking.scores.resize(kept);
  residual.move_features.resize(kept * features);
}

}  // namespace

Episode::Episode(const Problem& problem, const Instance& instance, const Policy& policy,
                 const TrainOptions& options, std::function<bool()> should_stop, Random& random)
    : problem(problem),
      instance(instance),
      options(options),
      random(random),
      schema(policy.schema),
      scorer(network_scorer(problem.encoding_for(policy).exact(), policy)),
      actor{Branching(network_scorer(problem.encoding_for(policy), policy)), options,
            std::move(should_stop)} {}

std::vector<int> sort_moves(const Ranking& ranking) {
  std::vector<int> order(std::from_range, std::views::iota(0, length(ranking.scores)));
  std::ranges::stable_sort(order, {}, [&](int move) { return ranking.scores[move]; });
  return order;
}

const Ranking& Episode::rank_moves(const Subproblem& space) {
  ranking.clear();
  const Node node = space.node();
  scorer(node, ranking);
  check_finite(ranking.residual, schema);
  drop_non_splitting_moves(ranking, node, length(schema.move_features));
  return ranking;
}

int Episode::choose_move(const Subproblem& space, double epsilon) {
  const int best = best_move(rank_moves(space), space.node());
  return best >= 0 && random.draw_bernoulli(epsilon) ? random.draw_index(length(ranking.scores))
                                                     : best;
}

SubproblemPtr Episode::make_dive_root() {
  SubproblemPtr root = actor.make_root(instance);
  if (root->status() != Gecode::SS_BRANCH || !random.draw_bernoulli(options.repairs)) return root;
  const SubproblemPtr solved = actor.run_dive(root->clone());
  if (solved->status() != Gecode::SS_SOLVED) return root;
  const std::unique_ptr<Neighbourhoods> neighbourhoods =
      instance.neighbourhoods(actor.get_model_options());
  neighbourhoods->restart(solved->solution(), solved->cost().val());
  const int vertices = instance.facts.vertices;
  auto [space, cost, centre] =
      neighbourhoods->relax(random.draw_integer(1 + (vertices / 4), vertices), random);
  if (centre && random.draw_bernoulli(0.5)) space->decide(*centre, false);
  return actor.make_root(std::move(space));
}

SubproblemPtr Episode::make_proof_root(const std::optional<ReferenceCosts>& costs) {
  if (!costs) return actor.make_root(instance);
  const double relaxation =
      random.draw_bernoulli(0.6) ? 0 : random.draw_uniform_real() * random.draw_uniform_real();
  const int cost_limit =
      costs->best - 1 + static_cast<int>(relaxation * (costs->first - costs->best + 1));
  SubproblemPtr root = actor.make_root(instance, cost_limit);
  // If nothing is left to refute, as in a satisfaction problem, learn to find the solution.
  return root->failed() ? actor.make_root(instance, costs->best) : std::move(root);
}

}  // namespace graft
