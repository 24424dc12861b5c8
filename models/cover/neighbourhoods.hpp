#pragma once

#include <span>

#include "graft/search/problem.hpp"

namespace graft::cover {

/// Frees a connected group of excluded vertices, and the cover vertices that have no other excluded
/// neighbour, and re-solves their subgraph. The other arguments are CoverModel's.
std::unique_ptr<Neighbourhoods> make_cover_neighbourhoods(std::shared_ptr<const Graph> graph,
                                                          std::span<const int> forced,
                                                          const ModelOptions& options,
                                                          bool complemented);

}  // namespace graft::cover
