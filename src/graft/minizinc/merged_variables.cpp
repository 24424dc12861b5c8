#include "graft/minizinc/merged_variables.hpp"

namespace graft::flatzinc {
namespace {

bool is_shift(const FlatZincConstraint& constraint) {
  return constraint.name() == "int_lin_eq" && is_difference(constraint);
}

}  // namespace

bool is_difference(const FlatZincConstraint& linear) {
  constexpr int max_shift = 1000;  // Chains of shifts must not overflow.
  const auto& arguments = linear.arguments;
  return arguments[1].size() == 2 && std::abs(arguments[0][0].value) == 1 &&
         arguments[0][1].value == -arguments[0][0].value && arguments[1][0].variable >= 0 &&
         arguments[1][1].variable >= 0 && std::abs(arguments[2][0].value) <= max_shift;
}

MergedVariables::MergedVariables(const FlatSpace& space,
                                 std::span<const FlatZincConstraint* const> constraints,
                                 std::span<const int> decisions)
    : merged_(space.iv.size() + space.bv.size()) {
  for (int source = 0; source < length(merged_); ++source) merged_[source] = {source, 0};
  for (const FlatZincConstraint& constraint : space.model().constraints) {
    if (constraint.name() != "bool2int" || !constraint[0][0].is_variable() ||
        !constraint[1][0].is_variable())
      continue;
    merged_[constraint[1][0].variable].variable = constraint[0][0].variable;
  }

  std::vector<bool> kept(merged_.size());
  for (const int source : decisions) {
    if (source >= 0) kept[merged_[source].variable] = true;
  }
  for (const FlatZincConstraint* pointer : constraints) {
    const FlatZincConstraint& constraint = *pointer;
    if (!is_shift(constraint)) continue;
    const Shifted x = find_root(constraint[1][0].variable);
    const Shifted y = find_root(constraint[1][1].variable);
    const int x_minus_y =
        (constraint[0][0].get_constant<int>() * constraint[2][0].get_constant<int>()) - x.shift +
        y.shift;
    if (x.variable == y.variable || (kept[x.variable] && kept[y.variable])) continue;
    const bool keeps_x = kept[x.variable] || !kept[y.variable];
    merged_[(keeps_x ? y : x).variable] =
        keeps_x ? Shifted{x.variable, -x_minus_y} : Shifted{y.variable, x_minus_y};
    kept[(keeps_x ? x : y).variable] = true;  // So that no chain grows long.
  }

  std::vector<int> indices(merged_.size());
  for (int source = 0; source < length(merged_); ++source) {
    merged_[source] = find_root(source);
    indices[source] = length(sources_);
    if (merged_[source].variable == source) sources_.push_back(source);
  }
  for (Shifted& each : merged_) each.variable = indices[each.variable];
}

Shifted MergedVariables::find_root(int source) const {
  Shifted found{source, 0};
  while (merged_[found.variable].variable != found.variable) {
    found = {merged_[found.variable].variable, found.shift + merged_[found.variable].shift};
  }
  return found;
}

bool MergedVariables::absorbs(const FlatZincConstraint& constraint) const {
  return is_shift(constraint) &&
         merged_[constraint[1][0].variable].variable == merged_[constraint[1][1].variable].variable;
}

}  // namespace graft::flatzinc
