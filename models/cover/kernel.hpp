#pragma once

#include <span>

#include "graft/search/problem.hpp"

namespace graft::cover {

/// Reduces a cover problem by folding, dominance and its linear relaxation, and splits what is left
/// into connected parts, for which `make_part` makes the instances. Returns null if the graph stays
/// as it is. The first three arguments are CoverModel's.
std::unique_ptr<Decomposition> compute_cover_kernel(
    const std::shared_ptr<const Graph>& graph, std::span<const int> forced, bool complemented,
    const std::function<std::shared_ptr<const Instance>(Graph)>& make_part,
    const std::function<void()>& check_clock);

}  // namespace graft::cover
