#pragma once

// Calls of the program `minizinc`, which must be on the PATH.

#include <string>
#include <vector>

#include "graft/search/options.hpp"

namespace graft::flatzinc {

struct ModelInput {
  std::string model;
  std::string data;                      ///< A file, or empty.
  std::vector<std::string> definitions;  ///< As for MiniZinc's option -D.

  std::string name() const { return data.empty() ? model : model + " with " + data; }
};

/// The FlatZinc, made with graft's library. Throws InputError with MiniZinc's message.
std::string flatten(const ModelInput& input);

/// Runs an installed solver with free search, and with the time limit, seed and threads of
/// `options`. Its times leave out flattening. The result has no solution, only objectives.
Result run_other_solver(const std::string& solver, const ModelInput& input,
                        const SolveOptions& options);

}  // namespace graft::flatzinc
