#pragma once

#include <set>

#include "graft/network/residual.hpp"
#include "graft/network/search_policy.hpp"

namespace graft {

/// Keys of Priors. Policy files store them, so they must not change.
namespace option {
inline constexpr const char* quality_network = "quality network";
inline constexpr const char* proof_network = "proof network";
inline constexpr const char* region_network = "region network";
inline constexpr const char* own_search = "own search";
inline constexpr const char* rule = "general rule";

/// All complete searches: while every tree is estimated far beyond the limit, and otherwise.
inline constexpr const char* complete_searches = "complete searches";
inline constexpr const char* proofs_in_reach = "proofs within reach";
inline constexpr const char* neighbourhoods = "neighbourhoods";
inline constexpr const char* greedy_dives = "greedy dives";
inline constexpr const char* value_dive = "value network dive";
inline constexpr const char* restricted_lns = "restricted neighbourhoods";
inline constexpr const char* local_search = "local search";
}  // namespace option

/// A trace of one run of the general search, as training data.
struct SearchLog {
  /// One time slice after the first solution.
  struct Slice {
    std::string key;  ///< Its key in Priors::share.
    double start = 0;
    double work = 0;
    int cost_before = 0;
    int cost_after = 0;
  };
  /// One use of an LNS option.
  struct Use {
    Priors::Topic topic;
    std::string option;
    double start = 0;
    double work = 0;
    double reward = 0;  ///< For Priors::size, the logarithm of the factor on the size.
  };
  /// The variables around one that an improvement changed. A move's outcome is 0 if its variable
  /// changed too, and otherwise 1.
  struct Change {
    Residual residual;
    std::vector<float> outcomes;
  };

  /// The subsolvers that suit the model, for Priors::initial_heuristic, first_solution and proof.
  std::map<Priors::Topic, std::set<std::string>> searches;
  std::vector<Slice> slices;
  std::vector<Use> uses;
  std::vector<Change> changes;
};

}  // namespace graft
