#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "graft/encodings/squash.hpp"
#include "graft/encodings/value_beliefs.hpp"
#include "graft/model/subproblem.hpp"
#include "graft/network/columns.hpp"

namespace graft {

/// Computes the dual values, beliefs, arcs and features of the open model at a node. One object
/// serves one search. Move features can be queried at later nodes, where they are approximate.
///
/// Open variables are nodes, and so are constraints with more than two of them. A constraint with
/// two is an edge between them.
class FeatureExtractor {
 public:
  /// Computes the open model, its dual values and its beliefs.
  void estimate(const Node& node);
  /// After estimate(): prepares the rows, and writes the residual's arcs.
  void connect(Residual& residual);

  const OpenModel& open() const { return open_; }
  const ValueBeliefs& beliefs() const { return beliefs_; }
  /// A measure of the time that a pass takes.
  int get_work() const {
    return length(open_.open_index) + open_.term_count() + length(beliefs_.values);
  }
  /// The index of `decision` in open(), or -1.
  int get_open_index(int decision) const {
    const int id = graph_->decisions[decision];
    return id < 0 ? -1 : open_.open_index[id];
  }
  /// The index of the phase that contains `decision`.
  int get_phase_index(int decision) const { return phase_index_[decision]; }

  /// Calls offer(value) for the values of an open variable that are worth a move: all of up to
  /// three, and otherwise the ends and the likeliest.
  template <class Offer>
  void for_each_candidate_value(int v, Offer offer) const {
    const int first = beliefs_.first[v];
    const int last = beliefs_.first[v + 1] - 1;
    const int best = beliefs_.find_likeliest(v);
    for (int e = first; e <= last; ++e) {
      if (last - first <= 2 || e == first || e == last || e == best) offer(beliefs_.values[e]);
    }
  }

 private:
  /// The first seven columns mean one thing for a variable and another for a constraint.
  struct NodeFeatures {
    float decision = 0;
    float smallness = 0;
    float objective = 0;
    float dual_value = 0;
    float belief_or_slack = 0;
    float degree_or_looseness = 0;
    float inverse_degree = 0;
    std::optional<Kind> kind = std::nullopt;
  };
  /// The fractions of the constraints' slack that a variable consumes at one of its bounds.
  struct SlackUsage {
    float total = 0;
    float largest = 0;
  };
  struct MoveFeatureValues {
    float position = 0;  ///< From 0 for the smallest value to 1 for the largest.
    float cost = 0;
    std::array<SlackUsage, 2> usage{};
    float preference = 0;
    float belief = 0;
    float early_belief = 0;
    float pressure = 0;
    float agreement = 0;
  };

 public:
  static auto make_node_row(const NodeFeatures& features) {
    const auto is = [&](Kind kind) { return features.kind == kind ? 2.F : 0.F; };
    return Row{column<"decision">(features.decision),
               column<"smallness">(features.smallness),
               column<"objective">(features.objective),
               column<"price">(2 * squash(features.dual_value)),
               column<"belief_or_slack">(features.belief_or_slack),
               column<"degree_or_looseness">(features.degree_or_looseness),
               column<"inverse_degree">(features.inverse_degree),
               column<"linear">(is(Kind::at_most) - is(Kind::equal)),
               column<"global">(is(Kind::differ) - is(Kind::global) - is(Kind::resource)),
               column<"functional">(is(Kind::reified) - is(Kind::function)),
               column<"constraint">(features.kind ? 1.5F : 0.F)};
  }

  /// Calls add(row, v, nullptr) for each open variable, then add(row, -1, constraint) for each
  /// constraint that is a node, with the end of that node's arcs as a last argument.
  template <class Add>
  void for_each_node(const Residual& residual, Add add) const {
    int node = 0;
    const auto arcs_end = [&] { return residual.rounds > 0 ? arc_ends_[node++] : 0; };
    for (int v = 0; v < length(open_.variables); ++v)
      add(make_node_row(compute_variable_features(v)), v, nullptr, arcs_end());
    for (const OpenModel::Constraint& constraint : open_.constraints) {
      if (constraint.size <= 2 || residual.rounds == 0) continue;
      add(make_node_row(compute_constraint_features(constraint)), -1, &constraint, arcs_end());
    }
  }

  /// The features of giving a decision variable this value.
  auto make_move_row(const Domains& x, int decision, int value) const {
    const MoveFeatureValues features = compute_move_features(x, decision, value);
    const float up = features.position;
    const float side = (2 * up) - 1;
    const auto& [low, high] = features.usage;
    const float used = (up * high.total) + ((1 - up) * low.total);
    const float spared = low.total + high.total - used;
    const float cost = side * features.cost * inverse_mean_cost_;
    const float net_use = (used - spared) * inverse_mean_usage_;
    return Row{column<"side">(side), column<"cost">(3 * squash(cost)),
               column<"lean">(3 * squash(features.preference / 3)),  // From the dual values.
               column<"slack_used">(3 * squash(used / 2)),
               column<"net_slack_used">(3 * squash(net_use)),
               column<"largest_slack_used">(3 * ((up * high.largest) + ((1 - up) * low.largest))),
               // Positive if its cost exceeds the value of the slack that it saves.
               column<"waste">(4 * (cost + net_use) / (std::abs(cost) + std::abs(net_use) + 0.1F)),
               column<"belief">((5 * features.belief) - 2.5F),
               column<"certainty">(0.3F / (1.1F - features.belief)),
               column<"early_belief">((5 * features.early_belief) - 2.5F),
               column<"pressure">(4 * squash(features.pressure / 4)),
               column<"edge_agreement">(3 * features.agreement),
               column<"gap">(2 * squash(gap_ / open_decision_count_))};
  }

 private:
  NodeFeatures compute_variable_features(int v) const;
  NodeFeatures compute_constraint_features(const OpenModel::Constraint& constraint) const;
  MoveFeatureValues compute_move_features(const Domains& x, int decision, int value) const;
  void compute_slack_usage();
  template <class Emit>
  void for_each_arc(Emit emit) const;
  template <class Visit>
  void for_each_user_edge(int decision, Visit visit) const;

  const ModelGraph* graph_ = nullptr;
  const std::vector<Phase>* phases_ = nullptr;
  std::vector<int> phase_index_;
  std::vector<int> phase_starts_;
  OpenModel open_;
  DualValues duals_;
  ValueBeliefs beliefs_;
  std::vector<std::array<SlackUsage, 2>> usage_;  ///< For each variable, at both bounds.
  Buffer<float> inverse_roots_;                   ///< 1 / sqrt(1 + degree)
  Buffer<int> arc_ends_;
  float inverse_mean_usage_ = 1;
  float inverse_mean_degree_ = 1;
  float inverse_mean_cost_ = 1;
  float open_decision_count_ = 1;
  float gap_ = 0;  ///< The size of the cost's domain.
};

}  // namespace graft
