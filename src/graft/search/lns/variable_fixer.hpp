#pragma once

#include "graft/search/task_analysis.hpp"

namespace graft {

/// What a neighbourhood preserves of the variables that it does not free. An array that the mode
/// does not suit keeps its values.
enum class FixingMode : std::uint8_t {
  values,
  ones,         ///< In a sparse binary array, only the ones.
  order,        ///< In a permutation or a wide array, the order of the values.
  precedences,  ///< The order of conflicting tasks.
  sequence,     ///< In a permutation, the order in which the values occur.
};

/// The arrays to fix, and how. All other decision variables are free.
struct FixingScheme {
  std::vector<int> arrays;
  FixingMode mode = FixingMode::values;
  std::string name = {};  ///< Its key in Priors.
};

/// The smallest value, if `solution` gives the array a permutation of consecutive values.
std::optional<int> find_permutation_base(const VariableArray& array, const Solution& solution);

/// The arrays that determine the solution's cost. The others are derived, as arrival times are from
/// a route, and fixing them would prevent any change. `completes` tells whether a short search
/// assigns the variables that a node leaves open.
std::vector<int> find_primary_arrays(const ModelAnalysis& analysis, const Solution& solution,
                                     int cost, const std::function<bool(SubproblemPtr)>& completes);

/// Lists and posts FixingSchemes.
class VariableFixer {
 public:
  /// Classifies the arrays by the solution `first`.
  VariableFixer(const ModelAnalysis& analysis, const TaskAnalysis& tasks, const Solution& first);

  std::vector<FixingScheme> list_schemes(const std::vector<int>& primary) const;
  /// Sets `fixed` to the variables that the scheme fixes if none is freed.
  void list_variables(const FixingScheme& scheme, const Solution& solution,
                      std::vector<int>& fixed) const;
  void post(Subproblem& node, const FixingScheme& scheme, const Solution& solution,
            const Region& freed) const;

 private:
  bool is_applicable(FixingMode mode, int array) const;
  void fix_earlier_tasks(Subproblem& node, const std::vector<int>& fixed, const Solution& solution,
                         const Region& freed) const;
  FixingMode get_mode(const FixingScheme& scheme, int array) const {
    return is_applicable(scheme.mode, array) ? scheme.mode : FixingMode::values;
  }

  const ModelAnalysis& analysis_;
  const TaskAnalysis& tasks_;
  std::vector<bool> permutation_;  ///< For each array.
  std::vector<bool> sparse_;
};

}  // namespace graft
