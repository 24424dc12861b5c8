#pragma once

// The process's exit status, signals and standard streams.

#include <cstdio>
#include <format>
#include <functional>
#include <stop_token>
#include <string_view>

namespace graft::cli {

/// Runs a program's body, and turns its exceptions into a message and an exit status.
int run_guarded(const std::function<int()>& body);

/// Makes SIGINT and SIGTERM request a stop. Another signal a second later ends the process.
std::stop_token catch_interrupts();

/// Runs every action, and then rethrows the first exception: one failed output must not lose
/// others.
void run_all(std::initializer_list<std::function<void()>> actions);

/// Writes to standard output; throws if that fails.
void print_output(std::string_view text);

/// Writes a line to standard error. Unlike std::println, it ignores a failure.
template <class... Args>
void print_note(std::format_string<Args...> format, Args&&... args) {
  std::fputs((std::format(format, std::forward<Args>(args)...) + '\n').c_str(), stderr);
}

/// A line on standard error that each call of show() overwrites. It appears only on a terminal.
struct StatusLine {
  ~StatusLine() { show(""); }
  static void show(std::string_view text);
};

}  // namespace graft::cli
