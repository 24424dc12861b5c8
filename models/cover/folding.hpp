#pragma once

#include <functional>
#include <vector>

#include "graft/graph/graph.hpp"

namespace graft::cover {

/// Reconstructs the value of a folded vertex. `merged` takes the value of `first`. Then `vertex` is
/// in the cover if `first` or `second` is not. Absent vertices are -1.
struct Fold {
  int vertex = 0;
  int first = -1;
  int second = -1;
  int merged = -1;
};

struct FoldedGraph {
  Graph graph;
  std::vector<int> kept;    ///< The original index of each vertex of `graph`.
  std::vector<Fold> folds;  ///< Undone in reverse order. Vertices in neither list are in the cover.
};

/// Removes vertices of degree at most two while a minimum cover of the rest extends to one of
/// `graph`. The two neighbours of a path vertex are contracted (Chen, Kanj and Jia, 2001). The
/// result is empty if no vertex is folded.
FoldedGraph fold_low_degrees(const Graph& graph, const std::function<void()>& check_clock);

}  // namespace graft::cover
