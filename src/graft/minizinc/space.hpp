#pragma once

#include <functional>
#include <gecode/flatzinc.hh>

#include "graft/minizinc/model/checker.hpp"
#include "graft/minizinc/value_trail.hpp"

namespace graft::flatzinc {

/// A FlatModel in Gecode. It is built in three steps: constraints, branchers, finish_posting().
class FlatSpace : public Gecode::FlatZinc::FlatZincSpace {
 public:
  using Annotations = std::span<const Annotation>;

  /// Creates the variables, with their domains clamped to Gecode's limits. `model` must outlive the
  /// space and its clones.
  explicit FlatSpace(const FlatModel& model, Gecode::Rnd random = Gecode::Rnd(1));

  const FlatModel& model() const { return *model_; }

  // The variable of an operand, or a new one for a constant. Valid until finish_posting().
  Gecode::IntVar get_integer(const Operand& x);  ///< Channels a Boolean.
  Gecode::BoolVar get_boolean(const Operand& x);
  Gecode::SetVar get_set(const Operand& x);
  Gecode::FloatVar get_float(const Operand& x);
  Gecode::IntVarArgs get_integers(const Argument& x);
  Gecode::BoolVarArgs get_booleans(const Argument& x);
  /// The current bounds of an integer or Boolean.
  Interval get_bounds(const Operand& x) const;

  /// Posts the constraints that `filter` accepts, or all. Throws InputError if one needs numbers
  /// beyond Gecode's limits.
  void post_constraints(const std::function<bool(const FlatZincConstraint&)>& filter = {});

  /// Posts the branchers of `annotations`, and records their restarts in `options`. With
  /// `add_defaults`, Gecode's default branchers for the output variables and the objective follow.
  void post_annotations(Annotations annotations, Gecode::FlatZinc::FlatZincOptions& options,
                        bool add_defaults = false);
  /// Moves the integers and Booleans from `iv` and `bv` to the trail, which is cheaper to clone.
  void finish_posting();
  /// Posts branchers for the unassigned variables that `filter` accepts, except floats.
  void post_branchers_on(const std::function<bool(const Variable&)>& filter);

  /// The value of each variable, or none if one is unassigned. `floats` is empty until
  /// set_float_values().
  std::optional<Assignment> get_assignment() const;
  /// The float variables stay intervals; these are the points that the solution takes in them.
  void set_float_values(std::vector<double> values) { float_values_ = std::move(values); }
  double get_objective_value() const;
  /// Whether a float objective of `value` is better than the solutions given to constrain().
  bool is_improvement(double value) const;

  Gecode::Space* copy() override;
  void constrain(const Gecode::Space& best) override;
  bool master(const Gecode::MetaInfo& info) override;
  bool slave(const Gecode::MetaInfo& info) override;

  /// The relative amount by which constrain() asks a float objective to improve, at least.
  double relative_gap = FloatTolerance().relative;

 private:
  FlatSpace(FlatSpace& other);
  void call_create_branchers(Annotations annotations, Gecode::FlatZinc::FlatZincOptions& options,
                             bool add_defaults);

  const FlatModel* model_;
  ValueTrail trail_;
  std::vector<double> float_values_;
  std::optional<double> best_float_objective_;
};

/// A copy distance that bounds the clones on a path. With a constant one, a dive would take memory
/// quadratic in the size of the model.
inline int get_copy_distance(const FlatModel& model) {
  constexpr int max_clone_count = 32;
  return std::max<int>(Gecode::Search::Config::c_d, length(model.variables) / max_clone_count);
}

/// The output of a space whose branchers are done, after the checker has accepted it. Variables
/// that they leave unassigned get values from a depth-first search. Returns none if that search
/// fails, or if `stop` ends it.
std::optional<std::string> format_solution(const FlatSpace& solved,
                                           Gecode::Search::Stop* stop = nullptr);

/// The same for a space in which only defined variables are unassigned. Throws std::logic_error if
/// they have no consistent values.
std::string format_complete_solution(const FlatSpace& solved);

/// Runs `action`, and converts the exceptions of Gecode's FlatZinc library to InputError.
void run_with_flatzinc_errors(const std::string& source, const std::function<void()>& action);

}  // namespace graft::flatzinc
