#pragma once

#include "graft/search/problem.hpp"

namespace graft::coloring {

/// Tabu search for a colouring with one colour fewer than the incumbent. On a dense graph it also
/// recombines two colourings, as in HEAD (Moalic and Gondran, 2018). Returns null if the tabu
/// tables would be too large. `graph` must outlive the search.
std::unique_ptr<LocalSearch> make_colour_evolution(const Graph& graph, const CostedSolution& start,
                                                   Random& random);

}  // namespace graft::coloring
