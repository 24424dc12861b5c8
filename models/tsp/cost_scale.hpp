#pragma once

#include <gecode/int.hh>

#include "graft/search/scaling.hpp"
#include "tsp/cities.hpp"

namespace graft::tsp {

/// Scales distances to Gecode's integers. The factor depends on the length of a known tour and not
/// on the largest distances, which in a matrix often mark forbidden edges.
struct CostScale {
  /// `tour` is empty if none is known.
  CostScale(const Cities& cities, const std::vector<int>& tour);

  /// No model admits a tour with an edge whose cost has reached Gecode's limit.
  int cost(double distance) const {
    constexpr int infinite_cost = Gecode::Int::Limits::max;
    if (cap(distance) > max_useful_distance) return infinite_cost;
    return static_cast<int>(
        std::min<double>(std::round(cap(distance) * fit.factor), infinite_cost));
  }

  WeightCap cap;
  double max_useful_distance = INFINITY;
  Scaling::Fit fit;
};

}  // namespace graft::tsp
