#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "graft/base/random.hpp"
#include "graft/base/read_options.hpp"

namespace graft::tsp {

inline constexpr int max_cities = 10'000;

/// The distance function. All but the last two are TSPLIB's, and integral.
enum class Metric : std::uint8_t {
  matrix,
  rounded,
  ceiling,
  manhattan,
  maximum,
  geographic,
  att,
  euclidean,
  great_circle,  ///< Kilometres, from degrees of latitude and longitude.
};

using Point = std::array<double, 3>;

inline double squared_distance(const Point& a, const Point& b) {
  const double x = a[0] - b[0];
  const double y = a[1] - b[1];
  const double z = a[2] - b[2];
  return (x * x) + (y * y) + (z * z);
}

/// The distance on the Earth's surface, from the straight line through a sphere of radius 1.
inline double chord_to_kilometres(double chord) {
  return 2 * 6371.0088 * std::asin(std::min(1.0, chord / 2));
}

/// An instance as read from its file.
struct Cities {
  int count = 0;
  Metric metric = Metric::rounded;
  std::vector<Point> points;
  std::vector<double> matrix;  ///< Row by row, if the metric is `matrix`.
  bool symmetric = true;
  /// Edges that the tour must have; if not symmetric, in this direction.
  std::vector<std::pair<int, int>> fixed;
  std::vector<std::string> names;  ///< Empty if the cities are numbered from 1.
  std::vector<std::string> notes;  ///< Warnings about the file.
  InputDescription reading;

  /// 0 if `from == to`.
  double distance(int from, int to) const;
  /// Whether the order has every city once, and all fixed edges.
  bool is_tour(const std::vector<int>& order) const;
  double compute_tour_length(const std::vector<int>& tour) const;
  /// The city's point or, for latitude and longitude, its point on a sphere of radius 1.
  Point get_cartesian_point(int city) const;
};

/// Reads TSPLIB, a table of points or a distance matrix.
Cities read_cities(const std::string& path, const ReadOptions& options);

/// The instance as a TSPLIB file.
std::string format_tsplib(const Cities& cities);

/// Draws cities from a family of docs/inputs.md, on a square of side 1,000,000. `uniform` and
/// `clustered` follow the generators of the DIMACS TSP Challenge.
Cities generate_cities(const std::string& family, Random& random);

}  // namespace graft::tsp
