#pragma once

#include <vector>

#include "graft/graph/family.hpp"
#include "graft/graph/graph.hpp"

namespace graft {

/// A graph's edges, which may repeat, before they get their weights.
struct RandomGraph {
  int vertices = 0;
  std::vector<Edge> edges;
};

/// Draws one graph of the family's kind; docs/inputs.md lists the kinds and their parameters. Only
/// arithmetic that rounds alike on every platform is used.
RandomGraph draw_graph(const Family& family, Random& random);

}  // namespace graft
