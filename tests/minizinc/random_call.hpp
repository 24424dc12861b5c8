#pragma once

#include <array>
#include <string>
#include <vector>

#include "graft/base/random.hpp"
#include "minizinc/natives.hpp"

namespace graft::test {

/// One constraint on random small domains. Its arguments may be constants, fixed or repeated
/// variables, Booleans as integers, empty arrays, or numbers near Gecode's limits.
class RandomCall {
 public:
  /// `suffix` is empty, "_reif" or "_imp". The variables get at most about `assignments` together.
  /// Only with `large` are there numbers near the limits.
  RandomCall(const Native& native, const std::string& suffix, int assignments, bool large,
             Random& random);

  std::string flatzinc() const;
  /// A model in which the native's name is a MiniZinc expression on the arguments a0, a1 and so on.
  /// Its arrays have random index sets, and it prints one array with all variables.
  std::string minizinc() const;
  /// By brute force, as the values of the variables in the order in which they are printed.
  /// With `satisfying` false, the assignments that are no solutions.
  std::vector<Values> list_assignments(bool satisfying = true) const;

 private:
  struct Parameter {
    char kind = 'i';
    bool constant = false;
    std::string length = {};  ///< As in the signature; empty for a scalar.
    bool limited = false;
    int low = -3;
    int high = 4;
    int size = 1;
    std::int64_t scale = 1;  ///< A drawn value is multiplied by this, and then gets the shift.
    std::int64_t shift = 0;
  };
  struct Variable {
    char kind = 'i';
    Values domain;  ///< Its first value is the planted one.
  };

  Parameter read_parameter(const std::string& word, int n, int m);
  std::int64_t draw(const Parameter& parameter);
  bool holds(const Arguments& arguments) const;
  void plant_solution();
  int choose_variable(const Parameter& parameter, std::int64_t planted, int assignments);
  std::string format_declarations(std::string_view annotation) const;
  std::string format_argument(int k) const;
  std::string random_search();

  const Native& native_;
  std::string suffix_;
  Random& random_;
  bool large_;
  // With large numbers, one of these two may replace independent draws, so that sums still match.
  std::int64_t scale_ = 1;
  std::int64_t shift_ = 0;
  bool booleans_;   ///< Whether integer variables are mostly bool2int of a Boolean.
  bool unbounded_;  ///< Whether integer variables get their domains only from a constraint.
  double repeats_;  ///< The chance that an operand is a variable that has already occurred.
  double constants_;
  std::vector<Parameter> parameters_;
  Arguments planted_;
  std::vector<std::vector<int>> operands_;  ///< For each value, its variable, or -1 for a constant.
  std::vector<Variable> variables_;
  std::int64_t assignments_ = 1;
  std::string level_;
  std::string search_;
  std::array<int, 2> first_indices_{};  ///< Of the arrays of length n, and of the others.
};

/// The solutions that fzn-graft printed for a RandomCall.
std::vector<Values> read_solutions(const std::string& output);

}  // namespace graft::test
