#pragma once

#include "graft/search/problem.hpp"

namespace graft::balanced_cut {

/// Maximum cut with sides whose sizes differ by one at most.
std::shared_ptr<const Problem> problem();

}  // namespace graft::balanced_cut
