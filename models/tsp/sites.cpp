#include "tsp/sites.hpp"

#include <algorithm>
#include <cmath>
#include <mdspan>

namespace graft::tsp {

Sites::Sites(Locations locations, const CostScale& scale)
    : locations_(std::move(locations)),
      scale_(scale),
      symmetric_(locations_.get_distinct().symmetric),
      great_circle_(locations_.get_distinct().metric == Metric::great_circle),
      size_(locations_.get_distinct().count * (symmetric_ ? 1 : 2)) {
  const Cities& cities = locations_.get_distinct();
  if (symmetric_ && (cities.metric >= Metric::euclidean ||
                     (cities.metric == Metric::rounded && scale.fit.factor == 1))) {
    for (int site = 0; site < length(cities.points); ++site)
      points_.push_back(cities.get_cartesian_point(site));
  }

  for (int site = 0; !symmetric_ && site < size_; site += 2) fixed_.emplace_back(site, site + 1);
  for (const auto& [from, to] : cities.fixed) {
    fixed_.push_back(symmetric_ ? Link(from, to) : Link((2 * from) + 1, 2 * to));
  }

  constexpr int max_matrix_size = 2500;
  if (size_ > max_matrix_size) return;
  std::vector<int> costs(static_cast<std::size_t>(size_) * size_);
  const std::mdspan matrix(costs.data(), size_, size_);
  for (int u = 0; u < size_; ++u) {
    for (int v = 0; v < u; ++v) matrix[u, v] = matrix[v, u] = cost(u, v);
  }
  costs_ = std::move(costs);
}

int Sites::compute_cost(int u, int v) const {
  const bool leaves_u = symmetric_ || u % 2 == 1;
  return scale_.cost(locations_.get_distinct().distance(get_location(leaves_u ? u : v),
                                                        get_location(leaves_u ? v : u)));
}

int Sites::cost(std::span<const Link> links) const {
  std::int64_t total = 0;
  for (const auto& [u, v] : links) total += cost(u, v);
  return static_cast<int>(std::min<std::int64_t>(total, Gecode::Int::Limits::max));
}

Solution Sites::tour(std::span<const Link> links) const {
  const std::vector<std::array<int, 2>> neighbours = compute_link_adjacency(size_, links);
  Solution order;
  int previous = -1;
  for (int step = 0, site = 0; step < size_; ++step) {
    if (symmetric_ || site % 2 == 0) order.push_back(get_location(site));
    const auto [first, second] = neighbours[site];
    // Starting towards the lower neighbour leaves site 0 by its fixed link, where there is one.
    const int next = step == 0 ? std::min(first, second) : first == previous ? second : first;
    previous = std::exchange(site, next);
  }
  return locations_.to_city_tour(order);
}

std::vector<Link> Sites::links(const Solution& tour) const {
  const std::vector<int> order = locations_.to_location_tour(tour);
  std::vector<Link> list;
  for (int i = 0; i < length(order); ++i) {
    const int from = order[i];
    const int to = order[(i + 1) % length(order)];
    if (symmetric_) {
      list.emplace_back(from, to);
    } else {
      list.insert(list.end(), {{2 * from, (2 * from) + 1}, {(2 * from) + 1, 2 * to}});
    }
  }
  return list;
}

std::vector<std::array<int, 2>> compute_link_adjacency(int sites, std::span<const Link> links) {
  std::vector<std::array<int, 2>> neighbours(sites, {-1, -1});
  for (const auto& [u, v] : links) {
    for (const auto& [from, to] : {Link(u, v), Link(v, u)}) {
      if (neighbours[from][1] >= 0) return {};
      neighbours[from][neighbours[from][0] < 0 ? 0 : 1] = to;
    }
  }
  return neighbours;
}

}  // namespace graft::tsp
