#pragma once

#include <memory>
#include <vector>

#include "tsp/cities.hpp"

namespace graft::tsp {

/// The distinct locations of the cities. Coincident cities can be visited in any order at no cost,
/// so merging them removes a symmetry from the search.
class Locations {
 public:
  /// Unless `merged`, each city is its own location. A city with a fixed edge always is.
  Locations(std::shared_ptr<const Cities> cities, bool merged);

  /// An instance with one city for each location.
  const Cities& get_distinct() const { return *distinct_; }
  int get_first_city(int location) const { return first_city_[location]; }

  /// Whether an optimal tour of the locations is optimal for the cities. This can fail where the
  /// triangle inequality does, as it may with rounded distances.
  bool preserves_optimum() const;

  /// The tour that visits the cities of each location consecutively.
  std::vector<int> to_city_tour(const std::vector<int>& locations) const;
  /// The locations in the order of their first cities.
  std::vector<int> to_location_tour(const std::vector<int>& cities) const;

 private:
  std::shared_ptr<const Cities> distinct_;
  std::vector<int> city_to_location_;
  std::vector<int> first_city_;  ///< For each location.
  std::vector<int> next_city_;   ///< For each city, the next at its location, or -1.
};

}  // namespace graft::tsp
