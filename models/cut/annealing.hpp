#pragma once

#include "graft/search/problem.hpp"

namespace graft::cut {

/// Simulated annealing with single-vertex flips. `graph` is CutModel's, and must outlive the
/// search.
std::unique_ptr<LocalSearch> make_cut_annealing(const Graph& graph, const CostedSolution& start,
                                                Random& random);

}  // namespace graft::cut
