#pragma once

// The measures by which runs are judged; docs/usage.md defines them for users.

#include <cmath>
#include <optional>
#include <span>

#include "graft/search/options.hpp"

namespace graft {

/// Whether the run ended with a proof or, in a satisfaction problem, with a solution.
inline bool is_finished(const Result& result) {
  return result.status == Status::optimal || result.status == Status::infeasible;
}

/// The run's time, or `horizon` if a limit ended it.
inline double time_to_finish(const Result& result, double horizon) {
  return result.limited ? horizon : result.seconds;
}

/// |objective - best| / max(|objective|, |best|), at most 1, and 1 without a solution.
double primal_gap(std::optional<double> objective, std::optional<double> best);

/// The run's gap after `seconds`. Without a `best`, a proof of infeasibility closes it.
double primal_gap(const Result& result, std::optional<double> best, double seconds = INFINITY);

/// The mean of the run's gap from 0 to `horizon` seconds (Berthold, 2013, normalised).
double primal_integral(const Result& result, std::optional<double> best, double horizon);

/// The time that `baseline` takes to reach the worse of the two final objectives, over the time
/// that `result` takes. Times count as at least 0.05 s, and as `horizon` without a solution.
double speed_up(const Result& result, const Result& baseline, bool maximise, double horizon);

/// The mean of paired differences, with Student's confidence interval.
struct PairedStatistics {
  explicit PairedStatistics(std::span<const double> differences);

  int count = 0;
  int negative_count = 0;
  int positive_count = 0;
  double mean = 0;
  double standard_error = INFINITY;  ///< Infinite for fewer than two differences.
  double margin = INFINITY;          ///< Half the width of the 95% interval.
};

}  // namespace graft
