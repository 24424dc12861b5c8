#include "graft/graph/generators.hpp"

#include <algorithm>

#include "graft/base/error.hpp"
#include "graft/graph/random_graphs.hpp"

namespace graft {

Graph generate_graph(std::string_view family, Random& random, bool weighted) {
  return generate_graph_file(family, random, {.edges = weighted}).graph;
}

GraphFile generate_graph_file(std::string_view family_text, Random& random, UsedWeights used) {
  const Family family(family_text, random);
  RandomGraph graph = draw_graph(family, random);
  if (used.edges) {
    const bool is_spin_glass = family.kind() == "lattice";
    const bool unit = family.has("unit") ? family.integer("unit", 0, 1) == 1 : is_spin_glass;
    const double negative =
        family.has("negative") ? family.real("negative", 0, 1) : 0.5 * is_spin_glass;
    for (Edge& edge : graph.edges) {
      if (!unit) edge.weight = random.draw_integer(1, 1000) / 1000.0;
      if (random.draw_bernoulli(negative)) edge.weight = -edge.weight;
    }
  }
  GraphFile file{Graph(graph.vertices, graph.edges), {}, {}};
  if (!family.has("vertex-weights")) return file;
  if (!used.vertices) {
    throw InputError("this problem ignores vertex weights; leave vertex-weights out of the family");
  }
  // They are drawn last, so that a seed gives the same edges with and without them.
  constexpr int max_weight = 1'000'000'000;
  file.vertex_weights.resize(graph.vertices);
  for (double& weight : file.vertex_weights) {
    weight = family.integer("vertex-weights", -max_weight, max_weight);
  }
  if (std::ranges::count(file.vertex_weights, 1.0) == graph.vertices) file.vertex_weights.clear();
  return file;
}

}  // namespace graft
