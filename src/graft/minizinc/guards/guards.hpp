#pragma once

#include "graft/minizinc/space.hpp"

namespace graft::flatzinc {

/// Posts `constraint` so that it has exactly its solutions. Gecode 6.2 gives wrong answers for some
/// arguments, such as a repeated variable or large numbers. Those get a safe form, and all others
/// are posted as Gecode's own solver would.
void post_guarded(FlatSpace& space, const FlatZincConstraint& constraint);

}  // namespace graft::flatzinc
