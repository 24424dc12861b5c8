#pragma once

#include <optional>
#include <span>
#include <vector>

#include "graft/minizinc/merged_variables.hpp"

namespace graft::flatzinc {

/// A constraint in the form `result = operation(inputs)`. Its operands are variables of the model
/// graph plus a shift, or constants, whose variable is -1.
struct Function {
  enum class Operation : std::uint8_t {
    sum,
    product,
    quotient,
    remainder,
    absolute,
    maximum,
    minimum,
    element,  ///< The first input is an index, from 1, into the others.
    table,    ///< 1 if the two inputs are among the `pairs`, and otherwise 0.
  };

  /// Makes an input of a sum its result. Returns false if this is not a plain sum.
  bool solve_for(int input);

  Operation operation = Operation::sum;
  std::vector<Shifted> inputs = {};
  Shifted result{-1, 1};
  std::vector<double> factors = {};  ///< Of a sum.
  /// With this, a sum gives 1 if it stands in that relation to 0, and otherwise 0.
  std::optional<Relation> relation = std::nullopt;
  bool half_reified = false;                          ///< Whether the result may also be less.
  std::vector<std::pair<double, double>> pairs = {};  ///< Sorted.
};

/// Appends the functions that say the same as the constraint. Most global constraints have none.
void add_functions(const FlatZincConstraint& constraint, const MergedVariables& merged,
                   std::vector<Function>& functions);

/// An operand's value in each cell of a table. A stride is 0 if it does not vary that way.
struct CellValues {
  const double* values = nullptr;
  int row_stride = 0;
  int column_stride = 0;
  double shift = 0;

  double operator()(int row, int column) const {
    return values[(row * row_stride) + (column * column_stride)] + shift;
  }
};

/// The operation's value in each cell, row by row. It is not finite where it is undefined.
std::vector<double> evaluate(const Function& function, std::span<const CellValues> inputs, int rows,
                             int columns);

}  // namespace graft::flatzinc
