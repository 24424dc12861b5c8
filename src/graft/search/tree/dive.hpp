#pragma once

#include <functional>

#include "graft/search/branching.hpp"

namespace graft {

/// Takes the first alternative of each choice without cloning. The returned node is solved, failed,
/// or open because `try_count_node` returned false. `node` must have its branchers; `branching` is
/// posted on the models from Model::rescue().
SubproblemPtr dive(SubproblemPtr node, const Branching& branching,
                   const std::function<bool()>& try_count_node);

/// Commits an alternative of the node's next choice; status() must have returned SS_BRANCH.
void take_alternative(Subproblem& node, unsigned int alternative);

}  // namespace graft
