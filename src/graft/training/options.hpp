#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "graft/base/read_options.hpp"
#include "graft/network/policy.hpp"

namespace graft {

enum class Algorithm : std::uint8_t {
  rollout,    ///< Rank several moves from one node by their outcomes.
  hindsight,  ///< Rank the moves that lead to the best solution of a short search above the rest.
  dqn,        ///< n-step Q-learning with replay and a target network.
  /// For a user's model, train all networks and priors of the search for any model. With `updates`,
  /// for proofs alone and for other problems, this is `rollout`.
  automatic,
};

struct TrainOptions {
  std::string family;  ///< Either a family to generate instances from,
  std::string folder;  ///< or a directory of instance files
  ReadOptions input;   ///< and how to read them.
  std::string output;

  Objective objective = Objective::quality;
  Algorithm algorithm = Algorithm::automatic;
  std::optional<Policy> from;
  bool from_shipped = false;  ///< Start from the problem's own policy.
  bool resume = false;
  double minutes = 5;        ///< In all, a resumed run's earlier time included.
  std::int64_t updates = 0;  ///< If not 0, ends training in place of `minutes`.
  /// The seconds that the user's searches will have, at which Algorithm::automatic validates. If 0,
  /// it is 10, or less if `minutes` does not allow that.
  double time_limit = 0;
  int threads = 1;
  std::uint64_t seed = 1;
  bool reductions = true;

  int width = 16;
  int rounds = 2;
  double learning_rate = 2e-3;
  int batch = 32;
  double reuse = 8;      ///< How often a sample is learned from, on average.
  double repairs = 0.3;  ///< The share of dives that repair a neighbourhood.
  int subtree = 100;     ///< For proofs, the size of subtree at which sampling stops.
  bool estimate =
      false;             ///< For proofs: estimate subtree sizes from bounds rather than count them.
  int validation = 100;  ///< The maximum number of validation instances.

  std::string command;  ///< Recorded in the policy.
  std::stop_token interrupt;
  std::function<void(const std::string&)> report = [](const std::string& /*line*/) {};
};

}  // namespace graft
