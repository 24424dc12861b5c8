// Branch and prune on boxes. At each node, a linear program over the linear constraints may refute
// the box or propose a point. Otherwise one variable is split in three: a short decimal near the
// middle, the values below, and those above. A point is a solution only if the checker accepts it.

#include "graft/minizinc/floats/brancher.hpp"

#include <numeric>

#include "graft/minizinc/floats/evaluation.hpp"
#include "graft/minizinc/floats/precision.hpp"
#include "graft/minizinc/floats/simplex.hpp"

namespace graft::flatzinc {
namespace {

/// Adds the row of a linear constraint in `relation`, over the space's floats.
void add_row(LinearProgram& program, const FlatSpace& space, const FlatZincConstraint& constraint,
             Relation relation, const Assignment& assignment) {
  using enum Relation;
  const int sign = relation == ge || relation == gt ? -1 : 1;
  std::vector<long double>& row = program.rows.emplace_back(program.costs.size());
  constraint.for_each_term<long double>([&](long double coefficient, const Operand& x) {
    // The last column is fixed to 1.
    int column = length(row) - 1;
    if (x.is_variable() && x.type == Type::real) {
      column = space.model().get_local_index(x);
    } else {
      coefficient *= assignment.get_number<long double>(space.model(), x);
    }
    // The margin of a strict comparison is linear where a term's sign is known.
    const auto [min, max] = program.column_bounds[column];
    const int value_sign = !is_strict(relation) ? 0 : min >= 0 ? 1 : max <= 0 ? -1 : 0;
    row[column] += (sign * coefficient) + (strict_margin * value_sign * std::abs(coefficient));
  });
  program.row_bounds.push_back(
      {relation == eq ? 0 : -std::numeric_limits<long double>::infinity(), 0});
}

/// The linear constraints that `assignment` imposes, or none if their dense tableau is too large.
std::optional<LinearProgram> build_relaxation(const FlatSpace& space,
                                              const FloatEvaluator& evaluator,
                                              const Assignment& assignment) {
  constexpr std::size_t max_tableau_size = 4'000'000;
  if (evaluator.constraints().size() * space.fv.size() > max_tableau_size) return std::nullopt;
  LinearProgram program;
  for (const Gecode::FloatVar& x : space.fv) program.column_bounds.push_back({x.min(), x.max()});
  program.column_bounds.push_back({1, 1});
  program.costs.resize(program.column_bounds.size());
  if (space.model().has_float_objective())
    program.costs[space.optVar()] = space.method() == FlatSpace::MIN ? 1 : -1;
  for (const FlatZincConstraint* constraint : evaluator.constraints()) {
    if (!constraint->predicate->is_linear()) continue;
    const auto relation = get_imposed_relation(space.model(), *constraint, assignment);
    if (relation && relation != Relation::ne)
      add_row(program, space, *constraint, *relation, assignment);
  }
  return program;
}

/// A short decimal in the middle half of `x`, or of the part of a wide `x` that is nearest to zero.
double choose_split_value(const Gecode::FloatVar& x) {
  const double nearest = std::clamp(0.0, x.min(), x.max());
  const double radius = 10 * std::max(1.0, std::abs(nearest));
  const double min = std::max(x.min(), nearest - radius);
  const double max = std::min(x.max(), nearest + radius);
  return find_shortest_decimal(std::lerp(min, max, 0.25), std::lerp(min, max, 0.75));
}

class FloatBrancher : public Gecode::Brancher {
 public:
  FloatBrancher(FlatSpace& home, bool enumerates)
      : Brancher(home),
        evaluator_(std::make_shared<FloatEvaluator>(home.model())),
        enumerates_(enumerates) {
    home.notice(*this, Gecode::AP_DISPOSE);
  }
  FloatBrancher(Gecode::Space& home, FloatBrancher& other)
      : Brancher(home, other),
        evaluator_(other.evaluator_),
        enumerates_(other.enumerates_),
        has_backtracked_(other.has_backtracked_),
        must_split_(other.must_split_),
        is_done_(other.is_done_) {}

  Gecode::Actor* copy(Gecode::Space& home) override {
    return new (home) FloatBrancher(home, *this);
  }
  std::size_t dispose(Gecode::Space& home) override {
    home.ignore(*this, Gecode::AP_DISPOSE);
    std::destroy_at(&evaluator_);
    return sizeof(*this);
  }
  bool status(const Gecode::Space& /*home*/) const override { return !is_done_; }

  const Gecode::Choice* choice(Gecode::Space& home) override {
    const auto& space = static_cast<const FlatSpace&>(home);
    const bool optimizes = space.model().has_float_objective();
    Assignment point = *space.get_assignment();
    point.floats.resize(space.fv.size());
    const int widest = find_widest_decision(space, float_resolution);
    if (widest < 0) return decide_leaf(space, point);

    std::optional<LinearProgram> program = build_relaxation(space, *evaluator_, point);
    const auto status = program ? program->solve() : LinearProgram::Status::iteration_limit;
    if (status == LinearProgram::Status::infeasible) return new FloatChoice(*this, Action::fail, 1);
    // A vertex lies on bounds, so a satisfaction problem first tries values in the middle.
    if (status == LinearProgram::Status::optimal && !must_split_ &&
        (optimizes || (has_backtracked_ && !enumerates_))) {
      for (const int i : evaluator_->decisions()) {
        const auto value = static_cast<double>(program->solution[i]);
        const double error = get_resolution(space, i, value) / 2;
        point.floats[i] = find_shortest_decimal(value - error, value + error);
      }
      // Without the absolute tolerance, which would accept any point of a model with tiny numbers.
      if (find_violation(space, point, {FloatTolerance().relative / 10, 0}) == nullptr &&
          is_improvement(space, point.floats))
        return new FloatChoice(*this, Action::accept, optimizes ? 2 : 1, std::move(point.floats));
    }
    const double value = choose_split_value(space.fv[widest]);
    const double radius = get_resolution(space, widest, value) / 4;
    return new FloatChoice(*this, Action::split, 3, {value - radius, value + radius}, widest);
  }
  const Gecode::Choice* choice(const Gecode::Space& /*home*/,
                               Gecode::Archive& /*archive*/) override {
    throw std::logic_error("the choices of the float brancher cannot be archived");
  }

  Gecode::ExecStatus commit(Gecode::Space& home, const Gecode::Choice& base,
                            unsigned int alternative) override {
    auto& space = static_cast<FlatSpace&>(home);
    const auto& choice = static_cast<const FloatChoice&>(base);
    if (choice.action == Action::fail) return Gecode::ES_FAILED;
    // The second alternative searches the box again under the new bound. Its next vertex might
    // improve the objective by only the gap, and so on without end.
    must_split_ = choice.action == Action::accept && alternative > 0;
    if (choice.action == Action::accept) {
      if (must_split_) return Gecode::ES_OK;
      is_done_ = true;
      space.set_float_values(choice.values);
      return is_improvement(space, choice.values) ? Gecode::ES_OK : Gecode::ES_FAILED;
    }
    has_backtracked_ |= alternative > 0;
    const double low = choice.values[0];
    const double high = choice.values[1];
    // After the middle comes the side that is nearer to zero.
    const Gecode::FloatVal range = alternative == 0 ? Gecode::FloatVal(low, high)
                                   : (alternative == 1) == (low > 0)
                                       ? Gecode::FloatVal(-max_float, low)
                                       : Gecode::FloatVal(high, max_float);
    GECODE_ME_CHECK(Gecode::Float::FloatView(space.fv[choice.variable]).eq(home, range));
    return Gecode::ES_OK;
  }

 private:
  enum class Action : std::uint8_t { fail, accept, split };

  struct FloatChoice : Gecode::Choice {
    FloatChoice(const Brancher& brancher, Action action, int alternative_count,
                std::vector<double> values = {}, int variable = 0)
        : Choice(brancher, alternative_count),
          action(action),
          values(std::move(values)),
          variable(variable) {}

    Action action;
    std::vector<double> values;  ///< The accepted point, or the bounds of a split's middle part.
    int variable;
  };

  static double get_resolution(const FlatSpace& space, int index, double value) {
    const FlatModel& model = space.model();
    return float_resolution *
           get_float_scale(model.variables[model.get_first_variable(Type::real) + index], value);
  }

  static bool is_improvement(const FlatSpace& space, const std::vector<double>& point) {
    return space.optVarIsInt() || space.is_improvement(point[space.optVar()]);
  }

  /// The unassigned decision with the largest relative width above `min_width`, or -1.
  int find_widest_decision(const FlatSpace& space, double min_width) const {
    int widest = -1;
    for (const int i : evaluator_->decisions()) {
      const Gecode::FloatVar& x = space.fv[i];
      if (x.assigned()) continue;
      const double width = (x.max() - x.min()) * float_resolution /
                           get_resolution(space, i, std::max(-x.min(), x.max()));
      if (width <= min_width) continue;
      widest = i;
      min_width = width;
    }
    return widest;
  }

  /// Completes `point` from its decisions, and returns a constraint that it violates, or null.
  const FlatZincConstraint* find_violation(const FlatSpace& space, Assignment& point,
                                           FloatTolerance tolerance) const {
    evaluator_->evaluate(point);
    for (const FlatZincConstraint* constraint : evaluator_->constraints()) {
      if (!is_satisfied(space.model(), *constraint, point, tolerance)) return constraint;
    }
    return nullptr;
  }

  /// The choice for a box that is no wider than the resolution.
  const FloatChoice* decide_leaf(const FlatSpace& space, Assignment& point) const {
    for (const int i : evaluator_->decisions())
      point.floats[i] = find_shortest_decimal(space.fv[i].min(), space.fv[i].max());
    const FlatZincConstraint* violated = find_violation(space, point, {});
    if (violated == nullptr)
      return new FloatChoice(*this, Action::accept, 1, std::move(point.floats));
    // A strict comparison has no solution with a margin here, but an ill-conditioned equation may.
    const bool is_strict_comparison =
        violated->predicate->is_linear() &&
        is_strict(*get_imposed_relation(space.model(), *violated, point));
    const int widest = is_strict_comparison ? -1 : find_widest_decision(space, 0);
    if (widest < 0) return new FloatChoice(*this, Action::fail, 1);
    const double middle = std::midpoint(space.fv[widest].min(), space.fv[widest].max());
    return new FloatChoice(*this, Action::split, 3, {middle, middle}, widest);
  }

  std::shared_ptr<const FloatEvaluator> evaluator_;
  bool enumerates_;
  bool has_backtracked_ = false;
  bool must_split_ = false;
  bool is_done_ = false;
};

}  // namespace

void post_float_brancher(FlatSpace& space, bool enumerates) {
  if (!space.failed()) (void)new (space) FloatBrancher(space, enumerates);
}

}  // namespace graft::flatzinc
