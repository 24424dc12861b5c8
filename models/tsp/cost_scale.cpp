#include "tsp/cost_scale.hpp"

#include "graft/base/buffer.hpp"

namespace graft::tsp {

CostScale::CostScale(const Cities& cities, const std::vector<int>& tour)
    : cap(cities.matrix, cities.count) {
  // An upper estimate of the length of good tours.
  double total = 0;
  for (int i = 0; i < length(tour); ++i) {
    total += 1.5 * std::abs(cap(cities.distance(tour[i], tour[(i + 1) % length(tour)])));
  }
  double min_distance = 0;
  double min_positive_distance = INFINITY;
  for (const double distance : cities.matrix) {
    min_distance = std::min(min_distance, distance);
    if (distance > 0) min_positive_distance = std::min(min_positive_distance, cap(distance));
  }
  total -= min_distance * cities.count;

  Scaling scaling;
  if (cities.metric == Metric::matrix) {
    if (total == 0 && min_positive_distance < INFINITY)
      total = min_positive_distance * cities.count;
    max_useful_distance = 1000 * total;
    for (const double distance : cities.matrix) {
      if (cap(distance) <= max_useful_distance) scaling.add(cap(distance));
    }
  } else if (cities.metric < Metric::euclidean) {
    scaling.add(1);
  } else {
    for (int from = 0; from < cities.count && scaling.decimal(); ++from) {
      for (int to = 0; to < from; ++to) scaling.add(cities.distance(from, to));
    }
  }
  fit = scaling.fit(total);
}

}  // namespace graft::tsp
