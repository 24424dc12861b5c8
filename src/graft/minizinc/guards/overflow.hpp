#pragma once

// Gecode cuts every variable to its limits of +-(2^31 - 2). A solution that it finds is a solution
// all the same, but "optimal", "unsatisfiable" and "no more solutions" are only true if the model
// has no other solution beyond the limits. This is the proof of that.

#include <optional>

#include "graft/minizinc/guards/interval_model.hpp"
#include "graft/minizinc/space.hpp"

namespace graft::flatzinc {

/// The variables of a model that may exceed Gecode's limits.
class OverflowAnalysis {
 public:
  /// Why a proof does not hold beyond the limits.
  struct ProofGap {
    /// An error message that names a variable and the limit.
    std::string message;
    /// Whether the search for a proof was stopped, rather than ending without one.
    bool stopped = false;
  };

  explicit OverflowAnalysis(const FlatModel& model) : model_(model), intervals_(model) {}

  /// Gives each variable that Gecode has clamped the bounds that the constraints imply, before
  /// those are posted. Returns null if all variables then fit, as in most models.
  static std::shared_ptr<const OverflowAnalysis> analyze(FlatSpace& space);

  /// Tries to prove that no solution is beyond the limits, or none with an objective better than
  /// `best`. Returns none if it succeeds.
  std::optional<ProofGap> find_proof_gap(std::optional<double> best,
                                         Gecode::Search::Stop& stop) const;

  /// Throws InputError if a short search shows that the optimum itself is beyond the limits. That
  /// spares the user a long search that could only end in the same error.
  void check_optimum_fits() const;

 private:
  class Relaxation;
  class Propagator;

  /// A variable that may exceed the limits.
  struct WideVariable {
    int box_index = 0;
    int variable = 0;
  };

  /// The first variable that may exceed the limits in `box`, or null.
  const WideVariable* find_wide_variable(const Box& box) const;
  ProofGap describe_gap(const Box& box, bool stopped) const;

  const FlatModel& model_;
  IntervalModel intervals_;
  std::vector<WideVariable> wide_variables_;
  int objective_ = -1;  ///< Its index in the box, if it is an integer.
};

}  // namespace graft::flatzinc
