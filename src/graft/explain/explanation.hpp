#pragma once

#include "graft/evaluation/experiment.hpp"
#include "graft/explain/formula.hpp"
#include "graft/search/options.hpp"
#include "graft/search/problem.hpp"

namespace graft {

struct ExplainOptions {
  NamedInstances fitted;
  /// If empty, half the vertices of each fitted graph are held out from the probes, and the formula
  /// is measured where it was fitted.
  NamedInstances held_out;
  int terms = 5;
  SolveOptions solve;  ///< The limits of each run.
  bool page = false;
};

struct Explanation {
  std::string text;
  std::string html;  ///< If a page was asked for.
  Formula formula;
};

/// What the policy's embeddings know, and a short formula that imitates its choices. Copies
/// of an instance count once, so none is both fitted on and held out.
Explanation explain(const Problem& problem, const Policy& policy, const ExplainOptions& options);

}  // namespace graft
