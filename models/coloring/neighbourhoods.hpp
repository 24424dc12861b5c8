#pragma once

#include "graft/search/problem.hpp"

namespace graft::coloring {

/// Recolours a connected region of a few colours. The colour count is too coarse an objective, so a
/// repair minimises the size of the smallest colour class, which is removed once it is empty.
std::unique_ptr<Neighbourhoods> make_colour_neighbourhoods(std::shared_ptr<const Graph> graph);

}  // namespace graft::coloring
