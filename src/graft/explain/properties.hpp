#pragma once

#include <array>
#include <string_view>

#include "graft/search/problem.hpp"

namespace graft {

inline constexpr std::array<std::string_view, 6> property_names{
    "degree", "core number", "clustering", "betweenness", "PageRank", "best solution"};

/// For each of those, a value for each vertex. Edge weights are ignored. For "best solution" it is
/// the role that the form gives the vertex, or 0 without a solution.
using Properties = std::array<std::vector<double>, property_names.size()>;
Properties compute_vertex_properties(const Graph& graph, const Form& form,
                                     const Solution& solution);

/// Throws InputError if betweenness, which takes vertices times edges steps, would take minutes.
void require_analysable(const Graph& graph);

}  // namespace graft
