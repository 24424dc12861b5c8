#pragma once

// Describes variables and constraints in the model's own names, for error messages. Flattening
// names most variables like X_INTRODUCED_7_, which means nothing to the model's author.

#include "graft/minizinc/model/flat_model.hpp"

namespace graft::flatzinc {

/// "x", "an element of x", or "the objective, which depends on x and y,".
std::string describe_variable(const FlatModel& model, int index);

/// "int_lin_le on x and y".
std::string describe_constraint(const FlatModel& model, const FlatZincConstraint& constraint);

}  // namespace graft::flatzinc
