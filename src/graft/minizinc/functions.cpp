#include "graft/minizinc/functions.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace graft::flatzinc {
namespace {

using Operation = Function::Operation;
using Arguments = std::vector<std::vector<Shifted>>;

/// The constraints whose last argument is the result of the others.
const std::map<std::string_view, Operation> operations{
    {"int_times", Operation::product},
    {"int_div", Operation::quotient},
    {"int_mod", Operation::remainder},
    {"int_abs", Operation::absolute},
    {"int_max", Operation::maximum},
    {"int_min", Operation::minimum},
    {"array_int_element", Operation::element},
    {"array_bool_element", Operation::element},
    {"array_var_int_element", Operation::element},
    {"array_var_bool_element", Operation::element},
};

Function make_sum(const FlatZincConstraint& constraint, const MergedVariables& merged) {
  const Predicate& predicate = *constraint.predicate;
  Function sum{.relation = predicate.relation, .half_reified = predicate.half_reified};
  constraint.for_each_term<double>([&](double coefficient, const Operand& x) {
    sum.inputs.push_back(merged[x]);
    sum.factors.push_back(coefficient);
  });
  if (const Operand* control = constraint.get_control()) {
    sum.result = merged[*control];
  } else if (sum.relation == Relation::eq) {
    sum.relation = std::nullopt;
    sum.result = {-1, 0};
  }
  return sum;
}

void add_differences(std::span<const Shifted> x, std::vector<Function>& functions) {
  constexpr int max_variable_count = 100;
  for (int i = 0; i < length(x) && length(x) <= max_variable_count; ++i) {
    for (int j = 0; j < i; ++j)
      functions.push_back({.inputs = {x[i], x[j]}, .factors = {1, -1}, .relation = Relation::ne});
  }
}

Function make_table(const std::vector<Shifted>& x, std::span<const Shifted> rows) {
  Function table{.operation = Operation::table, .inputs = x};
  for (int i = 1; i < length(rows); i += 2)
    table.pairs.emplace_back(rows[i - 1].shift, rows[i].shift);
  std::ranges::sort(table.pairs);
  return table;
}

}  // namespace

bool Function::solve_for(int input) {
  const double own = operation == Operation::sum && !relation ? factors[input] : 0;
  if (own == 0) return false;
  std::swap(inputs[input], result);
  factors[input] = -1;
  for (double& factor : factors) factor /= -own;
  return true;
}

void add_functions(const FlatZincConstraint& constraint, const MergedVariables& merged,
                   std::vector<Function>& functions) {
  if (constraint.predicate->is_linear()) return functions.push_back(make_sum(constraint, merged));
  Arguments arguments;
  for (const Argument& argument : constraint.arguments) {
    std::vector<Shifted>& operands = arguments.emplace_back();
    for (const Operand& x : argument) {
      if (x.is_integral()) operands.push_back(merged[x]);
    }
  }
  const std::string& name = constraint.name();
  if (const auto found = operations.find(name); found != operations.end()) {
    Function function{.operation = found->second, .result = arguments.back().at(0)};
    for (int i = 0; i + 1 < length(arguments); ++i)
      std::ranges::copy(arguments[i], std::back_inserter(function.inputs));
    functions.push_back(std::move(function));
  } else if (name == "array_int_maximum" || name == "array_int_minimum") {
    const bool largest = name.ends_with("maximum");
    functions.push_back(
        {largest ? Operation::maximum : Operation::minimum, arguments[1], arguments[0].at(0)});
  } else if (name == "all_different_int") {
    add_differences(arguments[0], functions);
  } else if (name == "table_int" && arguments[0].size() == 2) {
    functions.push_back(make_table(arguments[0], arguments[1]));
  }
}

std::vector<double> evaluate(const Function& function, std::span<const CellValues> inputs, int rows,
                             int columns) {
  std::vector<double> cells(static_cast<std::size_t>(rows) * columns);
  // Replaces each cell by combine(cell, the input's value there).
  const auto fold = [&](const CellValues input, auto combine) {
    auto cell = cells.begin();
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column, ++cell)
        *cell = combine(*cell, input(row, column));
    }
  };
  if (function.operation == Operation::sum) {
    for (int i = 0; i < length(inputs); ++i)
      fold(inputs[i], [a = function.factors[i]](double sum, double x) { return sum + (a * x); });
    if (function.relation) {
      for (double& cell : cells) cell = compare_with_zero(cell, *function.relation) ? 1 : 0;
    }
    return cells;
  }

  fold(inputs[0], [](double /*cell*/, double x) { return x; });
  const auto fold_rest = [&](auto combine) {
    for (const CellValues& input : inputs.subspan(1)) fold(input, combine);
  };
  switch (function.operation) {
    case Operation::product:
      fold_rest(std::multiplies());
      break;
    case Operation::quotient:
      fold_rest([](double x, double y) { return std::trunc(x / y); });
      break;
    case Operation::remainder:
      fold_rest([](double x, double y) { return std::fmod(x, y); });
      break;
    case Operation::maximum:
      fold_rest([](double x, double y) { return std::max(x, y); });
      break;
    case Operation::minimum:
      fold_rest([](double x, double y) { return std::min(x, y); });
      break;
    case Operation::table:
      fold_rest([&](double x, double y) {
        return std::binary_search(function.pairs.begin(), function.pairs.end(), std::pair(x, y));
      });
      break;
    case Operation::element:
      for (int i = 0; i < length(cells); ++i) {
        const bool inside = cells[i] >= 1 && cells[i] < length(inputs);
        cells[i] = inside ? inputs[static_cast<int>(cells[i])](i / columns, i % columns) : NAN;
      }
      break;
    default:
      for (double& cell : cells) cell = std::abs(cell);
  }
  return cells;
}

}  // namespace graft::flatzinc
