#pragma once

#include <array>
#include <optional>

#include "graft/brancher/own_search.hpp"
#include "graft/encodings/feature_extractor.hpp"

namespace graft {

/// Evaluates the standard branching heuristics in one pass over the variables of a node's phase.
/// The general rule selects among them, and the general encoding has a feature for each. One object
/// serves one thread's search.
class Heuristics {
 public:
  /// The variable that each heuristic selects, and the extreme values of its criterion.
  struct Scan {
    int first_open = -1;
    int smallest_domain = -1;
    int smallest_minimum = -1;
    std::array<int, 2> highest_priority{-1, -1};
    int last_conflict = -1;
    std::optional<Move> own_move;  ///< That of the model's own search.
    Move rule_move;

    int min_domain_size = 0;
    int min_lower_bound = 0;
    int min_upper_bound = 0;
    int max_upper_bound = 0;
    float top_priority = 0;
  };

  /// The failures after which a search no longer counts as the first dive.
  static constexpr int first_dive_max_failures = 200;

  explicit Heuristics(const Subproblem& subproblem);

  /// Reruns the feature extractor, and updates the cached values of each open variable.
  void refresh(const Node& node);
  /// The fraction of terms in all-different constraints at the first refresh(). Their beliefs are
  /// informative, and change with every assignment.
  float get_all_different_fraction() const { return all_different_fraction_.value_or(0); }
  FeatureExtractor& get_extractor() { return extractor_; }
  const FeatureExtractor& get_extractor() const { return extractor_; }

  /// Requires an earlier refresh(). Unless `with_own_move`, the model's own search is queried only
  /// when the rule follows it. `first_open` is -1 if there is nothing to branch on.
  Scan scan(const Node& node, bool with_own_move);

  /// The rule's priority of an open variable: the odds of its likeliest value, which for uniform
  /// beliefs fall with the domain size `values`, times its failure score.
  float compute_priority(int variable, int values) const {
    return odds_[variable] *
           (history_[variable].failure_rate() + history_.recency(variable) +
            (relative_afc_[variable] / 4)) /
           static_cast<float>(values - 1);
  }
  /// The move that the rule would make on an open variable.
  Move get_preferred_move(const Node& node, int variable) const;
  /// The variable's value in the incumbent, if the node's cost is limited by the incumbent's.
  std::optional<int> get_incumbent_value(const Node& node, int variable) const;

  const History& history() const { return history_; }
  /// Gecode's accumulated failure count at the last refresh(), in units of the mean.
  float afc(int variable) const { return relative_afc_[variable]; }
  int get_likeliest_value(int variable) const { return likeliest_[variable]; }

 private:
  Move select_rule_move(const Node& node, const Scan& scan) const;
  bool follows_own_search() const;

  const History& history_;
  FeatureExtractor extractor_;
  OwnSearch own_search_;
  std::optional<float> all_different_fraction_;
  // For each decision variable, from the last refresh() at which it was open:
  std::vector<float> odds_;  ///< The odds of its likeliest value, times domain size - 1.
  std::vector<float> relative_afc_;
  std::vector<int> likeliest_;
  std::vector<char> prefers_high_;
};

/// The move that keeps the lower or the upper half of an open variable's range.
Move make_domain_split(const Domains& x, int variable, bool upper);

}  // namespace graft
