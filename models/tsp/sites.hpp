#pragma once

#include <cmath>
#include <memory>
#include <span>
#include <vector>

#include "graft/model/model.hpp"
#include "tsp/cost_scale.hpp"
#include "tsp/locations.hpp"

namespace graft::tsp {

using Link = std::pair<int, int>;

/// The locations as a symmetric problem with integer costs. If distances are asymmetric, location i
/// becomes the arrival site 2i and the departure site 2i + 1, joined by a fixed link (Jonker and
/// Volgenant, 1983).
class Sites {
 public:
  Sites(Locations locations, const CostScale& scale);

  int size() const { return size_; }
  const Locations& get_locations() const { return locations_; }
  int get_location(int site) const { return symmetric_ ? site : site / 2; }
  int get_city(int site) const { return locations_.get_first_city(get_location(site)); }
  /// Whether a tour may link the two, apart from its fixed links.
  bool is_linkable(int u, int v) const {
    return symmetric_ ? u != v : (u ^ v) % 2 == 1 && u / 2 != v / 2;
  }
  int cost(int u, int v) const {
    if (!costs_.empty()) return costs_[(static_cast<std::size_t>(u) * size_) + v];
    if (points_.empty()) return compute_cost(u, v);
    const double line = std::sqrt(squared_distance(points_[u], points_[v]));
    const double half_up =
        ((great_circle_ ? chord_to_kilometres(line) : line) * scale_.fit.factor) + 0.5;
    return static_cast<int>(std::min<double>(half_up, Gecode::Int::Limits::max));
  }
  int cost(std::span<const Link> links) const;
  const std::vector<Link>& get_fixed_links() const { return fixed_; }

  /// The cities in order from the first, along links that form one cycle through all sites.
  Solution tour(std::span<const Link> links) const;
  std::vector<Link> links(const Solution& tour) const;

 private:
  int compute_cost(int u, int v) const;

  Locations locations_;
  CostScale scale_;
  bool symmetric_;
  bool great_circle_;
  int size_;
  /// Cartesian coordinates, if a cost is a rounded function of Euclidean distance: the fast path.
  std::vector<Point> points_;
  std::vector<int> costs_;  ///< A matrix, where there are few enough sites.
  std::vector<Link> fixed_;
};

/// For each site, its neighbours along the links, or -1. Empty if some site has more than two.
std::vector<std::array<int, 2>> compute_link_adjacency(int sites, std::span<const Link> links);

}  // namespace graft::tsp
