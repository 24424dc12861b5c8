#pragma once

#include "graft/minizinc/space.hpp"

namespace graft::flatzinc {

/// Posts a safe form of `constraint` if the magnitudes of its arguments could overflow Gecode's
/// propagator, or make it allocate memory in proportion to them. Returns whether it did.
bool post_if_large(FlatSpace& space, const FlatZincConstraint& constraint);

/// Posts a linear constraint with post_wide_linear().
void post_as_wide_linear(FlatSpace& space, const FlatZincConstraint& constraint);

}  // namespace graft::flatzinc
