#include "graft/minizinc/floats/evaluation.hpp"

#include <charconv>
#include <numeric>

#include "graft/minizinc/floats/precision.hpp"

namespace graft::flatzinc {
namespace {

bool is_float_variable(const Operand& x) { return x.is_variable() && x.type == Type::real; }

/// Whether `constraint` determines `x` from its other operands.
bool can_compute(const FlatZincConstraint& constraint, const Operand& x) {
  const Predicate& predicate = *constraint.predicate;
  if (!predicate.is_linear()) return constraint.arguments.back()[0].variable == x.variable;
  bool has_effect = false;
  constraint.for_each_term<double>([&](double coefficient, const Operand& term) {
    has_effect |= term.variable == x.variable && coefficient != 0;
  });
  return has_effect && !predicate.reified && predicate.relation == Relation::eq;
}

double compute_value(const FlatModel& model, const FlatZincConstraint& constraint,
                     const Operand& result, const Assignment& assignment) {
  const auto get = [&](const Operand& x) { return assignment.get_number<double>(model, x); };
  const Predicate& predicate = *constraint.predicate;
  long double value = 0;
  long double magnitude = 0;
  if (predicate.is_linear()) {
    long double own_coefficient = 0;
    constraint.for_each_term<long double>([&](long double coefficient, const Operand& x) {
      if (x.variable == result.variable) return void(own_coefficient = coefficient);
      value -= coefficient * get(x);
      magnitude += std::abs(coefficient * get(x));
    });
    value /= own_coefficient;
    magnitude /= std::abs(own_coefficient);
  } else {
    value = predicate.function(get(constraint[0][0]),
                               get(constraint[predicate.parameter_count - 2][0]));
    magnitude = std::abs(value);
  }
  // Prefers 0.3 to 0.30000000000000004.
  const long double error = 2 * std::numeric_limits<double>::epsilon() * magnitude;
  if (!(std::abs(value) + error < max_float)) return static_cast<double>(value);
  return find_shortest_decimal(static_cast<double>(value - error),
                               static_cast<double>(value + error));
}

}  // namespace

double find_shortest_decimal(double min, double max) {
  constexpr int max_digit_count = 9;
  if (min <= 0 && max >= 0) return 0;
  const double middle = std::midpoint(min, max);
  for (int precision = 0; precision < max_digit_count; ++precision) {
    std::array<char, 32> text{};
    const auto written =
        std::to_chars(text.begin(), text.end(), middle, std::chars_format::scientific, precision);
    double rounded = middle;
    std::from_chars(text.begin(), written.ptr, rounded);
    if (rounded >= min && rounded <= max) return rounded;
  }
  return middle;
}

FloatEvaluator::FloatEvaluator(const FlatModel& model) : model_(model) {
  const int first = model.get_first_variable(Type::real);
  std::vector<std::vector<int>> users(model.count_variables(Type::real));
  std::vector<int> unknown_counts;  // For each constraint, its occurrences of unknown floats.
  for (const FlatZincConstraint& constraint : model.constraints) {
    if (!constraint.predicate->has_floats()) continue;
    for (const Operand& x : constraint.list_operands()) {
      if (is_float_variable(x)) users[x.variable - first].push_back(length(constraints_));
    }
    constraints_.push_back(&constraint);
    unknown_counts.push_back(
        static_cast<int>(std::ranges::count_if(constraint.list_operands(), is_float_variable)));
  }

  std::vector<bool> known(users.size());
  std::vector<int> queue(constraints_.size());
  std::ranges::iota(queue, 0);
  const auto add_step = [&](const Operand& x, const FlatZincConstraint* constraint) {
    steps_.push_back({x, constraint});
    known[x.variable - first] = true;
    for (const int user : users[x.variable - first]) {
      if (--unknown_counts[user] == 1) queue.push_back(user);
    }
  };
  const auto add_computed_variables = [&] {
    for (int next = 0; next < length(queue); ++next) {  // NOLINT(modernize-loop-convert): it grows.
      const FlatZincConstraint* constraint = constraints_[queue[next]];
      for (const Operand& x : constraint->list_operands()) {
        if (unknown_counts[queue[next]] != 1) break;
        if (is_float_variable(x) && !known[x.variable - first] && can_compute(*constraint, x))
          add_step(x, constraint);
      }
    }
    queue.clear();
  };
  add_computed_variables();
  for (const bool is_defined : {false, true}) {
    for (int index = 0; index < length(users); ++index) {
      if (known[index] || model.variables[first + index].is_defined != is_defined) continue;
      decisions_.push_back(index);
      add_step({.variable = first + index, .type = Type::real}, nullptr);
      add_computed_variables();
    }
  }
}

void FloatEvaluator::evaluate(Assignment& assignment) const {
  for (const auto& [result, constraint] : steps_) {
    double& value = assignment.floats[model_.get_local_index(result)];
    if (constraint != nullptr) value = compute_value(model_, *constraint, result, assignment);
    value = std::clamp(value, model_.variables[result.variable].min,
                       model_.variables[result.variable].max);
  }
}

}  // namespace graft::flatzinc
