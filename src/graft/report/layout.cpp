#include "graft/report/drawing.hpp"

#include <algorithm>
#include <cmath>

#include "graft/graph/boost.hpp"

// Boost's algorithms must see the functions that make a Graph a Boost graph.
#include <boost/graph/fruchterman_reingold.hpp>
#include <boost/graph/topology.hpp>

namespace graft {

std::vector<Place> compute_layout(const Sketch& sketch) {
  if (!sketch.places.empty()) return sketch.places;
  const Graph& graph = *sketch.graph;
  const int n = graph.size();
  // The square has a margin, so that only outliers reach its border.
  const boost::square_topology<> square(1);
  std::vector<boost::square_topology<>::point_type> points(n);
  std::vector<boost::square_topology<>::point_difference_type> shifts(n);
  Random random(1, Stream::search);
  for (auto& point : points) {
    for (const int axis : {0, 1}) point[axis] = (1.8 * random.draw_uniform_real()) - 0.9;
  }
  const auto position_map =
      boost::make_iterator_property_map(points.begin(), get(boost::vertex_index, graph));
  const double attraction = std::clamp(40.0 * n / (1 + (2 * graph.edge_count())), 0.1, 30.0);
  const auto attract = [attraction](const Arc& /*edge*/, double k, double distance,
                                    const Graph& /*g*/) {
    return attraction * distance * distance / k;
  };
  // On a large graph each vertex is repelled by a sample of the others, with a proportionally
  // higher force.
  const int sampled = std::min(n, std::max(30, 250'000 / (n + 1)));
  const auto repel = [=](int /*u*/, int /*v*/, double k, double distance, const Graph& /*g*/) {
    return k * k / distance * n / sampled;
  };
  const auto pairs = [&](const Graph& /*g*/, auto apply) {
    for (int u = 0; u < n; ++u) {
      for (int i = 0, first = random.draw_index(n); i < sampled; ++i) apply(u, (first + i) % n);
    }
  };
  boost::fruchterman_reingold_force_directed_layout(
      graph, position_map, square, attract, repel, pairs, boost::linear_cooling<double>(200, 0.15),
      boost::make_iterator_property_map(shifts.begin(), get(boost::vertex_index, graph)));
  std::vector<Place> places;
  places.reserve(n);
  for (const auto& point : points) places.push_back({point[0], point[1]});
  return places;
}

}  // namespace graft
