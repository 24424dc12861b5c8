#include "graft/brancher/scorer.hpp"

#include "graft/base/error.hpp"
#include "graft/base/stopwatch.hpp"
#include "graft/brancher/checks.hpp"
#include "graft/network/inference.hpp"

namespace graft {

const std::shared_ptr<const Scorer>& no_preference() {
  static const auto scorer =
      std::make_shared<const Scorer>([](const Node& /*node*/, Ranking& /*ranking*/) {});
  return scorer;
}

Scorer network_scorer(Encoding encoding, const Policy& policy, std::shared_ptr<NetworkUse> use) {
  Weights weights = policy.adapt_to_schema(encoding.schema).weights;
  if (!encoding.encode) throw InputError("the encoding '{}' has no function", encoding.schema.name);
  Scorer approximate = encoding.approximate ? encoding.approximate(weights) : nullptr;
  Scorer scorer = [encoding = std::move(encoding), weights = std::move(weights)](const Node& node,
                                                                                 Ranking& ranking) {
    ranking.residual.rounds = weights.shape.rounds;
    encoding.encode(node, ranking.residual);
    check_residual(ranking.residual, encoding.schema, node.x);
    if (ranking.residual.moves.size() == 1) {
      ranking.scores.assign(1, 0);
    } else {
      evaluate(weights, ranking.residual, ranking.scores);
    }
  };
  if (approximate) scorer = std::move(approximate);
  if (!use) return scorer;
  return [scorer = std::move(scorer), use = std::move(use)](const Node& node, Ranking& ranking) {
    const Stopwatch watch;
    scorer(node, ranking);
    use->calls.fetch_add(1, std::memory_order_relaxed);
    use->seconds.fetch_add(watch.seconds(), std::memory_order_relaxed);
  };
}

}  // namespace graft
