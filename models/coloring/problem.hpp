#pragma once

#include "graft/search/problem.hpp"

namespace graft::coloring {

/// Minimum vertex colouring.
std::shared_ptr<const Problem> problem();

}  // namespace graft::coloring
