#pragma once

#include "graft/explain/formula.hpp"
#include "graft/report/grid.hpp"

namespace graft {

/// What a factor such as "move.side" means to a modeller, for the general encoding and the region
/// network. It is "" for any other.
std::string describe_factor(const Schema& schema, const std::string& factor);

/// A row for each factor of the formula that has a description.
Grid describe_factors(const Formula& formula);

}  // namespace graft
