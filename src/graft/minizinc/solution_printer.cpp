#include "graft/minizinc/solution_printer.hpp"

#include <condition_variable>
#include <iostream>

namespace graft::flatzinc {

void SolutionPrinter::start_watchdog(std::function<bool()> must_stop) {
  watchdog_ =
      std::jthread([this, must_stop = std::move(must_stop)](const std::stop_token& finished) {
        try {
          run_watchdog(must_stop, finished);
        } catch (const std::exception& error) {
          std::cerr << "error: " << error.what() << '\n';
          std::_Exit(EXIT_FAILURE);
        }
      });
}

void SolutionPrinter::hold(std::shared_ptr<const FlatSpace> solution) {
  const std::scoped_lock lock(mutex_);
  held_ = std::move(solution);
}

void SolutionPrinter::flush() {
  const std::scoped_lock lock(mutex_);
  if (held_) print_solution(format_complete_solution(*std::exchange(held_, nullptr)));
}

void SolutionPrinter::print_solution(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  out_ << text << "----------\n" << std::flush;
  has_printed_ = true;
}

void SolutionPrinter::finish(bool complete) {
  const std::scoped_lock lock(mutex_);
  flush();
  if (!has_printed_) {
    out_ << (complete ? "=====UNSATISFIABLE=====\n" : "=====UNKNOWN=====\n");
  } else if (complete) {
    out_ << "==========\n";
  }
  out_.flush();
  watchdog_.request_stop();
}

void SolutionPrinter::run_watchdog(const std::function<bool()>& must_stop,
                                   const std::stop_token& finished) {
  using namespace std::chrono_literals;
  std::unique_lock lock(mutex_);
  std::condition_variable_any timer;
  const auto finishes_within = [&](std::chrono::milliseconds timeout) {
    return timer.wait_for(lock, finished, timeout, [&] { return finished.stop_requested(); });
  };
  while (!must_stop()) {
    if (finishes_within(50ms)) return;
  }
  if (finishes_within(50ms)) return;
  flush();
  if (finishes_within(1s)) return;
  finish(false);
  std::_Exit(out_ ? EXIT_SUCCESS : EXIT_FAILURE);
}

}  // namespace graft::flatzinc
