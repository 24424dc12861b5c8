#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "graft/graph/graph.hpp"

namespace graft::cover {

enum class VertexStatus : std::uint8_t { open, excluded, taken };

/// Solves the linear relaxation by a maximum flow. Some minimum cover agrees with all its integral
/// values (Nemhauser and Trotter, 1975). The optimum returned has the fewest half-integral values
/// (Iwata, Oka and Yoshida, 2014), so it decides every vertex of a bipartite graph.
std::vector<VertexStatus> solve_relaxation(const Graph& graph,
                                           const std::function<void()>& check_clock);

}  // namespace graft::cover
