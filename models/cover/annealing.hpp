#pragma once

#include <span>

#include "graft/search/problem.hpp"

namespace graft::cover {

/// Simulated annealing, whose move takes a vertex out of the cover and puts its neighbours in. The
/// arguments are CoverModel's, and the graph must outlive the search.
std::unique_ptr<LocalSearch> make_cover_annealing(const Graph& graph, std::span<const int> forced,
                                                  bool complemented, Random& random);

}  // namespace graft::cover
