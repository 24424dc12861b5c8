#pragma once

#include <span>

#include "graft/base/buffer.hpp"
#include "graft/model/domains.hpp"
#include "graft/model/model_graph.hpp"

namespace graft {

/// The open variables of a model, and the constraints that have two or more of them and are not
/// entailed. Reusable, to avoid allocations.
///
/// Linear constraints are restated over positions: 0 for a variable's smallest value and 1 for its
/// largest.
struct OpenModel {
  struct Variable {
    int id;        ///< In the ModelGraph.
    int decision;  ///< Its index among the decision variables, or -1.
    int low;
    int high;
    int size;
    float cost;  ///< Of going from low to high.
    int degree;

    float range() const { return static_cast<float>(std::int64_t{high} - low); }
    float position(int value) const {
      return static_cast<float>(std::int64_t{value} - low) / range();
    }
  };
  struct Term {
    int variable;
    float weight;  ///< Their magnitudes average 1 in each constraint.
    int shift;
  };
  struct Constraint {
    Kind kind;
    bool defines_objective;
    int first;
    int size;
    float rhs;    ///< If linear: the limit on the sum of weight * position.
    float slack;  ///< If linear: `rhs` minus the minimum of that sum.

    bool is_linear() const { return kind == Kind::at_most || kind == Kind::equal; }
    bool has_dual_value() const { return is_linear() && !defines_objective; }
  };

  Buffer<Variable> variables;
  Buffer<Constraint> constraints;
  Buffer<int> open_index;  ///< For each ModelGraph variable, its index in `variables`, or -1.

  std::span<const Term> terms(const Constraint& constraint) const {
    return {terms_.data() + constraint.first, terms_.data() + constraint.first + constraint.size};
  }

  int term_count() const { return length(terms_); }

  /// `x` has the domains of the graph's variables.
  void fill(const ModelGraph& graph, const Domains& x);

 private:
  void add(const ModelGraph::Constraint& constraint);

  Buffer<Term> terms_;
  Buffer<int> lower_bounds_;  ///< For each variable of the ModelGraph.
  Buffer<char> open_counts_;
};

}  // namespace graft
