#pragma once

#include "cut/model.hpp"

namespace graft::cut {

/// Re-solves a connected region. All other vertices are contracted into one, on side 0.
std::unique_ptr<Neighbourhoods> make_cut_neighbourhoods(std::shared_ptr<const Graph> graph,
                                                        Reductions reductions,
                                                        std::optional<SideSize> side_size);

}  // namespace graft::cut
