#pragma once

#include "graft/search/branching.hpp"
#include "graft/search/context.hpp"

namespace graft {

/// Solves the components of Instance::decompose() in order of size, each by `search` in its own
/// context. Returns false if the instance is not decomposed.
bool solve_components(SearchContext& context, const Branching& proof_branching,
                      const std::function<void(SearchContext&)>& search);

}  // namespace graft
