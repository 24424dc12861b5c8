#pragma once

// An evaluation as tables and sentences. All of them take their numbers from one Evaluator.

#include "graft/evaluation/evaluator.hpp"
#include "graft/report/grid.hpp"

namespace graft {

/// The measure's name in text for users.
const char* to_string(Measure measure);

/// Formats a number without trailing zeros, or "-".
std::string format_objective(const std::optional<double>& value);

/// A row for each brancher; docs/usage.md defines the columns.
Grid make_summary_table(const Evaluator& evaluator);

/// A row for each other brancher, paired with `reference`.
Grid make_paired_table(const Evaluator& evaluator, const std::string& reference, Measure measure);

/// The branchers from best to worst, and the measure that separates the first two.
struct BrancherRanking {
  explicit BrancherRanking(const Evaluator& evaluator);

  std::vector<std::string> branchers;
  Measure measure = Measure::gap;
};

/// Names the winner and its lead, and each measure by which another brancher is ahead.
std::string describe_winner(const Evaluator& evaluator);

}  // namespace graft
