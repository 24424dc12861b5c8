#pragma once

#include <cstdint>
#include <vector>

namespace graft::flatzinc {

/// A small dense linear program whose columns all have finite bounds. `long double` holds sums of
/// bounds near the largest double.
struct LinearProgram {
  struct Bounds {
    long double min = 0;
    long double max = 0;
  };
  enum class Status : std::uint8_t { optimal, infeasible, iteration_limit };

  /// Minimises `costs` by the dual simplex method, and stores the columns' values in `solution`.
  /// It consumes `rows` and `costs`.
  Status solve();

  std::vector<Bounds> column_bounds;
  std::vector<long double> costs;
  std::vector<std::vector<long double>> rows;  ///< A coefficient for each column.
  std::vector<Bounds> row_bounds;              ///< These may be infinite.
  std::vector<long double> solution;
};

}  // namespace graft::flatzinc
