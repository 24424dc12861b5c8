#include "graft/encodings/dual_values.hpp"

#include <algorithm>
#include <cmath>

namespace graft {

void DualValues::compute(const OpenModel& open) {
  const int count = length(open.variables);
  dual_value.assign(open.constraints.size(), 0);
  load_.assign(count, 0);
  position_.resize(count);
  sensitivity_.resize(count);
  bool has_duals = false;
  for (const OpenModel::Constraint& constraint : open.constraints) {
    if (!constraint.has_dual_value()) continue;
    has_duals = true;
    for (const OpenModel::Term& term : open.terms(constraint)) {
      load_[term.variable] += std::abs(term.weight);
    }
  }

  // The cost scale grows at each sweep, which moves positions from 0.5 towards the bounds.
  constexpr int sweeps = 4;
  constexpr float growth = 1.8F;
  float cost_scale = 0.6F;
  field.resize(count);
  for (int v = 0; v < count; ++v) {
    field[v] = -cost_scale * std::clamp(open.variables[v].cost, -1e3F, 1e3F);
  }
  for (int sweep = 0; sweep < sweeps; ++sweep, cost_scale *= growth) {
    for (float& value : field) value *= growth;
    for (float& value : dual_value) value *= growth;
    if (has_duals) take_newton_step(open, cost_scale);
  }
}

// One simultaneous Newton step for all dual values, damped by their shared variables.
void DualValues::take_newton_step(const OpenModel& open, float cost_scale) {
  for (int v = 0; v < length(field); ++v) {
    const float softness = 1 / std::sqrt(1 + (field[v] * field[v]));
    position_[v] = 0.5F + (0.5F * field[v] * softness);
    sensitivity_[v] = ((0.5F * softness * softness * softness) + 0.08F) * load_[v];
  }
  for (int c = 0; c < length(open.constraints); ++c) {
    const OpenModel::Constraint& constraint = open.constraints[c];
    if (!constraint.has_dual_value()) continue;
    float excess = -constraint.rhs;
    float sensitivity = 1e-6F;
    for (const OpenModel::Term& term : open.terms(constraint)) {
      excess += term.weight * position_[term.variable];
      sensitivity += std::abs(term.weight) * sensitivity_[term.variable];
    }
    const float max_step = 4 * (1 + cost_scale);
    const float step = std::clamp(excess / sensitivity, -max_step, max_step);
    const float change = constraint.kind == Kind::equal ? step : std::max(step, -dual_value[c]);
    dual_value[c] += change;
    for (const OpenModel::Term& term : open.terms(constraint)) {
      field[term.variable] -= change * term.weight;
    }
  }
}

}  // namespace graft
