#pragma once

#include "graft/minizinc/space.hpp"

namespace graft::flatzinc {

/// Posts the brancher that gives all floats their values, once every other variable is assigned.
/// With `enumerates`, it goes on to further values after a solution of a satisfaction problem.
void post_float_brancher(FlatSpace& space, bool enumerates);

}  // namespace graft::flatzinc
