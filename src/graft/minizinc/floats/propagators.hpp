#pragma once

#include "graft/minizinc/space.hpp"

namespace graft::flatzinc {

/// Posts a constraint on floats with the tolerances of precision.hpp. Gecode's own propagators have
/// none, so they refute equations between rounded constants, and accept `x < x` on intervals.
void post_float_constraint(FlatSpace& space, const FlatZincConstraint& constraint);

}  // namespace graft::flatzinc
