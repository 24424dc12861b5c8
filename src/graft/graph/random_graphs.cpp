#include "graft/graph/random_graphs.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>

#include "graft/base/error.hpp"

namespace graft {
namespace {

/// Allows the parameters of one kind, and those that every kind of graph takes.
void allow_parameters(const Family& family, std::vector<std::string_view> names) {
  names.insert(names.end(), {"copies", "unit", "negative", "vertex-weights"});
  family.allow(names);
}

void require_edge_limit(double edges) {
  if (edges > max_edges) {
    throw InputError("the family's graphs have {:.0f} edges; the limit is {}", edges, max_edges);
  }
}

void require_vertex_limit(double vertices) {
  if (vertices > max_vertices) {
    throw InputError("the family's graphs have {:.0f} vertices; the limit is {}", vertices,
                     max_vertices);
  }
}

double draw_probability(const Family& family, const std::string& name, double default_value) {
  return family.has(name) ? family.real(name, 0, 1) : default_value;
}

int draw_count(const Family& family, const std::string& name, int default_value) {
  return family.has(name) ? family.integer(name, 1, max_vertices) : default_value;
}

/// Numbers the vertices at random, so that their order reveals nothing about the structure.
RandomGraph shuffle_vertices(RandomGraph graph, Random& random) {
  std::vector<int> permutation(graph.vertices);
  std::ranges::iota(permutation, 0);
  random.shuffle(permutation);
  for (Edge& edge : graph.edges) edge = {permutation[edge.u], permutation[edge.v]};
  return graph;
}

/// Calls visit(u, v) for each pair u < v < vertices with probability p. It skips the other
/// pairs, so that sparse graphs take linear time. The skip is computed with products only, because
/// logarithms round differently between platforms.
template <class Visit>
void for_each_random_pair(int vertices, double p, Random& random, Visit visit) {
  require_edge_limit(p * vertices * (vertices - 1) / 2);
  std::vector<double> skip_probabilities{
      1 - p};  // [k]: the probability that 2^k edges in a row are absent.
  while (skip_probabilities.size() < 44 && skip_probabilities.back() > 0) {
    skip_probabilities.push_back(skip_probabilities.back() * skip_probabilities.back());
  }
  std::int64_t u = -1;
  for (int v = 1;;) {
    const double draw = 1 - random.draw_uniform_real();
    double reached = 1;
    for (int k = length(skip_probabilities) - 1; k >= 0; --k) {
      if (reached * skip_probabilities[k] < draw) continue;
      reached *= skip_probabilities[k];
      u += std::int64_t{1} << k;
    }
    for (++u; u >= v && v < vertices; ++v) u -= v;
    if (v >= vertices) return;
    visit(static_cast<int>(u), v);
  }
}

RandomGraph draw_barabasi_albert(const Family& family, Random& random) {
  allow_parameters(family, {"n", "m"});
  RandomGraph graph{family.integer("n", 1, max_vertices), {}};
  const int m = family.has("m") ? family.integer("m", 1, max_vertices) : 4;
  require_edge_limit(static_cast<double>(m) * (graph.vertices - m));
  std::vector<int> endpoints;  // Each vertex once for each of its edges.
  std::vector<int> last_neighbour(graph.vertices, -1);
  for (int v = m; v < graph.vertices; ++v) {
    const int endpoint_count = length(endpoints);
    for (int added = 0; added < m;) {
      const int u = v == m ? added : endpoints[random.draw_index(endpoint_count)];
      if (std::exchange(last_neighbour[u], v) == v) continue;
      graph.edges.push_back({u, v});
      endpoints.insert(endpoints.end(), {u, v});
      ++added;
    }
  }
  return graph;
}

RandomGraph draw_erdos_renyi(const Family& family, Random& random) {
  allow_parameters(family, {"n", "p"});
  RandomGraph graph{family.integer("n", 1, max_vertices), {}};
  for_each_random_pair(graph.vertices, draw_probability(family, "p", 0.15), random,
                       [&](int u, int v) { graph.edges.push_back({u, v}); });
  return graph;
}

/// Each vertex has a density of its own, and a pair is joined with the mean of its two.
RandomGraph draw_variable_density(const Family& family, Random& random) {
  allow_parameters(family, {"n", "p", "spread"});
  RandomGraph graph{family.integer("n", 1, max_vertices), {}};
  const double p = draw_probability(family, "p", 0.7);
  const double spread = std::min({draw_probability(family, "spread", 0.3), p, 1 - p});
  std::vector<double> density(graph.vertices);
  for (double& value : density) value = p + (spread * ((2 * random.draw_uniform_real()) - 1));
  for_each_random_pair(graph.vertices, p + spread, random, [&](int u, int v) {
    if (random.draw_bernoulli((density[u] + density[v]) / (2 * (p + spread))))
      graph.edges.push_back({u, v});
  });
  return graph;
}

/// The stochastic block model, with groups of equal size. Vertex v is in group v % groups.
RandomGraph draw_block_model(int vertices, int groups, double within, double between,
                             Random& random) {
  RandomGraph graph{vertices, {}};
  for_each_random_pair(vertices, between, random, [&](int u, int v) {
    if (u % groups != v % groups) graph.edges.push_back({u, v});
  });
  require_edge_limit(length(graph.edges) +
                     (within * vertices * ((1.0 * vertices / groups) - 1) / 2));
  for (int group = 0; group < std::min(groups, vertices) && within > 0; ++group) {
    for_each_random_pair(((vertices - group - 1) / groups) + 1, within, random, [&](int u, int v) {
      graph.edges.push_back({group + (u * groups), group + (v * groups)});
    });
  }
  return shuffle_vertices(std::move(graph), random);
}

RandomGraph draw_communities(const Family& family, Random& random) {
  allow_parameters(family, {"n", "groups", "p", "q"});
  const int vertices = family.integer("n", 1, max_vertices);
  const int groups = draw_count(family, "groups", 1 + (vertices / 20));
  const double within = draw_probability(family, "p", 0.5);
  return draw_block_model(vertices, groups, within, draw_probability(family, "q", 1.0 / vertices),
                          random);
}

RandomGraph draw_planted_colouring(const Family& family, Random& random) {
  allow_parameters(family, {"n", "groups", "p"});
  const int vertices = family.integer("n", 1, max_vertices);
  const int groups = draw_count(family, "groups", 5);
  return draw_block_model(vertices, groups, 0, draw_probability(family, "p", 0.15), random);
}

/// A ring in which each vertex is joined to the next m, with some edges rewired (Watts and
/// Strogatz, 1998).
RandomGraph draw_watts_strogatz(const Family& family, Random& random) {
  allow_parameters(family, {"n", "m", "p"});
  RandomGraph graph{family.integer("n", 1, max_vertices), {}};
  const int m = draw_count(family, "m", 4);
  const double p = draw_probability(family, "p", 0.1);
  require_edge_limit(static_cast<double>(m) * graph.vertices);
  for (int v = 0; v < graph.vertices; ++v) {
    for (int step = 1; step <= m; ++step) {
      const int u = random.draw_bernoulli(p) ? random.draw_index(graph.vertices)
                                             : (v + step) % graph.vertices;
      graph.edges.push_back({v, u});
    }
  }
  return shuffle_vertices(std::move(graph), random);
}

/// Points in a square, joined if they are so close that a point far from the border has `degree`
/// neighbours on average.
RandomGraph draw_geometric(const Family& family, Random& random) {
  allow_parameters(family, {"n", "degree"});
  RandomGraph graph{family.integer("n", 1, max_vertices), {}};
  const int degree = draw_count(family, "degree", 8);
  require_edge_limit(0.5 * std::min(degree, graph.vertices) * graph.vertices);
  constexpr int side = 1'000'000;
  const auto radius = static_cast<std::int64_t>(
      1 + (side * std::sqrt(degree / (std::numbers::pi * graph.vertices))));
  // Sorting by strips as high as the radius, and then along them, brings close points together.
  std::vector<std::array<std::int64_t, 3>> points(graph.vertices);
  for (auto& [strip, x, y] : points) {
    x = random.draw_index(side);
    y = random.draw_index(side);
    strip = y / radius;
  }
  std::ranges::sort(points);
  for (int v = 0; v < graph.vertices; ++v) {
    const auto [vertex_strip, x, y] = points[v];
    for (const std::int64_t strip : {vertex_strip, vertex_strip + 1}) {
      auto candidate = std::lower_bound(points.begin() + v + 1, points.end(),
                                        std::array<std::int64_t, 3>{strip, x - radius, 0});
      for (; candidate != points.end() && (*candidate)[0] == strip && (*candidate)[1] <= x + radius;
           ++candidate) {
        const std::int64_t dx = (*candidate)[1] - x;
        const std::int64_t dy = (*candidate)[2] - y;
        if ((dx * dx) + (dy * dy) <= radius * radius)
          graph.edges.push_back({v, static_cast<int>(candidate - points.begin())});
      }
    }
  }
  return shuffle_vertices(std::move(graph), random);
}

RandomGraph draw_lattice(const Family& family, Random& /*random*/) {
  allow_parameters(family, {"side", "dim"});
  const int side = family.integer("side", 2, max_vertices);
  const int dimensions = family.has("dim") ? family.integer("dim", 1, 5) : 3;
  const double vertices = std::round(std::pow(side, dimensions));
  require_vertex_limit(vertices);
  RandomGraph graph{static_cast<int>(vertices), {}};
  for (int v = 0; v < graph.vertices; ++v) {
    for (int stride = 1; stride < graph.vertices; stride *= side) {
      const bool last = v / stride % side == side - 1;
      graph.edges.push_back({v, last ? v - ((side - 1) * stride) : v + stride});
    }
  }
  return graph;
}

/// A square grid that has each of its edges, and each diagonal of its cells, with some probability.
RandomGraph draw_square_grid(const Family& family, Random& random) {
  allow_parameters(family, {"side", "p", "diagonals"});
  const int side = family.integer("side", 1, max_vertices);
  require_vertex_limit(static_cast<double>(side) * side);
  const double p = draw_probability(family, "p", 1);
  const double diagonals = draw_probability(family, "diagonals", 0);
  RandomGraph graph{side * side, {}};
  for (int v = 0; v < graph.vertices; ++v) {
    const bool right = v % side + 1 < side;
    const bool below = v + side < graph.vertices;
    if (right && random.draw_bernoulli(p)) graph.edges.push_back({v, v + 1});
    if (below && random.draw_bernoulli(p)) graph.edges.push_back({v, v + side});
    if (right && below && random.draw_bernoulli(diagonals))
      graph.edges.push_back({v, v + side + 1});
    if (right && below && random.draw_bernoulli(diagonals))
      graph.edges.push_back({v + 1, v + side});
  }
  return shuffle_vertices(std::move(graph), random);
}

using Generator = RandomGraph (*)(const Family&, Random&);

Generator find_generator(const Family& family) {
  static const std::map<std::string, Generator> kinds{
      {"ba", draw_barabasi_albert},        {"community", draw_communities},
      {"dense", draw_variable_density},    {"er", draw_erdos_renyi},
      {"geometric", draw_geometric},       {"grid", draw_square_grid},
      {"lattice", draw_lattice},           {"planted", draw_planted_colouring},
      {"small-world", draw_watts_strogatz}};
  if (const auto found = kinds.find(family.kind()); found != kinds.end()) return found->second;
  std::string known_kinds;
  for (const auto& [name, draw] : kinds) known_kinds += (known_kinds.empty() ? "" : ", ") + name;
  throw InputError("unknown family '{}'; known: {}", family.kind(), known_kinds);
}

}  // namespace

RandomGraph draw_graph(const Family& family, Random& random) {
  const Generator draw = find_generator(family);
  if (!family.has("copies")) return draw(family, random);
  RandomGraph disjoint_union;
  for (int copy = draw_count(family, "copies", 1); copy > 0; --copy) {
    const RandomGraph component = draw(family, random);
    require_vertex_limit(disjoint_union.vertices + component.vertices);
    require_edge_limit(length(disjoint_union.edges) + length(component.edges));
    for (const Edge& edge : component.edges)
      disjoint_union.edges.push_back(
          {disjoint_union.vertices + edge.u, disjoint_union.vertices + edge.v});
    disjoint_union.vertices += component.vertices;
  }
  return shuffle_vertices(std::move(disjoint_union), random);
}

}  // namespace graft
