#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>

#include "graft/search/problem.hpp"

namespace graft::test {

/// Calls visit() with every assignment of `values` values. With `interchangeable` ones, each new
/// value is the lowest unused.
inline void for_each_assignment(Solution& partial, int size, int values, bool interchangeable,
                                const std::function<void(const Solution&)>& visit) {
  if (length(partial) == size) {
    visit(partial);
    return;
  }
  const int used = partial.empty() ? 0 : std::ranges::max(partial) + 1;
  for (int value = 0; value < (interchangeable ? used + 1 : values); ++value) {
    partial.push_back(value);
    for_each_assignment(partial, size, values, interchangeable, visit);
    partial.pop_back();
  }
}

/// The optimum by the instance's checker alone; none if it accepts nothing.
inline std::optional<double> solve_by_brute_force(const Instance& instance) {
  const Facts& facts = instance.facts;
  std::optional<double> best;
  const auto visit = [&](const Solution& solution) {
    const std::optional<double> objective = instance.check(solution);
    if (objective && (!best || facts.better(*objective, *best))) best = objective;
  };
  Solution solution;
  if (facts.form != Form::tour) {
    for_each_assignment(solution, facts.vertices, 2, facts.form == Form::colouring, visit);
    return best;
  }
  solution.resize(facts.vertices);
  std::iota(solution.begin(), solution.end(), 0);
  do {
    visit(solution);
  } while (!solution.empty() && std::next_permutation(solution.begin() + 1, solution.end()));
  return best;
}

}  // namespace graft::test
