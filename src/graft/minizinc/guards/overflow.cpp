#include "graft/minizinc/guards/overflow.hpp"

#include <algorithm>
#include <format>
#include <unordered_set>

#include "graft/base/error.hpp"
#include "graft/minizinc/annotation.hpp"
#include "graft/minizinc/guards/limits.hpp"
#include "graft/minizinc/guards/wide_search.hpp"
#include "graft/minizinc/model/descriptions.hpp"

namespace graft::flatzinc {
namespace {

namespace fz = Gecode::FlatZinc;

constexpr int limit = Gecode::Int::Limits::max;

/// The largest value that a wide variable gets. Gecode runs out of memory when it intersects
/// several domains that end at the limit itself, as all_equal and nvalue do.
constexpr int max_wide_value = limit - 1;

bool fits(Interval range, int highest = max_wide_value) {
  return range.min >= -limit && range.max <= highest;
}

bool has_any_variable(const FlatZincConstraint& constraint,
                      const std::unordered_set<int>& variables) {
  return std::ranges::any_of(constraint.list_operands(),
                             [&](const Operand& x) { return variables.contains(x.variable); });
}

/// Narrows the variable to as much of the range as Gecode can hold.
void narrow(Gecode::Space& space, const Gecode::IntVar& x, Interval range) {
  if (range.min > limit || range.max < -limit) {
    space.fail();
    return;
  }
  Gecode::dom(space, x, static_cast<int>(std::max<std::int64_t>(range.min, -limit)),
              static_cast<int>(std::min<std::int64_t>(range.max, limit)));
}

}  // namespace

/// The model without its wide variables, as a Gecode space. The constraints that have a wide
/// variable are not posted; a Propagator stands for them, and asks that one of them exceed the
/// limits.
class OverflowAnalysis::Relaxation {
 public:
  /// Only variables that do not fit in the box count as wide.
  Relaxation(const OverflowAnalysis& overflow, const Box& box, std::optional<double> best);

  /// The relaxation within the box, which must outlive it, or nothing if propagation refutes that.
  std::unique_ptr<FlatSpace> clone_within(const Box& box);

  /// Moves the wide variables' bounds as far as propagation refutes the values beyond them. That
  /// bounds a variable that each side of a disjunction bounds, without trying all combinations of
  /// sides.
  void shave(Box& box, Gecode::Search::Stop& stop);

  /// The box narrowed to the bounds of the variables that a clone keeps, and propagated.
  template <class Variables>
  Box narrow_box(Box box, const Variables& kept) const {
    for (int i = 0; i < length(box_indices); ++i)
      box.narrow(box_indices[i], kept[i].min(), kept[i].max());
    box.propagate(overflow.intervals_.rules);
    return box;
  }

  const OverflowAnalysis& overflow;
  std::vector<int> box_indices;  ///< In the box, of each variable in the space's `iv`.

 private:
  void post_branchers();
  bool shave(Box& box, int box_index, int sign);

  FlatSpace space_;
};

class OverflowAnalysis::Propagator
    : public Gecode::NaryPropagator<Gecode::Int::IntView, Gecode::Int::PC_INT_BND> {
 public:
  Propagator(Gecode::Space& home, Gecode::ViewArray<Gecode::Int::IntView>& kept,
             const Relaxation& relaxation, const Box& box)
      : NaryPropagator(home, kept), relaxation_(relaxation), box_(box) {}
  Propagator(Gecode::Space& home, Propagator& other)
      : NaryPropagator(home, other), relaxation_(other.relaxation_), box_(other.box_) {}

  Gecode::Actor* copy(Gecode::Space& home) override { return new (home) Propagator(home, *this); }
  std::size_t dispose(Gecode::Space& home) override {
    NaryPropagator::dispose(home);
    return sizeof(*this);
  }
  Gecode::PropCost cost(const Gecode::Space& /*home*/,
                        const Gecode::ModEventDelta& /*events*/) const override {
    return Gecode::PropCost::crazy(Gecode::PropCost::HI, x.size());
  }

  Gecode::ExecStatus propagate(Gecode::Space& home,
                               const Gecode::ModEventDelta& /*events*/) override {
    const Box box = relaxation_.narrow_box(box_, x);
    if (box.empty() || relaxation_.overflow.find_wide_variable(box) == nullptr)
      return Gecode::ES_FAILED;
    for (int i = 0; i < x.size(); ++i) {
      GECODE_ME_CHECK(x[i].gq(home, static_cast<int>(box[relaxation_.box_indices[i]].min)));
      GECODE_ME_CHECK(x[i].lq(home, static_cast<int>(box[relaxation_.box_indices[i]].max)));
    }
    // Slowly converging bounds must not keep the search from its limits, so this runs once for each
    // change that others make, and again only to check a full assignment.
    return x.assigned() ? Gecode::ES_NOFIX : Gecode::ES_FIX;
  }

 private:
  const Relaxation& relaxation_;
  const Box& box_;
};

OverflowAnalysis::Relaxation::Relaxation(const OverflowAnalysis& overflow, const Box& box,
                                         std::optional<double> best)
    : overflow(overflow), space_(overflow.model_) {
  std::unordered_set<int> withheld;
  for (const WideVariable& wide : overflow.wide_variables_) {
    if (!fits(box[wide.box_index])) withheld.insert(wide.variable);
  }
  // The constant makes Gecode schedule the propagator even if nothing else is kept.
  Gecode::IntVarArgs kept{Gecode::IntVar(space_, 1, 1)};
  box_indices.push_back(IntervalModel::one);
  for (const auto& [box_index, operand] : overflow.intervals_.variables) {
    const Gecode::IntVar x = space_.get_integer(operand);
    if (withheld.contains(operand.variable)) {
      // Any value keeps the branchers away from it.
      Gecode::rel(space_, x, Gecode::IRT_EQ, x.min());
    } else {
      kept << x;
      narrow(space_, x, box[box_index]);
      box_indices.push_back(box_index);
    }
  }
  space_.post_constraints(
      [&](const auto& constraint) { return !has_any_variable(constraint, withheld); });
  if (best && !space_.optVarIsInt()) {
    Gecode::rel(space_, space_.fv[space_.optVar()],
                space_.method() == FlatSpace::MAX ? Gecode::FRT_GR : Gecode::FRT_LE, *best);
  }
  if (!space_.failed()) post_branchers();
  space_.iv = Gecode::IntVarArray(space_, kept);
}

void OverflowAnalysis::Relaxation::post_branchers() {
  fz::FlatZincOptions options("");
  std::vector<Annotation> annotations = list_search_annotations(overflow.model_);
  std::erase_if(annotations, std::not_fn(is_variable_search));
  space_.post_annotations(annotations, options);
  // Variables that a withheld constraint defines need deciding too.
  Gecode::branch(space_, space_.bv, Gecode::BOOL_VAR_AFC_MAX(), Gecode::BOOL_VAL_MIN());
  Gecode::branch(space_, space_.iv, Gecode::INT_VAR_AFC_SIZE_MAX(), make_wide_split(false));
  Gecode::branch(space_, space_.sv, Gecode::SET_VAR_AFC_SIZE_MAX(), Gecode::SET_VAL_MIN_INC());
}

std::unique_ptr<FlatSpace> OverflowAnalysis::Relaxation::clone_within(const Box& box) {
  if (space_.status() == Gecode::SS_FAILED) return nullptr;
  std::unique_ptr<FlatSpace> space(static_cast<FlatSpace*>(space_.clone()));
  Gecode::ViewArray<Gecode::Int::IntView> kept(*space, Gecode::IntVarArgs(space->iv));
  (void)new (*space) Propagator(*space, kept, *this, box);
  return space->status() == Gecode::SS_FAILED ? nullptr : std::move(space);
}

/// Shaves the upper bound if `sign` is 1, and the lower bound if it is -1.
bool OverflowAnalysis::Relaxation::shave(Box& box, int box_index, int sign) {
  const auto may_exceed = [&](std::int64_t bound) {
    Box beyond = box;
    sign > 0 ? beyond.raise_min(box_index, bound + 1) : beyond.lower_max(box_index, -bound - 1);
    return clone_within(beyond) != nullptr;
  };
  std::int64_t bound = sign > 0 ? max_wide_value : limit;
  if ((sign > 0 ? box[box_index].max : -box[box_index].min) <= bound || may_exceed(bound))
    return false;
  // Sums of such variables need tighter bounds than the limit itself.
  for (std::int64_t step = limit / 2; step > 0; step /= 2) {
    if (!may_exceed(bound - step)) bound -= step;
  }
  sign > 0 ? box.lower_max(box_index, bound) : box.raise_min(box_index, -bound);
  box.propagate(overflow.intervals_.rules);
  return true;
}

void OverflowAnalysis::Relaxation::shave(Box& box, Gecode::Search::Stop& stop) {
  for (bool moved = true; std::exchange(moved, false);) {
    for (const WideVariable& wide : overflow.wide_variables_) {
      if (box.empty() || stop.stop({}, {})) return;
      for (const int sign : {1, -1}) moved |= shave(box, wide.box_index, sign);
    }
  }
}

std::shared_ptr<const OverflowAnalysis> OverflowAnalysis::analyze(FlatSpace& space) {
  const FlatModel& model = space.model();
  const auto overflow = std::make_shared<OverflowAnalysis>(model);
  IntervalModel& intervals = overflow->intervals_;
  std::unordered_set<int> clamped;
  for (int index = 0; index < space.iv.size(); ++index) {
    if (space.iv[index].min() > -limit && space.iv[index].max() < limit) continue;
    clamped.insert(index);
    intervals.add_operand({index});
  }
  if (clamped.empty()) return nullptr;

  for (const FlatZincConstraint* constraint : list_in_posting_order(model)) {
    if (has_any_variable(*constraint, clamped)) intervals.add_constraint(*constraint);
  }
  if (model.has_integer_objective()) overflow->objective_ = intervals.add_operand(model.objective);
  intervals.box.propagate(intervals.rules);
  if (intervals.box.empty()) {
    space.fail();
    return nullptr;
  }
  for (const auto& [box_index, x] : intervals.variables) {
    if (!clamped.contains(x.variable)) continue;
    narrow(space, space.iv[x.variable], intervals.box[box_index]);
    if (fits(intervals.box[box_index], limit)) continue;
    overflow->wide_variables_.push_back({box_index, x.variable});
    Gecode::rel(space, space.iv[x.variable], Gecode::IRT_LQ, max_wide_value);
  }
  return overflow->wide_variables_.empty() ? nullptr : overflow;
}

const OverflowAnalysis::WideVariable* OverflowAnalysis::find_wide_variable(const Box& box) const {
  const auto found = std::ranges::find_if(
      wide_variables_, [&](const WideVariable& wide) { return !fits(box[wide.box_index]); });
  return found == wide_variables_.end() ? nullptr : &*found;
}

OverflowAnalysis::ProofGap OverflowAnalysis::describe_gap(const Box& box, bool stopped) const {
  const WideVariable& wide = *find_wide_variable(box);
  const Interval range = intervals_.box[wide.box_index];
  const std::int64_t bound = box[wide.box_index].max > max_wide_value ? range.max : range.min;
  const std::string name = describe_variable(model_, wide.variable);
  return {
      std::format("{}: {} {} beyond {}. A search within the limit proves nothing, so {}",
                  model_.source, name,
                  std::abs(bound) == Interval::infinity
                      ? std::format("has no {} bound, and may go", bound > 0 ? "upper" : "lower")
                      : std::format("may reach {}, which is", bound),
                  describe_limit(Type::integer),
                  "give it tighter bounds or scale the model's numbers down"),
      stopped};
}

std::optional<OverflowAnalysis::ProofGap> OverflowAnalysis::find_proof_gap(
    std::optional<double> best, Gecode::Search::Stop& stop) const {
  Box box = intervals_.box;
  if (best && objective_ >= 0) {
    const std::int64_t value = std::llround(*best);
    model_.goal == Goal::maximize ? box.raise_min(objective_, value + 1)
                                  : box.lower_max(objective_, value - 1);
    box.propagate(intervals_.rules);
  }
  if (box.empty() || find_wide_variable(box) == nullptr) return std::nullopt;

  Relaxation relaxation(*this, box, best);
  if (!relaxation.clone_within(box)) return std::nullopt;
  relaxation.shave(box, stop);
  const std::unique_ptr<FlatSpace> root = relaxation.clone_within(box);
  if (!root) return std::nullopt;
  Gecode::Search::Options options;
  options.stop = &stop;
  Gecode::DFS<FlatSpace> engine(root.get(), options);
  while (const std::unique_ptr<FlatSpace> found{engine.next()}) {
    const Box solution_box = relaxation.narrow_box(box, found->iv);
    if (!solution_box.empty() && find_wide_variable(solution_box) != nullptr)
      return describe_gap(solution_box, false);
  }
  if (engine.stopped()) return describe_gap(box, true);
  return std::nullopt;
}

void OverflowAnalysis::check_optimum_fits() const {
  if (objective_ < 0) return;
  // Without any bound, the relaxation is too coarse to refuse a model by.
  const std::int64_t extreme = model_.goal == Goal::maximize ? intervals_.box[objective_].max
                                                             : -intervals_.box[objective_].min;
  if (extreme <= limit || extreme == Interval::infinity) return;
  Gecode::Search::FailStop stop(1000);
  const std::optional<ProofGap> found =
      find_proof_gap(model_.goal == Goal::maximize ? limit : -limit, stop);
  if (found && !found->stopped) throw InputError("{}", found->message);
}

}  // namespace graft::flatzinc
