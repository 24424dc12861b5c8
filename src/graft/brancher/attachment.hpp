#pragma once

// The subproblem of a space that is no Model, and so has no member to keep it in.

#include "graft/model/subproblem.hpp"

namespace graft {

/// The unsealed subproblem of `space`, which the first call creates. `space` must not be failed.
Subproblem& attached_subproblem(Gecode::Space& space);

/// Keeps the subproblem in all clones of its space, also in those that have no brancher left.
void anchor(Subproblem& subproblem);

/// Takes ownership of a complete space, or returns Subproblem::failure() if it is failed. Throws
/// InputError if it has no decision variables, or added some after it was cloned.
SubproblemPtr adopt(std::unique_ptr<Gecode::Space> space);

/// Whether a propagator is left that can still fail. Gecode's are subsumed once their variables are
/// assigned.
bool has_open_constraints(const Gecode::Space& space);

}  // namespace graft
