#pragma once

#include "graft/model/subproblem.hpp"

namespace graft {

/// The model graph on the decision variables, from the space alone, which must be stable.
///
/// The variables that a propagator subscribes to form a constraint, whose kind is derived from the
/// propagator's class. That misses dependencies through other variables. So, within `budget`, each
/// variable is also probed in a clone, for its effect on the other domains and on the cost's bound.
ModelGraph discover_model_graph(const Subproblem& subproblem, const ProbeBudget& budget);

}  // namespace graft
