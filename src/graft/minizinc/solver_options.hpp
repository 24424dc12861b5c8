#pragma once

#include <algorithm>
#include <cstdint>
#include <gecode/flatzinc.hh>

namespace graft::flatzinc {

/// Gecode's options for FlatZinc, and graft's own.
struct SolverOptions : Gecode::FlatZinc::FlatZincOptions {
  SolverOptions() : FlatZincOptions("fzn-graft") {
    for (auto* option : {&policy, &brancher, &search, &target}) add(*option);
  }

  /// Like parse(), which reads any text as a 32-bit number. Throws InputError for a bad value.
  void parse_and_validate(int& argc, char** argv);

  /// Sets the copy distance, unless the user has given one.
  void suggest_copy_distance(int distance) {
    if (c_d() == Gecode::Search::Config::c_d) _c_d.value(std::max<int>(c_d(), distance));
  }
  /// Whether an optimisation prints every improving solution. `-n` counts only for satisfaction.
  bool prints_improvements() const { return allSolutions() || solutions() == 0; }
  /// Whether a satisfaction problem is to give more than one solution.
  bool enumerates() const { return solutions() == 0 || solutions() > 1; }

  // Zero is no limit.
  double time_limit = 0;  ///< In seconds.
  std::int64_t node_limit = 0;
  std::int64_t failure_limit = 0;

  Gecode::Driver::StringValueOption policy{"policy", "a policy file"};
  Gecode::Driver::StringValueOption brancher{
      "brancher", "learned, rule, own, untrained or one of Gecode's selections, such as afc"};
  Gecode::Driver::StringValueOption search{"search",
                                           "auto, as-written, dive, bab, lds, lns or restarts"};
  Gecode::Driver::StringValueOption target{"target", "stop at the first objective this good"};
};

}  // namespace graft::flatzinc
