#include <algorithm>
#include <cmath>

#include "graft/base/error.hpp"
#include "graft/graph/family.hpp"
#include "tsp/cities.hpp"

namespace graft::tsp {
namespace {

constexpr int square_side = 1'000'000;

std::vector<Point> draw_uniform(int count, Random& random) {
  std::vector<Point> points(count);
  for (Point& point : points) {
    for (const int axis : {0, 1}) point[axis] = random.draw_index(square_side);
  }
  return points;
}

std::vector<Point> draw_clustered(const Family& family, int count, Random& random) {
  const int clusters =
      family.has("clusters") ? family.integer("clusters", 1, max_cities) : std::max(1, count / 10);
  const std::vector<Point> centres = draw_uniform(clusters, random);
  const double spread =
      (family.has("spread") ? family.real("spread", 0, 100) : 1) * square_side / std::sqrt(count);
  std::vector<Point> points(count);
  for (Point& point : points) {
    point = random.draw_element(centres);
    for (const int axis : {0, 1}) point[axis] += std::round(spread * random.normal());
  }
  return points;
}

/// Evenly spaced on horizontal and vertical lines, like the holes in a circuit board.
std::vector<Point> draw_on_lines(const Family& family, int count, Random& random) {
  const int lines =
      family.has("lines") ? family.integer("lines", 1, max_cities) : std::max(1, count / 12);
  const int step = std::max(1, random.draw_integer(square_side / 40, square_side / 2) /
                                   static_cast<int>(std::sqrt(count)));
  std::vector<Point> line_ends = draw_uniform(lines, random);
  std::vector<Point> points(count);
  for (Point& point : points) {
    const int line = random.draw_index(lines);
    line_ends[line][line % 2] += step;
    point = line_ends[line];
  }
  return points;
}

/// A fraction `p` of the crossings of a square grid.
std::vector<Point> draw_on_grid(const Family& family, int count, Random& random) {
  const double p = family.has("p") ? family.real("p", 0.01, 1) : 0.7;
  const auto side = static_cast<int>(std::ceil(std::sqrt(count / p)));
  const int step = square_side / side;
  std::vector<Point> points;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column)
      points.push_back({1.0 * column * step, 1.0 * row * step, 0});
  }
  random.shuffle(points);
  points.resize(count);
  return points;
}

}  // namespace

Cities generate_cities(const std::string& family_text, Random& random) {
  const Family family(family_text, random);
  Cities cities;
  const auto count = [&](const std::vector<std::string_view>& parameters) {
    family.allow(parameters);
    return cities.count = family.integer("n", 1, max_cities);
  };
  if (family.kind() == "uniform") {
    cities.points = draw_uniform(count({"n"}), random);
  } else if (family.kind() == "clustered") {
    cities.points = draw_clustered(family, count({"n", "clusters", "spread"}), random);
  } else if (family.kind() == "lines") {
    cities.points = draw_on_lines(family, count({"n", "lines"}), random);
  } else if (family.kind() == "grid") {
    cities.points = draw_on_grid(family, count({"n", "p"}), random);
  } else {
    throw InputError("unknown family '{}'; known: uniform, clustered, lines, grid", family.kind());
  }
  return cities;
}

}  // namespace graft::tsp
