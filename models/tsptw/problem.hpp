#pragma once

#include "graft/search/problem.hpp"

namespace graft::tsptw {

/// The tour from a depot with the least travel time that reaches every stop within its window.
std::shared_ptr<const Problem> problem();

}  // namespace graft::tsptw
