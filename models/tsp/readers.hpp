#pragma once

// The readers behind read_cities().

#include <optional>

#include "graft/base/tables/titles.hpp"
#include "graft/base/text.hpp"
#include "tsp/cities.hpp"

namespace graft::tsp {

Cities read_tsplib(Lines lines);

/// Whether the titles name a pair of coordinates.
bool has_point_titles(Titles titles);
Cities read_points(const Lines& lines, const ReadOptions& options);

/// Returns nullopt if the table is not square or, unless `is_explicit`, is more likely points.
std::optional<Cities> read_distance_matrix(const Lines& lines, bool is_explicit);

}  // namespace graft::tsp
