#include "graft/encodings/feature_extractor.hpp"

#include <algorithm>
#include <numeric>

namespace graft {

void FeatureExtractor::estimate(const Node& node) {
  const Subproblem& subproblem = *node.subproblem;
  if (graph_ == nullptr) {
    graph_ = &subproblem.model_graph();
    phases_ = &subproblem.shared_data().phases;
    phase_index_.resize(node.x.size());
    for (const Phase& phase : *phases_) {
      std::fill_n(phase_index_.begin() + phase.first(node.x), phase.count, length(phase_starts_));
      phase_starts_.push_back(phase.first(node.x));
    }
  }
  open_.fill(*graph_, subproblem.observed());
  duals_.compute(open_);
  beliefs_.compute(*graph_, subproblem.observed(), open_, duals_);
  compute_slack_usage();
  const unsigned int gap = subproblem.cost().size();
  gap_ = gap > 1 ? static_cast<float>(gap) : 0;
}

void FeatureExtractor::compute_slack_usage() {
  usage_.assign(open_.variables.size(), {});
  float total = 1e-6F;
  for (const OpenModel::Constraint& constraint : open_.constraints) {
    if (!constraint.has_dual_value()) continue;
    const auto add_usage = [&](float side, float slack) {
      for (const OpenModel::Term& term : open_.terms(constraint)) {
        const float fraction = std::min(1.F, std::abs(term.weight) / slack);
        SlackUsage& usage = usage_[term.variable][side * term.weight > 0 ? 1 : 0];
        usage = {usage.total + fraction, std::max(usage.largest, fraction)};
        total += fraction;
      }
    };
    add_usage(1, constraint.slack);
    if (constraint.kind != Kind::equal) continue;
    add_usage(-1, std::max(1e-3F, static_cast<float>(constraint.size) - constraint.slack));
  }
  float degrees = 1e-6F;
  float costs = 1e-6F;
  float decisions = 0;
  for (const OpenModel::Variable& variable : open_.variables) {
    degrees += static_cast<float>(variable.degree);
    costs += std::abs(variable.cost);
    decisions += static_cast<float>(variable.decision >= 0);
  }
  inverse_mean_usage_ = static_cast<float>(open_.variables.size()) / total;
  inverse_mean_degree_ = static_cast<float>(open_.variables.size()) / degrees;
  inverse_mean_cost_ = decisions / costs;
  open_decision_count_ = std::max(1.F, decisions);
}

/// Calls visit(other decision variable, normalised weight) for the edges of the user's graph.
template <class Visit>
void FeatureExtractor::for_each_user_edge(int decision, Visit visit) const {
  if (decision < 0) return;
  const Graph* edges = (*phases_)[phase_index_[decision]].graph.get();
  if (edges == nullptr) return;
  const int start = phase_starts_[phase_index_[decision]];
  const int begin = edges->first_arc(decision - start);
  const int end = edges->first_arc(decision - start + 1);
  double total = 1e-9;
  for (int arc = begin; arc < end; ++arc) total += std::abs(edges->weight(arc));
  for (int arc = begin; arc < end; ++arc) {
    visit(start + edges->target(arc), static_cast<float>(edges->weight(arc) / total));
  }
}

/// Calls emit(target, source, scale) for each arc.
template <class Emit>
void FeatureExtractor::for_each_arc(Emit emit) const {
  int next_node = length(open_.variables);
  for (const OpenModel::Constraint& constraint : open_.constraints) {
    const std::span<const OpenModel::Term> terms = open_.terms(constraint);
    if (constraint.size == 2) {
      // Positive if the constraint favours moving both in the same direction.
      const float sign = terms[0].weight * terms[1].weight > 0 ? -1 : 1;
      const float scale =
          sign * inverse_roots_[terms[0].variable] * inverse_roots_[terms[1].variable];
      emit(terms[0].variable, terms[1].variable, scale);
      emit(terms[1].variable, terms[0].variable, scale);
    }
    if (constraint.size <= 2) continue;
    const float per_term = 1 / static_cast<float>(constraint.size);
    for (const OpenModel::Term& term : terms) {
      const float root = inverse_roots_[term.variable];
      emit(next_node, term.variable, term.weight * per_term);
      emit(term.variable, next_node, 2 * squash(term.weight) * root * root);
    }
    ++next_node;
  }
  for (int v = 0; v < length(open_.variables); ++v) {
    for_each_user_edge(open_.variables[v].decision, [&](int other, float weight) {
      if (const int source = get_open_index(other); source >= 0) emit(v, source, weight);
    });
  }
}

void FeatureExtractor::connect(Residual& residual) {
  if (residual.rounds == 0) return;
  inverse_roots_.clear();
  for (const OpenModel::Variable& variable : open_.variables) {
    inverse_roots_.push_back(1 / std::sqrt(static_cast<float>(1 + variable.degree)));
  }
  arc_ends_.assign(open_.variables.size() + open_.constraints.size() + 1, 0);
  for_each_arc([&](int target, int /*source*/, float /*scale*/) { ++arc_ends_[target + 1]; });
  std::partial_sum(arc_ends_.begin(), arc_ends_.end(), arc_ends_.begin());
  residual.neighbours.resize(arc_ends_.back());
  residual.scales.resize(arc_ends_.back());
  for_each_arc([&](int target, int source, float scale) {
    residual.neighbours[arc_ends_[target]] = source;
    residual.scales[arc_ends_[target]++] = scale;
  });
}

FeatureExtractor::NodeFeatures FeatureExtractor::compute_variable_features(int v) const {
  const OpenModel::Variable& variable = open_.variables[v];
  const auto degree = static_cast<float>(variable.degree);
  const bool listed = beliefs_.first[v] < beliefs_.first[v + 1];
  return {.decision = variable.decision >= 0 ? 1.F : -1.F,
          .smallness = (6 / static_cast<float>(variable.size)) - 2,
          .objective = 2 * squash(variable.cost * inverse_mean_cost_),
          .dual_value = duals_.field[v] / 2,
          .belief_or_slack = listed ? (4 * beliefs_.belief[beliefs_.find_likeliest(v)]) - 2 : 0,
          .degree_or_looseness = 8 * (squash(degree * inverse_mean_degree_) - 0.5F),
          .inverse_degree = 3 / (1 + degree)};
}

FeatureExtractor::NodeFeatures FeatureExtractor::compute_constraint_features(
    const OpenModel::Constraint& constraint) const {
  const auto size = static_cast<float>(constraint.size);
  return {.smallness = (6 / size) - 1,
          .objective = constraint.defines_objective ? 2.F : 0.F,
          .dual_value = duals_.dual_value[&constraint - open_.constraints.data()],
          .belief_or_slack = 3 * squash(constraint.slack / 2),
          .degree_or_looseness = 3 * constraint.slack / size,
          .kind = constraint.kind};
}

FeatureExtractor::MoveFeatureValues FeatureExtractor::compute_move_features(const Domains& x,
                                                                            int decision,
                                                                            int value) const {
  MoveFeatureValues features;
  const std::int64_t low = x.min(decision);
  features.position = static_cast<float>(value - low) / static_cast<float>(x.max(decision) - low);
  features.belief = features.early_belief = 1 / static_cast<float>(x.count(decision));
  for_each_user_edge(decision, [&](int other, float weight) {
    if (!x.open(other)) features.agreement += x.min(other) == value ? weight : -weight;
  });
  const int v = get_open_index(decision);
  if (v < 0) return features;  // It was assigned at the last estimate().
  features.cost = open_.variables[v].cost;
  features.usage = usage_[v];
  features.preference = duals_.field[v] * ((2 * features.position) - 1);
  // estimate() may have run at an earlier node, so map a large domain's bounds to those it had
  // then.
  const OpenModel::Variable& extracted = open_.variables[v];
  if (extracted.size > ValueBeliefs::max_listed_values)
    value = value == low ? extracted.low : value == x.max(decision) ? extracted.high : value;
  const auto end = beliefs_.values.begin() + beliefs_.first[v + 1];
  const auto found = std::lower_bound(beliefs_.values.begin() + beliefs_.first[v], end, value);
  if (found == end || *found != value) return features;
  const auto e = found - beliefs_.values.begin();
  features.preference = beliefs_.preference[e];
  features.belief = beliefs_.belief[e];
  features.early_belief = beliefs_.early[e];
  features.pressure = beliefs_.pressure[e];
  return features;
}

}  // namespace graft
