#include "graft/encodings/general_encoder.hpp"

#include <boost/container/static_vector.hpp>

#include "graft/brancher/plan.hpp"

namespace graft {
namespace {

template <class Values>
void append(Buffer<float>& rows, const Values& values) {
  rows.resize(rows.size() + values.size());
  std::copy(values.begin(), values.end(), rows.end() - values.size());
}

bool is_same_move(const Move& a, const Move& b) {
  return a.variable == b.variable && a.value == b.value && a.relation == b.relation;
}

std::vector<std::string> concatenate(std::initializer_list<std::vector<std::string>> lists) {
  std::vector<std::string> all;
  for (const auto& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

}  // namespace

GeneralEncoder::GeneralEncoder(const Node& node, const Heuristics& heuristics,
                               const Heuristics::Scan& scan,
                               std::span<const UserFeature* const> features,
                               std::span<const float> weights, ValueCosts& costs)
    : node_(node),
      heuristics_(heuristics),
      scan_(scan),
      features_(features),
      weights_(weights),
      costs_(costs),
      inverse_span_(static_cast<float>(
          1 / std::max(1.0, 1.0 * scan.max_upper_bound - scan.min_lower_bound))) {}

float GeneralEncoder::compute_proximity(int bound, int extreme) const {
  return 2 /
         (1 + (20 * static_cast<float>(std::abs(std::int64_t{bound} - extreme)) * inverse_span_));
}

/// `decision` is -1 for a constraint, and for a variable that is not branched on.
auto GeneralEncoder::make_node_row(int decision, const OpenModel::Constraint* constraint) const {
  const bool is_decision = decision >= 0;
  const int phase_index = is_decision ? heuristics_.get_extractor().get_phase_index(decision) : 0;
  const Phase& phase = node_.subproblem->shared_data().phases[phase_index];
  const bool in_active_phase = is_decision && phase_index == node_.phase;
  const auto normalised = [&](int bound) {
    return 2 * static_cast<float>(1.0 * bound - scan_.min_lower_bound) * inverse_span_;
  };
  return Row{
      column<"in_turn">(in_active_phase),
      // The index of its graft::branch() call, and its relative index in that call's array.
      column<"phase">(is_decision ? 2 / static_cast<float>(1 + phase_index) : 0),
      column<"place">(is_decision ? 2.0 * (decision - phase.first(node_.x)) / phase.count : 0),
      column<"minimum">(in_active_phase ? normalised(node_.x.min(decision)) : 0),
      column<"maximum">(in_active_phase ? normalised(node_.x.max(decision)) : 0),
      column<"failure_rate">(is_decision ? 3 * heuristics_.history()[decision].failure_rate() : 0),
      column<"afc">(is_decision ? 3 * squash(heuristics_.afc(decision)) : 0),
      column<"weight">(is_decision ? weights_[decision] : 0),
      column<"resource">(constraint != nullptr && constraint->kind == Kind::resource)};
}

/// What all moves on a variable share.
auto GeneralEncoder::make_variable_row(int variable) const {
  const Domains& x = node_.x;
  const History& history = heuristics_.history();
  const auto values = static_cast<float>(x.count(variable));
  const auto regret =
      static_cast<float>(x.with_view(variable, [](auto view) { return view.regret_min(); }));
  return Row{
      column<"smallest_domain">((3 * static_cast<float>(scan_.min_domain_size) / values) - 1.5F),
      column<"few_values">((4 / values) - 1),
      column<"smallest_minimum">(compute_proximity(x.min(variable), scan_.min_lower_bound)),
      column<"smallest_maximum">(compute_proximity(x.max(variable), scan_.min_upper_bound)),
      column<"largest_maximum">(compute_proximity(x.max(variable), scan_.max_upper_bound)),
      // How far the second smallest value is from the smallest.
      column<"regret">(3 * squash(10 * (regret - 1) * inverse_span_)),
      column<"first_in_order">(2 / (1 + (static_cast<float>(variable - scan_.first_open) / 2))),
      column<"failure_rate">((3 * history[variable].failure_rate()) - 1),
      column<"recent_failure">(2 * history.recency(variable)),
      column<"afc">((4 * squash(heuristics_.afc(variable))) - 2),
      column<"last_conflict">(variable == scan_.last_conflict),
      column<"own_variable">(scan_.own_move && scan_.own_move->variable == variable),
      column<"rule_priority">(
          (3 * heuristics_.compute_priority(variable, x.count(variable)) / scan_.top_priority) -
          1.5F),
      column<"weight">(weights_[variable])};
}

auto GeneralEncoder::make_move_row(const Move& move, const Move& preferred) const {
  const std::optional<int> incumbent_value = heuristics_.get_incumbent_value(node_, move.variable);
  const bool up = raises(move, node_.x);
  const float effect = heuristics_.history()[move.variable].bound_effect[up ? 1 : 0];
  return Row{column<"split">(move.relation != Relation::equal),
             column<"side_by_weight">(up ? weights_[move.variable] : -weights_[move.variable]),
             column<"in_solution">(!incumbent_value                ? 0
                                   : move.allows(*incumbent_value) ? 1
                                                                   : -1),
             column<"bound_effect">(3 * squash(10 * effect)),
             column<"own_move">(scan_.own_move && is_same_move(*scan_.own_move, move)),
             column<"rule_value">(is_same_move(preferred, move)),
             column<"rule_move">(is_same_move(scan_.rule_move, move))};
}

auto GeneralEncoder::make_cost_row(const Move& move, int value,
                                   const std::optional<ValueCosts::Range>& costs) const {
  const bool differ = costs && costs->most > costs->least;
  const float excess = differ ? costs_.of(move.variable, value) - costs->least : 0;
  return Row{
      column<"cheapest_value">(differ && excess == 0 && move.relation == Relation::equal),
      column<"excess_cost">(differ ? 2 * excess / (costs->most - costs->least) : 0),
      column<"cost_regret">(differ ? 3 * squash(5 * costs->regret() / costs_.usual_spread()) : 0)};
}

Schema GeneralEncoder::make_schema(const std::vector<std::string>& user_features) {
  return {"general",
          concatenate({column_names(&FeatureExtractor::make_node_row),
                       column_names(&GeneralEncoder::make_node_row)}),
          concatenate({column_names(&FeatureExtractor::make_move_row),
                       column_names(&GeneralEncoder::make_variable_row),
                       column_names(&GeneralEncoder::make_move_row),
                       column_names(&GeneralEncoder::make_cost_row), user_features})};
}

void GeneralEncoder::add_nodes(Residual& residual) const {
  const FeatureExtractor& extractor = heuristics_.get_extractor();
  extractor.for_each_node(
      residual, [&](const auto& row, int v, const OpenModel::Constraint* constraint, int arcs_end) {
        const int decision = v < 0 ? -1 : extractor.open().variables[v].decision;
        residual.label(decision);
        residual.add_node(row, arcs_end);
        append(residual.node_features, make_node_row(decision, constraint).values);
      });
}

void GeneralEncoder::add_moves(int variable, int source_node, Residual& residual) const {
  const Domains& x = node_.x;
  const Move preferred = heuristics_.get_preferred_move(node_, variable);
  boost::container::static_vector<Move, 12> moves;
  const auto offer = [&](const Move& move) {
    if (std::ranges::none_of(moves, [&](const Move& other) { return is_same_move(other, move); }))
      moves.push_back(move);
  };
  if (x.count(variable) <= 3) {
    x.for_values(variable, [&](int value) { offer({variable, value}); });
  } else {
    const int likeliest = heuristics_.get_likeliest_value(variable);
    for (const int value : {x.min(variable), x.max(variable), likeliest,
                            heuristics_.get_incumbent_value(node_, variable).value_or(likeliest)}) {
      if (x.contains(variable, value)) offer({variable, value});
    }
    for (const bool upper : {false, true}) offer(make_domain_split(x, variable, upper));
  }
  offer(preferred);
  costs_.tabulate(x, variable);
  std::optional<ValueCosts::Range> costs;
  if (costs_.has_table(variable)) {
    costs = costs_.range(x, variable);
    offer({variable, costs->cheapest});
  }
  if (scan_.own_move && scan_.own_move->variable == variable) offer(*scan_.own_move);
  if (scan_.rule_move.variable == variable) offer(scan_.rule_move);

  const auto variable_row = make_variable_row(variable);
  const int local_index = variable - node_.subproblem->shared_data().phases[node_.phase].first(x);
  for (Move& move : moves) {
    // A split is described by the end of the domain that it keeps.
    const int value = move.relation == Relation::equal ? move.value
                      : raises(move, x)                ? x.max(variable)
                                                       : x.min(variable);
    move.node = source_node;
    residual.add_move(move, heuristics_.get_extractor().make_move_row(x, variable, value));
    append(residual.move_features, variable_row.values);
    append(residual.move_features, make_move_row(move, preferred).values);
    append(residual.move_features, make_cost_row(move, value, costs).values);
    for (const UserFeature* feature : features_) {
      residual.move_features.push_back(
          feature != nullptr ? feature->compute(node_.space, local_index, value) : 0);
    }
  }
}

std::vector<float> compute_relative_vertex_weights(const Subproblem& subproblem) {
  std::vector<float> relative(subproblem.domains().size());
  for (const Phase& phase : subproblem.shared_data().phases) {
    if (!phase.graph || !phase.graph->has_vertex_weights()) continue;
    double total = 1e-300;
    for (int v = 0; v < phase.count; ++v) total += std::abs(phase.graph->vertex_weight(v));
    for (int v = 0; v < phase.count; ++v) {
      const auto normalised =
          static_cast<float>(phase.graph->vertex_weight(v) * phase.count / total);
      relative[phase.first(subproblem.domains()) + v] = 2 * squash(normalised - 1);
    }
  }
  return relative;
}

}  // namespace graft
