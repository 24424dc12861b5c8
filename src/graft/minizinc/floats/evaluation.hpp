#pragma once

#include "graft/minizinc/model/checker.hpp"

namespace graft::flatzinc {

/// The number in [min, max] with the fewest significant digits, up to 9, or else the midpoint.
double find_shortest_decimal(double min, double max);

/// Divides a model's floats into decisions, and variables that an equation computes from earlier
/// ones. Computing them keeps a strict comparison from holding only by an equation's tolerance.
class FloatEvaluator {
 public:
  explicit FloatEvaluator(const FlatModel& model);

  /// Indices among the float variables.
  const std::vector<int>& decisions() const { return decisions_; }
  /// The constraints that have float arguments.
  const std::vector<const FlatZincConstraint*>& constraints() const { return constraints_; }

  /// Computes the floats of `assignment` that are not decisions, and clamps all to their domains.
  void evaluate(Assignment& assignment) const;

 private:
  struct Step {
    Operand result;
    const FlatZincConstraint* constraint = nullptr;  ///< Null for a decision.
  };

  const FlatModel& model_;
  std::vector<int> decisions_;
  std::vector<const FlatZincConstraint*> constraints_;
  std::vector<Step> steps_;
};

}  // namespace graft::flatzinc
