#pragma once

#include "graft/minizinc/search.hpp"
#include "graft/minizinc/solver_options.hpp"
#include "graft/search/options.hpp"

namespace graft::flatzinc {

/// When the options ask for graft's search. Throws InputError if they contradict each other.
FreeSearch choose_free_search(const SolverOptions& options);

/// Runs graft's search, as `graft solve` does, on a space that was built for it.
/// It hands `printer` each solution. `limits` gives the time limit and the interrupt.
Result run_free_search(BuiltSpace built, const SolverOptions& options, SolveOptions limits,
                       SolutionPrinter& printer);

}  // namespace graft::flatzinc
