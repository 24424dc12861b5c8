#pragma once

#include "graft/search/solve.hpp"
#include "support/support.hpp"

namespace graft::test {

inline std::unique_ptr<Instance> read_test_instance(const Problem& problem, const std::string& name,
                                                    std::string_view text) {
  const TemporaryDirectory directory;
  return problem.read(directory.file(name, text), "");
}

inline Result solved(const Problem& problem, const std::string& name, std::string_view text,
                     const SolveOptions& options = {}) {
  return solve(*read_test_instance(problem, name, text), Branchers::named(problem, "learned"),
               options);
}

/// The objective of a file, which the default search must prove optimal.
inline double solve_to_optimality(const Problem& problem, const std::string& name,
                                  std::string_view text) {
  const Result result = solved(problem, name, text);
  CHECK(result.status == Status::optimal);
  return result.objective.value_or(-1);
}

}  // namespace graft::test
