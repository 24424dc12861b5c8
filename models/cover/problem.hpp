#pragma once

#include "graft/search/problem.hpp"

namespace graft::cover {

// With vertex weights, these problems optimise the total weight instead of the vertex count.

/// Minimum vertex cover.
std::shared_ptr<const Problem> vertex_cover_problem();
/// Maximum independent set: the complement of a minimum vertex cover.
std::shared_ptr<const Problem> independent_set_problem();
/// Maximum clique: a maximum independent set of the complement graph.
std::shared_ptr<const Problem> clique_problem();

}  // namespace graft::cover
