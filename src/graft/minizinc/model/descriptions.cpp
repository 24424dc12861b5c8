#include "graft/minizinc/model/descriptions.hpp"

#include <algorithm>
#include <format>

#include "graft/base/text.hpp"

namespace graft::flatzinc {
namespace {

bool has_generated_name(const Variable& variable) {
  return variable.name.starts_with("X_INTRODUCED_");
}

void append_variables(const FlatZincConstraint& constraint, std::vector<int>& variables) {
  for (const Operand& x : constraint.list_operands()) {
    if (x.is_variable()) variables.push_back(x.variable);
  }
}

/// Up to three of the model's own names, found by breadth-first search from `start`: "x and y".
/// With `follows_definitions`, a defined variable leads only to its definition.
std::string list_origins(const FlatModel& model, const std::vector<int>& start,
                         bool follows_definitions = true) {
  std::vector<int> queue = start;
  constexpr int max_name_count = 3;
  std::vector<std::vector<int>> users(model.variables.size());
  for (int index = 0; index < length(model.constraints); ++index) {
    for (const Operand& x : model.constraints[index].list_operands()) {
      if (x.is_variable()) users[x.variable].push_back(index);
    }
  }
  std::vector<std::string_view> names;
  std::vector<bool> visited(model.constraints.size());
  std::string_view fallback = "constants";
  for (int next = 0; next < length(queue) && length(names) < max_name_count; ++next) {
    const Variable& variable = model.variables[queue[next]];
    std::vector<int>& constraints = users[queue[next]];
    fallback = variable.name;
    if (!has_generated_name(variable) || variable.array >= 0) {
      const auto name = has_generated_name(variable) ? model.array_names[variable.array] : fallback;
      if (!std::ranges::contains(names, name)) names.push_back(name);
      continue;
    }
    if (follows_definitions && variable.definition >= 0) constraints = {variable.definition};
    for (const int index : std::exchange(constraints, {})) {
      if (!visited[index]) append_variables(model.constraints[index], queue);
      visited[index] = true;
    }
  }
  if (names.empty() && follows_definitions) return list_origins(model, start, false);
  if (names.size() < 2) return std::string(names.empty() ? fallback : names[0]);
  return std::format("{} and {}", join(std::span(names).first(names.size() - 1), ", "),
                     names.back());
}

}  // namespace

std::string describe_variable(const FlatModel& model, int index) {
  const Variable& variable = model.variables[index];
  if (!has_generated_name(variable)) return std::string(variable.name);
  if (variable.array >= 0)
    return std::format("an element of {}", model.array_names[variable.array]);
  return std::format("{}, which depends on {},",
                     index == model.objective.variable ? "the objective" : variable.name,
                     list_origins(model, {index}));
}

std::string describe_constraint(const FlatModel& model, const FlatZincConstraint& constraint) {
  std::vector<int> variables;
  append_variables(constraint, variables);
  return std::format("{} on {}", constraint.name(), list_origins(model, variables));
}

}  // namespace graft::flatzinc
