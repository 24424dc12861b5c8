#include "graft/minizinc/guards/interval_model.hpp"

#include <cmath>
#include <gecode/int.hh>
#include <map>

namespace graft::flatzinc {
namespace {

constexpr Interval within_limits{Gecode::Int::Limits::min, Gecode::Int::Limits::max};

/// The arguments that a global constraint confines to indices, counts or its own constants.
const std::multimap<std::string_view, int> confined_arguments{
    {"among", 0},
    {"array_bool_element", 0},
    {"array_set_element", 0},
    {"array_var_bool_element", 0},
    {"array_var_set_element", 0},
    {"bin_packing_load", 1},
    {"circuit", 1},
    {"circuit_cost", 1},
    {"circuit_cost_array", 1},
    {"circuit_cost_array", 2},
    {"count", 2},
    {"global_cardinality", 2},
    {"global_cardinality_closed", 0},
    {"global_cardinality_closed", 2},
    {"global_cardinality_low_up_closed", 0},
    {"int_set_channel", 0},
    {"inverse_offsets", 0},
    {"inverse_offsets", 2},
    {"maximum_arg_bool_offset", 2},
    {"maximum_arg_int_offset", 2},
    {"minimum_arg_bool_offset", 2},
    {"minimum_arg_int_offset", 2},
    {"nvalue", 0},
    {"regular", 0},
    {"set_card", 1},
    {"table_int", 0},
};

std::vector<LinearTerm> negate_terms(std::vector<LinearTerm> sum) {
  for (LinearTerm& term : sum) term.factor = -term.factor;
  return sum;
}

std::int64_t sum_magnitudes(const Argument& constants) {
  std::int64_t total = 0;
  for (const Operand& constant : constants) total += std::abs(constant.value);
  return total;
}

}  // namespace

int IntervalModel::add_operand(const Operand& x) {
  if (!x.is_variable()) return box.add({x.value, x.value});
  const auto [entry, is_new] = box_indices_.try_emplace(x.variable);
  if (is_new) {
    entry->second = box.add(model_->sets[model_->variables[x.variable].domain].get_hull());
    variables.emplace_back(entry->second, x);
  }
  return entry->second;
}

std::vector<int> IntervalModel::add_operands(const Argument& argument) {
  std::vector<int> indices;
  for (const Operand& x : argument) indices.push_back(add_operand(x));
  return indices;
}

void IntervalModel::add_constraint(const FlatZincConstraint& constraint) {
  if (constraint.predicate->is_linear() && !constraint.predicate->has_floats())
    return add_linear(constraint);
  if (!add_function(constraint)) add_global(constraint);
}

/// If `condition` holds, `sum` is in `relation` to zero.
void IntervalModel::add_comparison(std::vector<LinearTerm> sum, Relation relation,
                                   Condition condition) {
  using enum Relation;
  const int limit = is_strict(relation) ? -1 : 0;
  if (relation == eq || relation == ge || relation == gt)
    rules.push_back(make_at_most_rule(negate_terms(sum), limit, condition));
  if (relation == ne) {
    rules.push_back(make_not_equal_rule(std::move(sum), 0, condition));
  } else if (relation != ge && relation != gt) {
    rules.push_back(make_at_most_rule(std::move(sum), limit, condition));
  }
}

void IntervalModel::add_range(int x, Interval range, Condition condition) {
  for (const auto& [sign, limit] : {std::pair(1, range.max), std::pair(-1, -range.min)}) {
    if (limit < Interval::infinity)
      rules.push_back(make_at_most_rule({{sign, x}}, limit, condition));
  }
}

void IntervalModel::add_linear(const FlatZincConstraint& constraint) {
  std::vector<LinearTerm> sum;
  constraint.for_each_term<std::int64_t>([&](std::int64_t coefficient, const Operand& x) {
    sum.push_back({coefficient, add_operand(x)});
  });
  const Relation relation = constraint.predicate->relation;
  const Operand* control = constraint.get_control();
  const int condition = control != nullptr ? add_operand(*control) : one;
  if (control != nullptr && !constraint.predicate->half_reified)
    add_comparison(sum, negate(relation), {condition, 0});
  add_comparison(std::move(sum), relation, {condition, 1});
}

bool IntervalModel::add_function(const FlatZincConstraint& constraint) {
  const auto at = [&](int argument) { return add_operand(constraint[argument][0]); };
  const std::string& name = constraint.name();
  if (name == "int_times") {
    rules.push_back(make_product_rule(at(0), at(1), at(2)));
  } else if (name == "int_div") {
    rules.push_back(make_quotient_rule(at(0), at(1), at(2)));
  } else if (name == "int_mod") {
    rules.push_back(make_remainder_rule(at(0), at(1), at(2)));
  } else if (name == "int_pow") {
    rules.push_back(make_power_rule(at(0), constraint[1][0].get_constant<int>(), false, at(2)));
  } else if (name == "int_abs") {
    rules.push_back(make_power_rule(at(0), 1, true, at(1)));
  } else if (name == "int_max" || name == "int_min") {
    rules.push_back(make_extremum_rule({at(0), at(1)}, name == "int_max" ? 1 : -1, at(2)));
  } else if (name == "array_int_maximum" || name == "array_int_minimum") {
    rules.push_back(
        make_extremum_rule(add_operands(constraint[1]), name.ends_with("maximum") ? 1 : -1, at(0)));
  } else if (name == "array_int_element" || name == "array_var_int_element") {
    rules.push_back(make_element_rule(at(0), add_operands(constraint[1]), at(2)));
  } else {
    return false;
  }
  return true;
}

void IntervalModel::add_global(const FlatZincConstraint& constraint) {
  const Operand* control = constraint.get_control();
  const Condition condition{control != nullptr ? add_operand(*control) : one};
  const std::string& name = constraint.name();
  const auto confine = [&](int argument, Interval range) {
    for (const int x : add_operands(constraint[argument])) add_range(x, range, condition);
  };
  const auto add_membership = [&](int argument, int candidates) {
    const std::vector<int> values = add_operands(constraint[candidates]);
    for (const int x : add_operands(constraint[argument])) {
      rules.push_back(make_element_rule(box.add({}), values, x));
    }
  };
  const auto [first, last] = confined_arguments.equal_range(constraint.stem());
  for (auto entry = first; entry != last; ++entry) confine(entry->second, within_limits);

  if (constraint.stem() == "set_in" || constraint.stem() == "int_in") {
    const Operand& set = constraint[1][0];
    confine(0, model_->sets[set.is_variable() ? model_->variables[set.variable].domain : set.value]
                   .get_hull());
  } else if (name == "int2float") {
    const Operand& x = constraint[1][0];
    const double min =
        x.is_variable() ? model_->variables[x.variable].min : x.get_constant<double>();
    const double max = x.is_variable() ? model_->variables[x.variable].max : min;
    if (std::max(-min, max) < static_cast<double>(Interval::infinity))
      confine(0, {std::llround(std::floor(min)), std::llround(std::ceil(max))});
  } else if (name == "bin_packing_load") {
    confine(0, {0, sum_magnitudes(constraint[2])});
  } else if (name.starts_with("circuit_cost")) {
    const std::int64_t max_cost = sum_magnitudes(constraint[0]);
    confine(length(constraint.arguments) - 1, {-max_cost, max_cost});
  } else if (name == "member_int") {
    add_membership(1, 0);
  } else if (name == "sort") {
    add_membership(0, 1);
    add_membership(1, 0);
  } else if (name == "increasing_int" || name == "decreasing_int" || name == "all_equal_int") {
    const Relation relation = name[0] == 'i'   ? Relation::le
                              : name[0] == 'd' ? Relation::ge
                                               : Relation::eq;
    const std::vector<int> x = add_operands(constraint[0]);
    for (int i = 1; i < length(x); ++i) {
      add_comparison({{1, x[i - 1]}, {-1, x[i]}}, relation, condition);
    }
  }
}

}  // namespace graft::flatzinc
