#pragma once

#include "graft/minizinc/model/flat_model.hpp"

namespace graft::flatzinc {

/// "Gecode's limit of 2147483646 for integers", or the same for the elements of sets.
std::string describe_limit(Type type);

/// Throws InputError if a constant is beyond Gecode's limits. The bounds of an integer variable may
/// be, because MiniZinc often declares a sum with bounds that no solution nears; see overflow.hpp.
void check_constant_limits(const FlatModel& model);

}  // namespace graft::flatzinc
