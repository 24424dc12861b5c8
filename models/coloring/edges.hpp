#pragma once

#include <gecode/int.hh>
#include <memory>

#include "graft/graph/graph.hpp"
#include "graft/model/local_array.hpp"

namespace graft::coloring {

/// Posts that the ends of each edge differ, and returns each open vertex's number of open
/// neighbours.
LocalArray<int> post_proper_colouring(Gecode::Home home, const Gecode::IntVarArgs& x,
                                      const std::shared_ptr<const Graph>& graph);

}  // namespace graft::coloring
