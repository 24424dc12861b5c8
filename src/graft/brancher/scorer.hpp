#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>

#include "graft/model/domains.hpp"
#include "graft/network/policy.hpp"
#include "graft/network/residual.hpp"

namespace graft {

/// The candidate moves at a node, and a score for each. Lower is better.
struct Ranking {
  Residual residual;
  Buffer<float> scores;
  /// Set by a scorer that is fast enough to be called at every node of a large model.
  bool cheap = false;

  /// For hand rules, which need no nodes or features.
  void offer(Move move, float score) {
    move.node = -1;
    residual.moves.push_back(move);
    scores.push_back(score);
  }
  void offer(int variable, int value, float score) { offer({variable, value}, score); }
  void clear() {
    residual.clear();
    scores.clear();
    cheap = false;
  }
};

/// Fills an empty ranking. Scores only order the search, so no scorer can make it wrong. It must be
/// safe to call from several threads.
using Scorer = std::function<void(const Node&, Ranking&)>;

/// Offers no move, so that a brancher takes the first open variable and its smallest value.
const std::shared_ptr<const Scorer>& no_preference();

/// Describes a search node to the network. `encode` fills an empty residual, and must be safe to
/// call from several threads.
struct Encoding {
  Schema schema;
  std::function<void(const Node&, Residual&)> encode;
  /// Optional: makes a scorer that comes close to the Q of `encode` at less cost, by running the
  /// whole network only at some nodes. Whoever changes `encode` must clear this.
  std::function<Scorer(const Weights&)> approximate = {};
  /// Optional: a move feature that is highest for the hand rule's move. Training then starts from a
  /// network that follows it.
  std::string rule_feature = {};

  /// The encoding without `approximate`.
  Encoding exact() const { return {schema, encode, {}, rule_feature}; }
};

/// Counts a network's calls and their time, which includes building the residual.
struct NetworkUse {
  std::atomic<std::int64_t> calls = 0;
  std::atomic<double> seconds = 0;
};

/// Scores moves by the policy's Q. Throws InputError if the policy does not fit the encoding.
Scorer network_scorer(Encoding encoding, const Policy& policy,
                      std::shared_ptr<NetworkUse> use = nullptr);

}  // namespace graft
