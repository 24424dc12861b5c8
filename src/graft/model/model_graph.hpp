#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace graft {

enum class Kind : std::uint8_t {
  at_most,  ///< The sum of the terms is at most the limit. Clauses are written like this.
  equal,    ///< It equals the limit.
  differ,   ///< The variables, each plus its shift, all differ.
  reified,
  function,  ///< Arithmetic and elements.
  global,
  order,     ///< Two variables push each other's bounds, as in a precedence.
  resource,  ///< Scheduling and packing constraints.
};

/// The variables and constraints of a model. It only guides the search, so it may be incomplete or
/// approximate. Its variables are those of Subproblem::observed(), in that order.
struct ModelGraph {
  struct Term {
    int variable = 0;
    float coefficient = 1;
    int shift = 0;
  };
  struct Constraint {
    Kind kind = Kind::global;
    bool defines_objective = false;
    double limit = 0;
    std::vector<Term> terms;
    std::string_view name = {};  ///< If a front end knows it; it must have static storage.
    bool is_selection = false;   ///< Whether a Selection says the same.
  };
  /// `result` is table[x - first] for the variable x that owns this, and `outside` elsewhere.
  struct Lookup {
    int result = 0;
    std::int64_t first = 0;
    std::vector<int> table;
    float outside = 0;
  };
  /// An element constraint on variables: the owner x selects variables[x - first], or -1 for a
  /// constant.
  struct Selection {
    std::int64_t first = 0;
    std::vector<int> variables;
  };
  struct Variable {
    /// The objective's partial derivative, scaled so that a variable's range costs 1 on average.
    float gradient = 0;
    std::vector<int> constraints;
    std::vector<Lookup> lookups;
    std::vector<Selection> selections;
  };

  std::vector<Variable> variables;
  std::vector<Constraint> constraints;
  std::vector<int> decisions;  ///< For each decision variable, its variable here, or -1.

  /// Adds the constraint, unless it has fewer than two terms.
  void add(Constraint constraint);
  /// Scales each Variable::gradient, given each variable's maximum minus minimum.
  void normalise_gradients(const std::vector<double>& ranges);
};

}  // namespace graft
