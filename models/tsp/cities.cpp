#include "tsp/cities.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "graft/base/buffer.hpp"
#include "graft/base/error.hpp"

namespace graft::tsp {
namespace {

double round_half_up(double value) { return std::floor(value + 0.5); }

/// TSPLIB's constant and truncation, on which its published optima depend.
double to_tsplib_radians(double degrees_minutes) {
  const double degrees = std::trunc(degrees_minutes);
  return 3.141592 * (degrees + (5 * (degrees_minutes - degrees) / 3)) / 180;
}

double compute_geo_distance(const Point& a, const Point& b) {
  const double cos_longitude_difference =
      std::cos(to_tsplib_radians(a[1]) - to_tsplib_radians(b[1]));
  const double cos_latitude_difference =
      std::cos(to_tsplib_radians(a[0]) - to_tsplib_radians(b[0]));
  const double cos_latitude_sum = std::cos(to_tsplib_radians(a[0]) + to_tsplib_radians(b[0]));
  const double cosine = (((1 + cos_longitude_difference) * cos_latitude_difference) -
                         ((1 - cos_longitude_difference) * cos_latitude_sum)) /
                        2;
  return std::trunc((6378.388 * std::acos(std::clamp(cosine, -1.0, 1.0))) + 1);
}

}  // namespace

Point Cities::get_cartesian_point(int city) const {
  if (metric != Metric::geographic && metric != Metric::great_circle) return points[city];
  const auto angle = [&](int axis) {
    const double value = points[city][axis];
    return metric == Metric::geographic ? to_tsplib_radians(value) : value * std::numbers::pi / 180;
  };
  const double latitude = angle(0);
  const double longitude = angle(1);
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
          std::sin(latitude)};
}

double Cities::distance(int from, int to) const {
  if (from == to) return 0;
  if (metric == Metric::matrix) return matrix[(static_cast<std::size_t>(from) * count) + to];
  const Point& a = points[from];
  const Point& b = points[to];
  const double x = std::abs(a[0] - b[0]);
  const double y = std::abs(a[1] - b[1]);
  const double z = std::abs(a[2] - b[2]);
  const double squared = (x * x) + (y * y) + (z * z);
  switch (metric) {
    case Metric::rounded:
      return round_half_up(std::sqrt(squared));
    case Metric::ceiling:
      return std::ceil(std::sqrt(squared));
    case Metric::manhattan:
      return round_half_up(x + y + z);
    case Metric::maximum:
      return round_half_up(std::max({x, y, z}));
    case Metric::geographic:
      return compute_geo_distance(a, b);
    case Metric::att:
      return std::ceil(std::sqrt(squared / 10));
    case Metric::great_circle:
      return chord_to_kilometres(
          std::sqrt(squared_distance(get_cartesian_point(from), get_cartesian_point(to))));
    default:
      return std::sqrt(squared);
  }
}

bool Cities::is_tour(const std::vector<int>& order) const {
  if (length(order) != count) return false;
  std::vector<int> next(count, -1);
  for (int i = 0; i < count; ++i) {
    if (order[i] < 0 || order[i] >= count || next[order[i]] >= 0) return false;
    next[order[i]] = std::max(0, order[(i + 1) % count]);
  }
  return std::ranges::all_of(fixed, [&](const std::pair<int, int>& edge) {
    return next[edge.first] == edge.second || (symmetric && next[edge.second] == edge.first);
  });
}

double Cities::compute_tour_length(const std::vector<int>& tour) const {
  double total = 0;
  for (int i = 0; i < length(tour); ++i) total += distance(tour[i], tour[(i + 1) % length(tour)]);
  return total;
}

}  // namespace graft::tsp
