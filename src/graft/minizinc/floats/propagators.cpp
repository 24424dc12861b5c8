#include "graft/minizinc/floats/propagators.hpp"

#include <boost/container/static_vector.hpp>
#include <map>
#include <numbers>

#include "graft/minizinc/floats/precision.hpp"

namespace graft::flatzinc {
namespace {

using Gecode::ExecStatus;
using Gecode::Float::FloatView;
constexpr double float_infinity = std::numeric_limits<double>::infinity();

/// A propagator on float bounds. A cycle such as x < y < x would move them by the margin 10^11
/// times, so between two clones it makes only a few reductions of under 1%.
class DampedPropagator : public Gecode::NaryPropagator<FloatView, Gecode::Float::PC_FLOAT_BND> {
 protected:
  DampedPropagator(Gecode::Space& home, Gecode::ViewArray<FloatView>& views)
      : NaryPropagator(home, views) {
    FloatView::schedule(home, *this, Gecode::Float::ME_FLOAT_BND);
  }
  DampedPropagator(Gecode::Space& home, DampedPropagator& other) : NaryPropagator(home, other) {
    other.small_reduction_count_ = 0;
  }

  Gecode::ModEvent narrow(Gecode::Space& home, FloatView view, long double min, long double max) {
    constexpr int max_small_reduction_count = 16;
    constexpr double small_reduction_factor = 0.99;
    const auto low = static_cast<double>(std::max<long double>(min, view.min()));
    const auto high = static_cast<double>(std::min<long double>(max, view.max()));
    if (low > high) return Gecode::Float::ME_FLOAT_FAILED;
    if (low == view.min() && high == view.max()) return Gecode::Float::ME_FLOAT_NONE;
    if (high - low > small_reduction_factor * (view.max() - view.min())) {
      if (small_reduction_count_ == max_small_reduction_count) return Gecode::Float::ME_FLOAT_NONE;
      ++small_reduction_count_;
    }
    return view.eq(home, Gecode::FloatVal(low, high));
  }

 private:
  int small_reduction_count_ = 0;
};

/// control <-> (sum of coefficients[i] * x[i] in `relation` to zero).
class FloatLinear : public DampedPropagator {
 public:
  FloatLinear(Gecode::Space& home, Gecode::ViewArray<FloatView>& views,
              std::span<const double> coefficients, const Gecode::BoolVar& control,
              const Predicate& predicate)
      : DampedPropagator(home, views),
        coefficients_(copy_coefficients(home, coefficients.data())),
        control_(control),
        predicate_(predicate) {
    control_.subscribe(home, *this, Gecode::Int::PC_BOOL_VAL);
  }
  FloatLinear(Gecode::Space& home, FloatLinear& other)
      : DampedPropagator(home, other),
        coefficients_(copy_coefficients(home, other.coefficients_)),
        predicate_(other.predicate_) {
    control_.update(home, other.control_);
  }

  Gecode::Actor* copy(Gecode::Space& home) override { return new (home) FloatLinear(home, *this); }
  std::size_t dispose(Gecode::Space& home) override {
    control_.cancel(home, *this, Gecode::Int::PC_BOOL_VAL);
    DampedPropagator::dispose(home);
    return sizeof(*this);
  }

  ExecStatus propagate(Gecode::Space& home, const Gecode::ModEventDelta& /*events*/) override {
    using enum Relation;
    const bool is_equivalence = !predicate_.half_reified;
    if (!is_feasible(predicate_.relation)) GECODE_ME_CHECK(control_.zero(home));
    if (is_equivalence && !is_feasible(negate(predicate_.relation)))
      GECODE_ME_CHECK(control_.one(home));
    if (control_.none()) return Gecode::ES_FIX;
    if (x.assigned() || (control_.zero() && !is_equivalence)) return home.ES_SUBSUMED(*this);

    Relation relation = control_.one() ? predicate_.relation : negate(predicate_.relation);
    if (relation == ne && is_feasible(lt) && is_feasible(gt)) return Gecode::ES_FIX;
    if (relation == ne) relation = is_feasible(lt) ? lt : gt;
    if (relation != ge && relation != gt) GECODE_ES_CHECK(prune(home, 1, relation == lt));
    if (relation != le && relation != lt) GECODE_ES_CHECK(prune(home, -1, relation == gt));
    return Gecode::ES_NOFIX;
  }

 private:
  const double* copy_coefficients(Gecode::Space& home, const double* coefficients) const {
    auto* copy = home.alloc<double>(x.size());
    std::copy_n(coefficients, x.size(), copy);
    return copy;
  }

  // With t the terms of `sign` times the sum, "<= 0" stands for sum(t - rounding_slack * |t|) <= 0,
  // and "< 0" for sum(t + strict_margin * |t|) + min_strict_difference <= 0.
  static long double get_margin(bool strict) { return strict ? strict_margin : -rounding_slack; }
  long double get_min_term(int i, int sign, bool strict) const {
    const long double coefficient = sign * coefficients_[i];
    const long double term = coefficient * (coefficient > 0 ? x[i].min() : x[i].max());
    return term + (get_margin(strict) * std::abs(term));
  }

  bool is_feasible(Relation relation) const {
    using enum Relation;
    if (relation == eq) return is_feasible(le) && is_feasible(ge);
    if (relation == ne) return is_feasible(lt) || is_feasible(gt);
    long double sum = 0;
    for (int i = 0; i < x.size(); ++i)
      sum += get_min_term(i, relation == le || relation == lt ? 1 : -1, is_strict(relation));
    return sum <= (is_strict(relation) ? -min_strict_difference : 0);
  }

  ExecStatus prune(Gecode::Space& home, int sign, bool strict) {
    // Prefix and suffix sums, because subtracting an unbounded term from the total loses the rest.
    std::vector<long double> suffixes(x.size() + 1);
    for (int i = x.size() - 1; i >= 0; --i)
      suffixes[i] = suffixes[i + 1] + get_min_term(i, sign, strict);
    long double prefix = 0;
    for (int i = 0; i < x.size(); ++i) {
      const long double slack = -(prefix + suffixes[i + 1]) - (strict ? min_strict_difference : 0);
      const long double max_term = slack / (1 + (slack < 0 ? -1 : 1) * get_margin(strict));
      const long double coefficient = sign * coefficients_[i];
      prefix += get_min_term(i, sign, strict);
      GECODE_ME_CHECK(coefficient > 0 ? narrow(home, x[i], -float_infinity, max_term / coefficient)
                                      : narrow(home, x[i], max_term / coefficient, float_infinity));
    }
    return Gecode::ES_OK;
  }

  const double* coefficients_;
  Gecode::Int::BoolView control_;
  const Predicate& predicate_;
};

/// The last view is the predicate's function of the others. It needs no inverse: an input loses the
/// slices at its bounds on which the function's range misses the result.
class FloatFunction : public DampedPropagator {
 public:
  FloatFunction(Gecode::Space& home, Gecode::ViewArray<FloatView>& views,
                const Predicate& predicate)
      : DampedPropagator(home, views), predicate_(predicate) {}
  FloatFunction(Gecode::Space& home, FloatFunction& other)
      : DampedPropagator(home, other), predicate_(other.predicate_) {}

  Gecode::Actor* copy(Gecode::Space& home) override {
    return new (home) FloatFunction(home, *this);
  }
  std::size_t dispose(Gecode::Space& home) override {
    DampedPropagator::dispose(home);
    return sizeof(*this);
  }

  ExecStatus propagate(Gecode::Space& home, const Gecode::ModEventDelta& /*events*/) override {
    const FloatView result = x[x.size() - 1];
    const auto [min, max] = compute_range(0, {x[0].min(), x[0].max()});
    GECODE_ME_CHECK(narrow(home, result, min, max));
    for (int input = 0; input + 1 < x.size(); ++input) {
      const auto is_infeasible = [&](Range slice) {
        const auto [low, high] = compute_range(input, slice);
        return low > result.max() || high < result.min();
      };
      for (const double fraction : {1. / 2, 1. / 8, 1. / 64}) {
        const FloatView view = x[input];
        if (view.assigned()) break;
        const double low = std::lerp(view.min(), view.max(), fraction);
        if (is_infeasible({view.min(), low}))
          GECODE_ME_CHECK(narrow(home, view, low, float_infinity));
        const double high = std::lerp(view.max(), view.min(), fraction);
        if (is_infeasible({high, view.max()}))
          GECODE_ME_CHECK(narrow(home, view, -float_infinity, high));
      }
    }
    return Gecode::ES_NOFIX;
  }

 private:
  using Range = std::pair<double, double>;
  using Points = boost::container::static_vector<double, 18>;

  /// The bounds of `range` and the points in it between which the function is monotone.
  Points list_critical_points(Range range) const {
    const auto [min, max] = range;
    // Signed zeros evaluate a pole from the side that the range covers.
    Points points{min == 0 ? 0.0 : min, max == 0 && min < 0 ? -0.0 : max};
    const auto add = [&](std::initializer_list<double> candidates) {
      for (const double point : candidates) {
        if (range.first < point && point < range.second) points.push_back(point);
      }
    };
    add({-1, -0.0, 0, 1});
    const std::string_view stem = predicate_.stem;
    // A negative base has powers only at integers, with alternating signs.
    if (stem == "float_pow")
      add({std::floor(min) + 1, std::floor(min) + 2, std::ceil(max) - 2, std::ceil(max) - 1});
    if (stem == "float_sin" || stem == "float_cos" || stem == "float_tan") {
      constexpr double quarter_turn = std::numbers::pi / 2;
      for (int turn = 0; turn < 4; ++turn) {
        const double point =
            (std::ceil(std::clamp(0.0, min, std::max(min, max - 7)) / quarter_turn) + turn) *
            quarter_turn;
        add({point * (1 - 1e-15), point, point * (1 + 1e-15)});
      }
    }
    return points;
  }

  /// The range of the function if `input` lies in `slice`; empty where it is undefined.
  Range compute_range(int input, Range slice) const {
    Range range{float_infinity, -float_infinity};
    const auto include = [&](double value) {
      if (std::isnan(value)) return;
      range.first = std::min(range.first, value * (1 - std::copysign(rounding_slack, value)));
      range.second = std::max(range.second, value * (1 + std::copysign(rounding_slack, value)));
    };
    const Points points = list_critical_points(slice);
    if (x.size() == 2) {
      for (const double point : points) include(predicate_.function(point, point));
      return range;
    }
    for (const double other : list_critical_points({x[1 - input].min(), x[1 - input].max()})) {
      for (const double point : points)
        include(input == 0 ? predicate_.function(point, other) : predicate_.function(other, point));
    }
    return range;
  }

  const Predicate& predicate_;
};

}  // namespace

void post_float_constraint(FlatSpace& space, const FlatZincConstraint& constraint) {
  const Predicate& predicate = *constraint.predicate;
  if (predicate.stem == "int2float") {
    return Gecode::channel(space, space.get_integer(constraint[0][0]),
                           space.get_float(constraint[1][0]));
  }
  Gecode::FloatVarArgs x;
  std::vector<double> coefficients;
  if (predicate.is_linear()) {
    std::map<int, int> term_indices;  // Merges repeated variables.
    constraint.for_each_term<double>([&](double coefficient, const Operand& operand) {
      const auto [entry, is_new] = term_indices.try_emplace(operand.variable, x.size());
      if (!is_new && operand.is_variable()) {
        coefficients[entry->second] += coefficient;
      } else {
        x << space.get_float(operand);
        coefficients.push_back(coefficient);
      }
    });
    // A term without effect becomes 1 * 0.
    for (int i = 0; i < x.size(); ++i) {
      if (coefficients[i] == 0)
        std::tie(coefficients[i], x[i]) = std::pair(1, Gecode::FloatVar(space, 0, 0));
    }
  } else {
    for (const Operand& operand : constraint.list_operands()) x << space.get_float(operand);
    const bool is_square = predicate.stem == "float_times" && x[0].varimp() == x[1].varimp();
    if (is_square) x = x.slice(1);
  }
  Gecode::ViewArray<FloatView> views(space, x);
  if (!predicate.is_linear()) return (void)new (space) FloatFunction(space, views, predicate);
  const Operand* control = constraint.get_control();
  (void)new (space) FloatLinear(
      space, views, coefficients,
      space.get_boolean(control != nullptr ? *control : Operand{.value = 1}), predicate);
}

}  // namespace graft::flatzinc
