#pragma once

#include "graft/search/problem.hpp"
#include "tsp/sites.hpp"

namespace graft::tsp {

/// Removes the tour's links at every site of a region, and reconnects the paths.
std::unique_ptr<Neighbourhoods> make_tour_neighbourhoods(std::shared_ptr<const Sites> sites,
                                                         const ModelOptions& options);

}  // namespace graft::tsp
