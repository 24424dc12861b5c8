#include "graft/minizinc/guards/limits.hpp"

#include <format>
#include <gecode/set.hh>

#include "graft/base/error.hpp"
#include "graft/minizinc/model/descriptions.hpp"

namespace graft::flatzinc {
namespace {

int get_limit(Type type) {
  return type == Type::set ? Gecode::Set::Limits::max : Gecode::Int::Limits::max;
}

}  // namespace

std::string describe_limit(Type type) {
  return std::format("Gecode's limit of {} for {}", get_limit(type),
                     type == Type::set ? "the elements of sets" : "integers");
}

void check_constant_limits(const FlatModel& model) {
  const auto check = [&](Interval range, Type type, auto describe_owner) {
    for (const std::int64_t value : {range.min, range.max}) {
      if (std::abs(value) <= get_limit(type)) continue;
      throw InputError(
          "{}: {} has the number {}{}, which is beyond {}. Scale the model's numbers down",
          model.source, describe_owner(), value,
          std::abs(value) == Interval::infinity ? " or more" : "", describe_limit(type));
    }
  };
  for (int index = 0; index < model.get_first_variable(Type::real); ++index) {
    const Variable& x = model.variables[index];
    const IntSet& domain = model.sets[x.domain];
    if (x.type == Type::set ? domain.get_hull() != Interval{} : domain.ranges().size() > 1)
      check(domain.get_hull(), x.type, [&] { return describe_variable(model, index); });
  }
  for (const FlatZincConstraint& constraint : model.constraints) {
    for (const Operand& x : constraint.list_operands()) {
      if (x.is_variable() || x.type == Type::real) continue;
      check(x.type == Type::set ? model.sets[x.value].get_hull() : Interval{x.value, x.value},
            Type::integer, [&] { return describe_constraint(model, constraint); });
    }
  }
}

}  // namespace graft::flatzinc
