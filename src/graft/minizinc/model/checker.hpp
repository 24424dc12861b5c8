#pragma once

// Evaluates a FlatModel on an assignment, without Gecode: integers exactly, floats with a
// tolerance.

#include "graft/minizinc/model/flat_model.hpp"

namespace graft::flatzinc {

/// A value for each variable of a model.
struct Assignment {
  template <class Number>
  Number get_number(const FlatModel& model, const Operand& x) const {
    if (!x.is_variable()) return x.get_constant<Number>();
    return x.type == Type::real ? static_cast<Number>(floats[model.get_local_index(x)])
                                : static_cast<Number>(integers[x.variable]);
  }
  const IntSet& get_set(const FlatModel& model, const Operand& x) const {
    return x.is_variable() ? sets[model.get_local_index(x)] : model.sets[x.value];
  }

  std::vector<int> integers;  ///< Of the integers and then the Booleans.
  std::vector<IntSet> sets;
  std::vector<double> floats;
};

/// By how much a float equation or non-strict inequality may be violated: `relative` times its
/// largest term, or `absolute` if that is more. Strict comparisons and `!=` get no tolerance.
struct FloatTolerance {
  double relative = 1e-9;
  double absolute = 1e-9;
};

/// The values of one constraint's arguments.
class ArgumentValues {
 public:
  ArgumentValues(const FlatModel& model, const FlatZincConstraint& constraint,
                 const Assignment& assignment)
      : model_(model), constraint_(constraint), assignment_(assignment) {}

  int get_length(int argument) const { return length(constraint_[argument]); }
  /// A scalar, or an array's element. Throws InputError if `index` is outside the array.
  std::int64_t operator()(int argument, std::int64_t index = 0) const {
    return assignment_.get_number<std::int64_t>(model_, get_operand(argument, index));
  }
  const IntSet& get_set(int argument, std::int64_t index = 0) const {
    return assignment_.get_set(model_, get_operand(argument, index));
  }
  /// Copies of whole arrays.
  std::vector<std::int64_t> operator[](int argument) const;
  std::vector<IntSet> get_sets(int argument) const;

 private:
  const Operand& get_operand(int argument, std::int64_t index) const;

  const FlatModel& model_;
  const FlatZincConstraint& constraint_;
  const Assignment& assignment_;
};

/// The relation that a linear constraint imposes when its control has the value in `assignment`,
/// or none if it is half reified and disabled.
std::optional<Relation> get_imposed_relation(const FlatModel& model,
                                             const FlatZincConstraint& constraint,
                                             const Assignment& assignment);

bool is_satisfied(const FlatModel& model, const FlatZincConstraint& constraint,
                  const Assignment& assignment, FloatTolerance tolerance = {});

/// Throws std::logic_error, which names the domain or constraint, unless `assignment` is a
/// solution.
void check_solution(const FlatModel& model, const Assignment& assignment);

}  // namespace graft::flatzinc
