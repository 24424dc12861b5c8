#pragma once

#include "graft/search/branching.hpp"
#include "graft/search/options.hpp"

namespace graft {

/// Searches one instance. Every solution is checked against the input, and the status is `optimal`
/// or `infeasible` only if a bound or an exhausted, unrestricted tree proves it.
Result solve(const SolvableInstance& instance, const Branchers& branchers,
             const SolveOptions& options);

}  // namespace graft
