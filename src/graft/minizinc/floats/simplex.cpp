#include "graft/minizinc/floats/simplex.hpp"

#include <numeric>

#include "graft/minizinc/floats/precision.hpp"

namespace graft::flatzinc {
namespace {

using Row = std::vector<long double>;

/// Eliminates column `entering` from `row`, given the row that expresses that variable.
void substitute(Row& row, const Row& pivot_row, int entering) {
  const long double factor = std::exchange(row[entering], 0);
  for (int j = 0; factor != 0 && j < length(row); ++j) {
    const long double sum = row[j] + (factor * pivot_row[j]);
    row[j] = std::abs(sum) <= rounding_slack * std::abs(row[j]) ? 0 : sum;  // Exact cancellation.
  }
}

}  // namespace

// Each row expresses one basic variable in the nonbasic ones. With every column at its cheaper
// bound the first basis is dual feasible, so there is no first phase.
LinearProgram::Status LinearProgram::solve() {
  const int column_count = length(column_bounds);
  std::vector<Bounds> bounds = column_bounds;
  bounds.append_range(row_bounds);
  std::vector<int> variables(bounds.size());  // The nonbasic ones, then that of each row.
  std::ranges::iota(variables, 0);
  solution.assign(bounds.size(), 0);
  for (int j = 0; j < column_count; ++j) {
    const auto [min, max] = bounds[j];
    solution[j] = costs[j] > 0 ? min : costs[j] < 0 ? max : std::clamp(0.0L, min, max);
  }

  constexpr int iterations_per_variable = 20;
  for (int iteration = 0; iteration <= iterations_per_variable * length(bounds); ++iteration) {
    int leaving = -1;
    long double worst_violation = 0;  // Positive if the basic variable must rise.
    for (int i = 0; i < length(rows); ++i) {
      long double value = 0;
      long double magnitude = 0;
      for (int j = 0; j < column_count; ++j) {
        value += rows[i][j] * solution[variables[j]];
        magnitude += std::abs(rows[i][j] * solution[variables[j]]);
      }
      const int basic = variables[column_count + i];
      solution[basic] = value;
      const long double violation = std::clamp(value, bounds[basic].min, bounds[basic].max) - value;
      if (std::abs(violation) <= std::max(float_resolution * magnitude, std::abs(worst_violation)))
        continue;
      leaving = i;
      worst_violation = violation;
    }
    if (leaving < 0) return Status::optimal;

    Row& pivot_row = rows[leaving];
    int entering = -1;
    std::pair<long double, long double> best_ratio;  // Ties go to the largest pivot.
    for (int j = 0; j < column_count; ++j) {
      const auto [min, max] = bounds[variables[j]];
      const bool must_rise = (pivot_row[j] > 0) == (worst_violation > 0);
      if (pivot_row[j] == 0 || solution[variables[j]] == (must_rise ? max : min)) continue;
      const std::pair ratio(std::abs(costs[j] / pivot_row[j]), -std::abs(pivot_row[j]));
      if (entering >= 0 && ratio >= best_ratio) continue;
      entering = j;
      best_ratio = ratio;
    }
    if (entering < 0) return Status::infeasible;

    const int basic = variables[column_count + leaving];
    solution[basic] = worst_violation > 0 ? bounds[basic].min : bounds[basic].max;
    std::swap(variables[column_count + leaving], variables[entering]);
    const long double pivot = std::exchange(pivot_row[entering], -1);
    for (long double& coefficient : pivot_row) coefficient /= -pivot;
    for (Row& row : rows) {
      if (&row != &pivot_row) substitute(row, pivot_row, entering);
    }
    substitute(costs, pivot_row, entering);
  }
  return Status::iteration_limit;
}

}  // namespace graft::flatzinc
