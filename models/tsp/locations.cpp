#include "tsp/locations.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "graft/base/buffer.hpp"

namespace graft::tsp {
namespace {

/// Whether `a` and `b` have distance 0, and equal distances to and from every other city.
bool coincide(const Cities& cities, int a, int b) {
  if (cities.distance(a, b) != 0) return false;
  for (int other = 0; other < cities.count; ++other) {
    if (cities.distance(a, other) != cities.distance(b, other) ||
        (!cities.symmetric && cities.distance(other, a) != cities.distance(other, b))) {
      return false;
    }
  }
  return true;
}

/// For each city, the first one that it can be merged with, which may be itself.
std::vector<int> find_representatives(const Cities& cities) {
  std::vector<int> first(cities.count);
  std::ranges::iota(first, 0);
  // In TSPLIB's GEO metric, distinct cities with equal coordinates have distance 1.
  if (cities.metric == Metric::geographic) return first;
  std::vector<bool> fixed(cities.count);
  for (const auto& [from, to] : cities.fixed) fixed[from] = fixed[to] = true;
  std::map<Point, int> by_point;
  std::vector<int> earlier;
  for (int city = 0; city < cities.count; ++city) {
    if (fixed[city]) continue;
    if (!cities.points.empty()) {
      first[city] = by_point.emplace(cities.points[city], city).first->second;
      continue;
    }
    const auto duplicate =
        std::ranges::find_if(earlier, [&](int other) { return coincide(cities, city, other); });
    first[city] = duplicate != earlier.end() ? *duplicate : earlier.emplace_back(city);
  }
  return first;
}

}  // namespace

Locations::Locations(std::shared_ptr<const Cities> cities, bool merged)
    : distinct_(std::move(cities)),
      city_to_location_(distinct_->count),
      next_city_(distinct_->count, -1) {
  const Cities& all = *distinct_;
  const std::vector<int> first = merged ? find_representatives(all) : std::vector<int>();
  std::vector<int> last_city;
  for (int city = 0; city < all.count; ++city) {
    if (!merged || first[city] == city) {
      city_to_location_[city] = length(first_city_);
      first_city_.push_back(city);
      last_city.push_back(city);
    } else {
      city_to_location_[city] = city_to_location_[first[city]];
      next_city_[std::exchange(last_city[city_to_location_[city]], city)] = city;
    }
  }
  if (length(first_city_) == all.count) return;

  Cities locations;
  locations.count = length(first_city_);
  locations.metric = all.metric;
  locations.symmetric = all.symmetric;
  for (const int from : first_city_) {
    if (!all.points.empty()) locations.points.push_back(all.points[from]);
    if (all.metric != Metric::matrix) continue;
    for (const int to : first_city_) locations.matrix.push_back(all.distance(from, to));
  }
  for (const auto& [from, to] : all.fixed)
    locations.fixed.emplace_back(city_to_location_[from], city_to_location_[to]);
  distinct_ = std::make_shared<const Cities>(std::move(locations));
}

bool Locations::preserves_optimum() const {
  const Cities& locations = *distinct_;
  for (const Metric direct :
       {Metric::euclidean, Metric::great_circle, Metric::ceiling, Metric::att}) {
    if (locations.metric == direct) return true;
  }
  double remaining_work = 1e7;  // Beyond this limit, return false.
  for (int via = 0; via < locations.count; ++via) {
    if (next_city_[first_city_[via]] < 0) continue;
    remaining_work -= static_cast<double>(locations.count) * locations.count;
    if (remaining_work < 0) return false;
    for (int from = 0; from < locations.count; ++from) {
      const double first_leg = locations.distance(from, via);
      for (int to = 0; to < locations.count; ++to) {
        if (first_leg + locations.distance(via, to) < locations.distance(from, to)) return false;
      }
    }
  }
  return true;
}

std::vector<int> Locations::to_city_tour(const std::vector<int>& locations) const {
  std::vector<int> tour;
  for (const int location : locations) {
    for (int city = first_city_[location]; city >= 0; city = next_city_[city]) tour.push_back(city);
  }
  return tour;
}

std::vector<int> Locations::to_location_tour(const std::vector<int>& cities) const {
  std::vector<int> tour;
  for (const int city : cities) {
    if (first_city_[city_to_location_[city]] == city) tour.push_back(city_to_location_[city]);
  }
  return tour;
}

}  // namespace graft::tsp
