#pragma once

#include "graft/base/random.hpp"
#include "graft/graph/generators.hpp"
#include "graft/network/residual.hpp"

namespace graft::test {

inline const Schema synthetic_schema{"made-up", {"a", "b", "c"}, {"d", "e"}};

/// A residual of `synthetic_schema` with random features, signed scales, and both kinds of move.
inline Residual make_random_residual(int nodes, Random& random) {
  const Graph graph = generate_graph("er:p=0.2,n=" + std::to_string(nodes), random, false);
  const auto any = [&] { return static_cast<float>(random.normal()); };
  Residual residual;
  residual.shallow = nodes % 7 == 2;
  for (int v = 0; v < nodes; ++v) {
    for (const int u : graph.neighbours(v)) residual.add_arc(u, any() / 4);
    residual.add_node({any(), any(), any()});
    if (v % 3 == 0) residual.add_move({v, 0, v}, {any(), any()});
    if (v % 4 == 1) residual.add_move({v, 1, v, v - 1}, {any(), any()});
  }
  return residual;
}

}  // namespace graft::test
