#pragma once

#include "graft/minizinc/space.hpp"

namespace graft::flatzinc {

/// A variable of the model graph plus a constant.
struct Shifted {
  int variable = 0;
  int shift = 0;
};

/// Whether the constraint is a linear one on x - y or y - x.
bool is_difference(const FlatZincConstraint& linear);

/// Flattening makes many copies of a variable: `bool2int`, `x + 1`. This numbers the
/// distinct ones from 0.
class MergedVariables {
 public:
  /// The `decisions` keep their values: they are never shifted.
  MergedVariables(const FlatSpace& space, std::span<const FlatZincConstraint* const> constraints,
                  std::span<const int> decisions);

  /// What an Operand::variable stands for.
  Shifted operator[](int source) const { return merged_[source]; }
  /// The same for any operand. A constant is a shift of the variable -1.
  Shifted operator[](const Operand& operand) const {
    return operand.variable < 0 ? Shifted{-1, operand.get_constant<int>()}
                                : merged_[operand.variable];
  }
  /// For each distinct variable, the Operand::variable that has its values.
  const std::vector<int>& sources() const { return sources_; }
  /// Whether the constraint says no more than that two sources are merged.
  bool absorbs(const FlatZincConstraint& constraint) const;

 private:
  Shifted find_root(int source) const;

  std::vector<Shifted> merged_;
  std::vector<int> sources_;
};

}  // namespace graft::flatzinc
