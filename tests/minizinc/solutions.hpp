#pragma once

#include <fstream>
#include <set>
#include <sstream>

#include "graft/minizinc/solver.hpp"
#include "support/shell.hpp"

namespace graft::test {

/// By how much GRAFT_DIFFERENTIAL multiplies the number of random cases.
inline int get_differential_factor() {
  const char* factor = std::getenv("GRAFT_DIFFERENTIAL");
  return factor == nullptr ? 1 : std::stoi(factor);
}

/// Runs fzn-graft within this process, which is quick enough for thousands of small models.
inline ProcessResult solve_flatzinc(const std::string& flatzinc, std::vector<std::string> words) {
  static const TemporaryDirectory directory;
  words.insert(words.begin(), {"fzn-graft", "-interrupt", "false"});
  words.push_back(directory / "m.fzn");
  std::filesystem::remove(words.back());  // Overwriting would wait for the disk.
  std::ofstream(words.back()) << flatzinc;
  std::vector<char*> argv;
  argv.reserve(words.size());
  for (std::string& word : words) argv.push_back(word.data());
  std::ostringstream out;
  try {
    flatzinc::run_solver(static_cast<int>(argv.size()), argv.data(), out, nullptr);
  } catch (const InputError& error) {
    return {2, out.str(), error.what()};
  }
  return {0, out.str(), ""};
}

/// The solutions that MiniZinc printed, and what it printed after the last.
inline std::multiset<std::string> split_solutions(const ProcessResult& run) {
  constexpr std::string_view separator = "----------\n";
  std::multiset<std::string> found;
  std::string_view rest = run.out;
  for (std::size_t end = 0; (end = rest.find(separator)) != std::string_view::npos;) {
    found.emplace(rest.substr(0, end));
    rest.remove_prefix(end + separator.size());
  }
  found.emplace(rest);
  return found;
}

/// The last value printed after the label.
inline double read_last_value(const ProcessResult& run, const std::string& label) {
  const std::size_t at = run.out.rfind(label);
  REQUIRE_MESSAGE(at != std::string::npos, "no ", label, " in ", run.out, run.err);
  return std::stod(run.out.substr(at + label.size()));
}

}  // namespace graft::test
