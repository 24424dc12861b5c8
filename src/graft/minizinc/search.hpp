#pragma once

#include <functional>

#include "graft/minizinc/builder.hpp"
#include "graft/minizinc/solution_printer.hpp"
#include "graft/minizinc/solver_options.hpp"

namespace graft::flatzinc {

struct SearchStatistics {
  Gecode::Search::Statistics engine;
  unsigned int propagator_count = 0;
  std::int64_t solution_count = 0;
};

/// The lengths of the runs between the restarts that `options` ask for, or null.
std::unique_ptr<Gecode::Search::Cutoff> make_restart_cutoff(
    const Gecode::FlatZinc::FlatZincOptions& options);

/// Throws InputError unless a complete search of `node_count` nodes, whose best objective was
/// `best`, also holds beyond Gecode's limits. Returns false if `must_stop` ended the check.
bool confirm_proof(const OverflowAnalysis& overflow, std::optional<double> best,
                   std::uint64_t node_count, const std::function<bool()>& must_stop);

/// Searches a space that has its branchers in Gecode's engines, until `must_stop` returns true.
/// Throws InputError if Gecode's limits invalidate a complete search. `printed` is the text of a
/// solution that has been printed already, and counts as the first.
SearchStatistics run_gecode_search(const BuiltSpace& built, const SolverOptions& options,
                                   const std::function<bool()>& must_stop, SolutionPrinter& printer,
                                   const std::optional<std::string>& printed = std::nullopt);

}  // namespace graft::flatzinc
