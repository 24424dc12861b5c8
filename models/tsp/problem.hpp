#pragma once

#include "graft/search/problem.hpp"

namespace graft::tsp {

/// The shortest tour that visits every city once.
std::shared_ptr<const Problem> problem();

}  // namespace graft::tsp
