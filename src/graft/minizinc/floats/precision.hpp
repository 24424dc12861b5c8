#pragma once

// The precision of the search on floats. Each constant is relative, and far from the next, so that
// errors at one level cannot decide a comparison at the next. The checker's FloatTolerance is last.

#include <algorithm>
#include <cmath>

#include "graft/minizinc/model/flat_model.hpp"

namespace graft::flatzinc {

/// Propagation widens each term by this much. It absorbs rounding, also in the flattened constants.
inline constexpr double rounding_slack = 1e-14;
/// The brancher treats an interval of this width as one value.
inline constexpr double float_resolution = 1e-12;
/// The sides of a strict comparison differ by this much, and by `min_strict_difference` at least.
inline constexpr double strict_margin = 1e-11;
inline constexpr double min_strict_difference = 1e-100;

/// The bound of a float variable that declares none. The sum of two such values is finite.
inline constexpr double max_float = std::numeric_limits<double>::max() / 2;

/// What relative widths refer to: the magnitude of `value`, but near zero that of the declared
/// domain, up to 1.
inline double get_float_scale(const Variable& variable, double value) {
  return std::max(std::abs(value), std::min(1.0, std::max(-variable.min, variable.max)));
}

}  // namespace graft::flatzinc
