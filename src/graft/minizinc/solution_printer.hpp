#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "graft/minizinc/space.hpp"

namespace graft::flatzinc {

/// Prints solutions and the final status in FlatZinc's output format.
class SolutionPrinter {
 public:
  explicit SolutionPrinter(std::ostream& out) : out_(out) {}

  /// Gecode polls its limits only between nodes, and parsing or one propagation can take long. So
  /// this starts a watchdog that polls `must_stop` too. If the search does not finish soon after
  /// that returns true, the watchdog prints the best solution, and a second later ends the process.
  void start_watchdog(std::function<bool()> must_stop);

  /// Takes a solution, which is checked and printed at the end unless a later one replaces it.
  void hold(std::shared_ptr<const FlatSpace> solution);
  /// Prints the solution that is held, if any.
  void flush();
  /// Prints the result of format_solution().
  void print_solution(std::string_view text);
  /// Flushes, and prints whether the search was complete or found nothing.
  void finish(bool complete);

 private:
  void run_watchdog(const std::function<bool()>& must_stop, const std::stop_token& finished);

  std::ostream& out_;
  std::recursive_mutex mutex_;
  std::shared_ptr<const FlatSpace> held_;
  bool has_printed_ = false;
  std::jthread watchdog_;
};

}  // namespace graft::flatzinc
