#include "graft/minizinc/model/checker.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "graft/base/error.hpp"
#include "graft/minizinc/model/descriptions.hpp"

namespace graft::flatzinc {
namespace {

bool compare_floats(long double difference, long double magnitude, Relation relation,
                    FloatTolerance tolerance) {
  if (!std::isfinite(difference)) return false;
  const long double error =
      std::max<long double>(tolerance.absolute, tolerance.relative * magnitude);
  // A strict comparison must survive the rounding of its sum in double precision.
  const long double rounding = magnitude * std::numeric_limits<double>::epsilon() / 4;
  const bool is_zero = std::abs(difference) <= (is_strict(relation) ? rounding : error);
  return compare_with_zero(is_zero ? 0 : difference, relation);
}

bool is_linear_satisfied(const FlatModel& model, const FlatZincConstraint& constraint,
                         const Assignment& assignment, FloatTolerance tolerance) {
  const std::optional<Relation> relation = get_imposed_relation(model, constraint, assignment);
  if (!relation) return true;
  if (!constraint.predicate->has_floats()) {
    __int128_t sum = 0;
    constraint.for_each_term<std::int64_t>([&](std::int64_t coefficient, const Operand& x) {
      sum +=
          __int128_t{coefficient} * (x.is_variable() ? assignment.integers[x.variable] : x.value);
    });
    return compare_with_zero(sum, *relation);
  }
  long double sum = 0;
  long double magnitude = 0;
  constraint.for_each_term<long double>([&](long double coefficient, const Operand& x) {
    const long double term = coefficient * assignment.get_number<long double>(model, x);
    sum += term;
    magnitude = std::max(magnitude, std::abs(term));
  });
  return compare_floats(sum, magnitude, *relation, tolerance);
}

bool is_in_domain(const FlatModel& model, int index, const Assignment& assignment) {
  const Variable& variable = model.variables[index];
  const Operand x{.variable = index, .type = variable.type};
  if (x.is_integral()) return model.sets[variable.domain].contains(assignment.integers[index]);
  if (x.type == Type::set)
    return (assignment.get_set(model, x) - model.sets[variable.domain]).empty();
  const auto value = assignment.get_number<double>(model, x);
  return value >= variable.min && value <= variable.max;
}

}  // namespace

const Operand& ArgumentValues::get_operand(int argument, std::int64_t index) const {
  if (index < 0 || index >= get_length(argument)) {
    throw InputError("{}: argument {} of {} has the wrong length", model_.source, argument + 1,
                     constraint_.name());
  }
  return constraint_[argument][index];
}

std::vector<std::int64_t> ArgumentValues::operator[](int argument) const {
  std::vector<std::int64_t> values(get_length(argument));
  for (int i = 0; i < length(values); ++i) values[i] = (*this)(argument, i);
  return values;
}

std::vector<IntSet> ArgumentValues::get_sets(int argument) const {
  std::vector<IntSet> sets(get_length(argument));
  for (int i = 0; i < length(sets); ++i) sets[i] = get_set(argument, i);
  return sets;
}

std::optional<Relation> get_imposed_relation(const FlatModel& model,
                                             const FlatZincConstraint& constraint,
                                             const Assignment& assignment) {
  const Predicate& predicate = *constraint.predicate;
  const Operand* control = constraint.get_control();
  if (control == nullptr || assignment.get_number<int>(model, *control) == 1)
    return predicate.relation;
  return predicate.half_reified ? std::nullopt : std::optional(negate(predicate.relation));
}

bool is_satisfied(const FlatModel& model, const FlatZincConstraint& constraint,
                  const Assignment& assignment, FloatTolerance tolerance) {
  const Predicate& predicate = *constraint.predicate;
  if (predicate.is_linear()) return is_linear_satisfied(model, constraint, assignment, tolerance);
  if (predicate.function != nullptr) {
    const auto get = [&](int k) { return assignment.get_number<double>(model, constraint[k][0]); };
    const int last = predicate.parameter_count - 1;
    const long double value = predicate.function(get(0), get(last - 1));
    return compare_floats(value - get(last), std::abs(value), Relation::eq, tolerance);
  }
  const Operand* control = constraint.get_control();
  const bool expected = control == nullptr || assignment.get_number<int>(model, *control) == 1;
  return (!expected && predicate.half_reified) ||
         predicate.holds({model, constraint, assignment}) == expected;
}

void check_solution(const FlatModel& model, const Assignment& assignment) {
  const auto reject = [&](const std::string& cause) {
    throw std::logic_error(std::format(
        "{}: a solution from the search violates {}, so it is not printed. This is a bug in graft "
        "or Gecode",
        model.source, cause));
  };
  for (int index = 0; index < length(model.variables); ++index) {
    if (!is_in_domain(model, index, assignment))
      reject("the domain of " + describe_variable(model, index));
  }
  for (const FlatZincConstraint& constraint : model.constraints) {
    if (!is_satisfied(model, constraint, assignment))
      reject(describe_constraint(model, constraint));
  }
}

}  // namespace graft::flatzinc
