#pragma once

#include <string_view>

#include "graft/base/random.hpp"
#include "graft/graph/graph_file.hpp"

namespace graft {

/// Draws a graph from a family of docs/inputs.md, such as "er:n=50,p=0.2". The same random numbers
/// give the same graph on every platform.
///
/// If `weighted`, a lattice's edges weigh +1 or -1 and the others' are uniform in (0, 1], in steps
/// of 0.001. There `unit=1` makes every weight 1, and `negative=` is the share of minus signs.
Graph generate_graph(std::string_view family, Random& random, bool weighted);

/// The same with `vertex-weights=LOW-HIGH`, which gives each vertex a whole weight in that range.
GraphFile generate_graph_file(std::string_view family, Random& random, UsedWeights used);

}  // namespace graft
