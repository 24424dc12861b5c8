#pragma once

#include <vector>

#include "tsp/cities.hpp"

namespace graft::tsp {

/// A key with the same order as the distance, without square roots or trigonometry. The cities must
/// outlive it.
class DistanceKey {
 public:
  explicit DistanceKey(const Cities& cities);

  /// Lower for a nearer pair.
  double operator()(int from, int to) const {
    return points_.empty() ? cities_->distance(from, to)
                           : squared_distance(points_[from], points_[to]);
  }

 private:
  const Cities* cities_;
  std::vector<Point> points_;  ///< Empty unless the metric is monotonic in Euclidean distance.
};

/// The nearest-neighbour tour from city 0 that contains the fixed edges, or empty if no tour does.
std::vector<int> compute_nearest_neighbour_tour(const Cities& cities);

}  // namespace graft::tsp
