#include "tsp/distance_key.hpp"

#include <algorithm>

#include "tsp/sites.hpp"

namespace graft::tsp {

DistanceKey::DistanceKey(const Cities& cities) : cities_(&cities) {
  for (const Metric not_euclidean : {Metric::matrix, Metric::manhattan, Metric::maximum}) {
    if (cities.metric == not_euclidean) return;
  }
  for (int city = 0; city < length(cities.points); ++city)
    points_.push_back(cities.get_cartesian_point(city));
}

std::vector<int> compute_nearest_neighbour_tour(const Cities& cities) {
  const std::vector<std::array<int, 2>> fixed = compute_link_adjacency(cities.count, cities.fixed);
  if (fixed.empty()) return {};
  // A path of fixed edges is entered at an end and, where they have a direction, at its start.
  std::vector<bool> inner(cities.count);
  for (const auto& [from, to] : cities.fixed) inner[to] = !cities.symmetric;
  std::vector<int> entries;
  for (int city = 0; city < cities.count; ++city) {
    if (fixed[city][1] < 0 && !inner[city]) entries.push_back(city);
  }

  const DistanceKey distance_key(cities);
  std::vector<int> tour;
  std::vector<bool> visited(cities.count);
  for (int next = entries.empty() ? 0 : entries.front(); next >= 0;) {
    const int at = tour.emplace_back(std::exchange(next, -1));
    visited[at] = true;
    std::erase(entries, at);
    for (const int city : fixed[at]) {
      if (city >= 0 && !visited[city]) next = city;
    }
    if (next < 0 && !entries.empty()) {
      next = entries.front();
      double nearest = INFINITY;
      for (const int city : entries) {
        if (const double near = distance_key(at, city); near < nearest)
          std::tie(next, nearest) = std::pair(city, near);
      }
    }
  }
  std::ranges::rotate(tour, std::ranges::find(tour, 0));
  if (cities.is_tour(tour)) return tour;
  // Directed fixed edges that form a whole tour may have been followed backwards.
  std::reverse(tour.begin() + 1, tour.end());
  return cities.is_tour(tour) ? tour : std::vector<int>();
}

}  // namespace graft::tsp
