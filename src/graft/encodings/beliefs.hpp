#pragma once

#include "graft/graph/subgraph.hpp"
#include "graft/model/domains.hpp"

namespace graft {

/// Estimates how strongly each open vertex of a cut prefers side 1, by belief propagation from the
/// decided vertices. The unit is the mean Euclidean norm of a vertex's edge weights, so the values
/// do not depend on the size of the weights. Reusable, to avoid allocations.
struct SideBeliefs {
  Subgraph open;
  Buffer<float> couplings;  ///< For each arc: positive if it favours equal sides.
  Buffer<float> bias;       ///< How much its edges to decided vertices favour side 1.
  Buffer<float> early;      ///< The belief after the first sweep.
  Buffer<float> belief;     ///< The belief after the last sweep.

  void compute(const Graph& graph, const Domains& x);

 private:
  void sweep(float temperature);

  Buffer<int> reverse_;
  std::vector<std::int8_t> spins_;  ///< For each vertex, 1 on side 0, -1 on side 1, and 0 if open.
  Buffer<float> messages_;          ///< For each arc, the message from its target.
};

}  // namespace graft
