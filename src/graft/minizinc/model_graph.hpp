#pragma once

#include <span>

#include "graft/minizinc/space.hpp"
#include "graft/model/subproblem.hpp"

namespace graft::flatzinc {

/// Gives `subproblem` the model graph of the space's integer and Boolean constraints, in which
/// variables that differ by a constant are merged. `decisions` has the Operand::variable of each
/// decision variable, or -1 for a constant. It also sets the subproblem's warm start, its
/// constraint names and, if the objective is a sum, how to tabulate its costs.
void set_flatzinc_graph(Subproblem& subproblem, FlatSpace& space, std::span<const int> decisions);

}  // namespace graft::flatzinc
