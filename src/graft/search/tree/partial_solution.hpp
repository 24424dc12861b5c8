#pragma once

#include "graft/search/context.hpp"

namespace graft {

/// Posts as many of `moves` on `node` as are consistent; bisection finds the others in few
/// propagations. The moves are on the variables that `get_domains` returns. With `refutes`, it
/// posts the opposite of an inconsistent move, and returns false at once if that fails too. `node`
/// stays stable.
bool post_consistent_moves(SearchContext& context, SubproblemPtr& node, std::span<const Move> moves,
                           Domains (Subproblem::*get_domains)() const, bool refutes);

/// Searches briefly below `node` with the model's own branchers, and submits the first solution.
void complete_partial_solution(SearchContext& context, SubproblemPtr node,
                               double deadline = INFINITY);

}  // namespace graft
