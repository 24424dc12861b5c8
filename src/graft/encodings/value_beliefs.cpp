#include "graft/encodings/value_beliefs.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace graft {
namespace {

void normalise(std::span<float> weights) {
  float total = 0;
  for (const float weight : weights) total += weight;
  const float factor = 1 / total;
  for (float& weight : weights) weight = std::max(1e-6F, weight * factor);
}

}  // namespace

void ValueBeliefs::compute(const ModelGraph& graph, const Domains& x, const OpenModel& open,
                           const DualValues& duals) {
  list_values(graph, x, open, duals);
  belief.resize(values.size());
  for (int e = 0; e < length(values); ++e) {
    const float bounded = std::clamp(preference[e], -50.F, 50.F);
    belief[e] = bounded + std::sqrt(1 + (bounded * bounded));
  }
  const auto normalise_all = [&] {
    for (int v = 0; v < length(open.variables); ++v) {
      normalise({belief.data() + first[v], belief.data() + first[v + 1]});
    }
  };
  normalise_all();

  pressure.assign(values.size(), 0);
  messages_.clear();
  term_ends_.assign(1, 0);
  groups_.clear();
  for (const OpenModel::Constraint& constraint : open.constraints) {
    if (constraint.kind == Kind::differ) add_group(open, constraint);
  }
  constexpr int sweeps = 3;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (const Group& group : groups_) {
      // Binary constraints are numerous, and further sweeps barely change their messages.
      if (sweep == 0 || group.end_term - group.first_term > 2) pass_messages(group);
    }
    if (!groups_.empty() && (sweep == 0 || sweep == sweeps - 1)) normalise_all();
    if (sweep == 0) early = belief;
  }
}

void ValueBeliefs::list_values(const ModelGraph& graph, const Domains& x, const OpenModel& open,
                               const DualValues& duals) {
  differs_.assign(open.variables.size(), 0);
  for (const OpenModel::Constraint& constraint : open.constraints) {
    if (constraint.kind != Kind::differ) continue;
    for (const OpenModel::Term& term : open.terms(constraint)) differs_[term.variable] = 1;
  }
  first.assign(1, 0);
  values.clear();
  preference.clear();
  for (int v = 0; v < length(open.variables); ++v) {
    const OpenModel::Variable& variable = open.variables[v];
    const int i = variable.id;
    if (variable.size <= max_listed_values && (variable.decision >= 0 || differs_[v] != 0)) {
      x.for_values(i, [&](int value) { values.push_back(value); });
    } else if (variable.decision >= 0) {
      const int middle = std::midpoint(variable.low, variable.high);
      values.push_back(variable.low);
      if (x.contains(i, middle)) values.push_back(middle);
      values.push_back(variable.high);
    }
    first.push_back(length(values));
    for (int e = first[v]; e < first[v + 1]; ++e) {
      preference.push_back(duals.field[v] * ((2 * variable.position(values[e])) - 1));
    }
    for (const ModelGraph::Lookup& lookup : graph.variables[variable.id].lookups) {
      const int result = open.open_index[lookup.result];
      if (result < 0) continue;
      const float inverse_unit = 2 * duals.field[result] / open.variables[result].range();
      const auto end = values.begin() + first[v + 1];
      for (auto value = std::lower_bound(values.begin() + first[v], end, lookup.first);
           value != end && *value - lookup.first < length(lookup.table); ++value) {
        preference[value - values.begin()] +=
            inverse_unit *
            (static_cast<float>(lookup.table[*value - lookup.first]) - lookup.outside);
      }
    }
  }
}

void ValueBeliefs::add_group(const OpenModel& open, const OpenModel::Constraint& constraint) {
  constexpr int max_slots = 4096;
  std::int64_t low = std::numeric_limits<std::int64_t>::max();
  std::int64_t high = std::numeric_limits<std::int64_t>::min();
  for (const OpenModel::Term& term : open.terms(constraint)) {
    const OpenModel::Variable& variable = open.variables[term.variable];
    if (variable.size > max_listed_values) return;
    low = std::min(low, std::int64_t{variable.low} + term.shift);
    high = std::max(high, std::int64_t{variable.high} + term.shift);
  }
  if (high - low >= max_slots) return;

  Group group{length(term_ends_) - 1, 0, static_cast<int>(high - low + 1), 0};
  totals_.assign(group.slots, 0);
  int distinct_values = 0;
  for (const OpenModel::Term& term : open.terms(constraint)) {
    const float tightness = 1 / static_cast<float>(open.variables[term.variable].size - 1);
    for (int e = first[term.variable]; e < first[term.variable + 1]; ++e) {
      const auto slot = static_cast<int>(values[e] - low + term.shift);
      distinct_values += static_cast<int>(totals_[slot] == 0);
      totals_[slot] += tightness;
      pressure[e] -= tightness;
      messages_.push_back({e, slot, 1, 0});
    }
    term_ends_.push_back(length(messages_));
  }
  for (int m = term_ends_[group.first_term]; m < length(messages_); ++m) {
    pressure[messages_[m].entry] += totals_[messages_[m].slot];
  }
  group.end_term = length(term_ends_) - 1;
  group.unused_weight = distinct_values > constraint.size || constraint.size == 2 ? 1 : 1e-3F;
  groups_.push_back(group);
}

void ValueBeliefs::pass_messages(const Group& group) {
  totals_.assign(group.slots, group.unused_weight);
  for (int t = group.first_term; t < group.end_term; ++t) {
    const std::span own(messages_.data() + term_ends_[t], messages_.data() + term_ends_[t + 1]);
    float total = 0;
    for (const Message& message : own) total += belief[message.entry] *= message.divisor;
    const float factor = 1 / total;
    for (Message& message : own) {
      const float probability = belief[message.entry] =
          std::max(1e-6F, belief[message.entry] * factor);
      totals_[message.slot] += message.odds = probability / (1.001F - probability);
    }
  }
  // `divisor` is the odds that another variable takes the entry's value.
  for (int m = term_ends_[group.first_term]; m < term_ends_[group.end_term]; ++m) {
    Message& message = messages_[m];
    message.divisor = std::max(group.unused_weight, totals_[message.slot] - message.odds);
    belief[message.entry] /= message.divisor;
  }
}

}  // namespace graft
