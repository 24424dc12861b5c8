#pragma once

#include <unordered_map>

#include "graft/minizinc/guards/intervals.hpp"
#include "graft/minizinc/model/flat_model.hpp"

namespace graft::flatzinc {

/// Some constraints of a FlatZinc model as rules on intervals. What has no rule is left out, so the
/// rules allow every solution of the constraints, and more.
class IntervalModel {
 public:
  /// The index of the constant 1, which is also the condition that always holds.
  static constexpr int one = 0;

  /// `model` must outlive this.
  explicit IntervalModel(const FlatModel& model) : model_(&model) { box.add({1, 1}); }

  /// The index in `box` of an integer or Boolean, which starts with its declared bounds.
  int add_operand(const Operand& x);
  void add_constraint(const FlatZincConstraint& constraint);

  Box box;
  std::vector<Rule> rules;
  std::vector<std::pair<int, Operand>> variables;  ///< Each with its index in `box`.

 private:
  std::vector<int> add_operands(const Argument& argument);
  void add_comparison(std::vector<LinearTerm> sum, Relation relation, Condition condition);
  void add_range(int x, Interval range, Condition condition);
  void add_linear(const FlatZincConstraint& constraint);
  bool add_function(const FlatZincConstraint& constraint);
  void add_global(const FlatZincConstraint& constraint);

  const FlatModel* model_;
  std::unordered_map<int, int> box_indices_;  ///< By Operand::variable.
};

}  // namespace graft::flatzinc
