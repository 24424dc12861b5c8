#pragma once

#include <set>
#include <span>
#include <vector>

namespace graft {

/// A weighted constraint satisfaction problem: the cost as a sum of tables over one or two decision
/// variables. Constraints of higher arity are omitted, so it only guides the search.
struct CostNetwork {
  /// The cost of values that a constraint rules out. It is far above that of any solution, and
  /// small enough for sums to be exact in a double.
  static constexpr float forbidden = 0x1p36F;

  /// It has a row for each value of the variable that owns it, and a column for each of the
  /// other's. The other variable owns its transpose.
  struct Table {
    int other = 0;
    bool forbids = false;  ///< Whether any entry is forbidden.
    std::span<const float> costs;
  };
  struct Variable {
    int decision = 0;          ///< Its number among the decision variables.
    std::vector<int> values;   ///< In rising order.
    std::vector<float> costs;  ///< One for each value.
    std::vector<Table> tables;
  };

  double constant = 0;
  std::vector<Variable> variables;
  /// Owns the tables' entries, so a network must not be copied. Equal tables share storage, which
  /// keeps them in the cache.
  std::set<std::vector<float>> entries;
};

}  // namespace graft
