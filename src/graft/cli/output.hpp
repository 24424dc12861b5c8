#pragma once

#include "graft/search/problem.hpp"

namespace graft::cli {

/// The output formats of `graft solve`. The result must outlive the formatter.
class ResultFormatter {
 public:
  ResultFormatter(const Instance& instance, const Result& result);

  std::string to_text() const;
  std::string to_json() const;
  /// The model's own output, or else the solution in its form's file format.
  std::string to_solution_file() const;
  /// The chosen vertices, each vertex's colour, a tour's cities in order, or each variable's value.
  std::string to_csv() const;
  /// The output variables of a FlatZinc model, with a row for each element of an array.
  std::string to_flatzinc_csv() const;

 private:
  Facts facts_;  ///< With the form and the names for this solution.
  const Result& result_;
  std::string printed_;  ///< From the model's own print function; empty if it has none.
};

}  // namespace graft::cli
