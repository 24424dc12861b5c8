#pragma once

#include "graft/encodings/open_model.hpp"

namespace graft {

/// Approximates the dual solution of the open linear constraints by a few Newton steps, with
/// smoothed variable positions. Reusable, to avoid allocations.
struct DualValues {
  Buffer<float> dual_value;  ///< For each constraint.
  /// For each variable, its negated reduced cost: positive values favour its upper bound.
  Buffer<float> field;

  void compute(const OpenModel& open);

 private:
  void take_newton_step(const OpenModel& open, float cost_scale);

  Buffer<float> load_;  ///< For each variable, the sum of its weights' magnitudes.
  Buffer<float> position_;
  Buffer<float> sensitivity_;  ///< The change in position if all its dual values rise by 1.
};

}  // namespace graft
