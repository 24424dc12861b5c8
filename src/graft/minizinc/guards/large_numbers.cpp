#include "graft/minizinc/guards/large_numbers.hpp"

#include <algorithm>
#include <gecode/minimodel.hh>
#include <unordered_map>

#include "graft/minizinc/gecode_ast.hpp"
#include "graft/minizinc/guards/wide_linear.hpp"

namespace graft::flatzinc {
namespace {

using Gecode::BoolVar;
using Gecode::IntVar;
using Gecode::IntVarArgs;

/// Propagators put sentinels a few values beyond the domains.
constexpr std::int64_t max_safe_value = Gecode::Int::Limits::max - 8;
/// The most entries of a table that a propagator may fill in each run.
constexpr std::int64_t max_table_size = 100'000;

/// Magnitudes of the operands in one argument.
struct ArgumentBounds {
  ArgumentBounds(const FlatSpace& space, const Argument& argument) {
    for (const Operand& x : argument) {
      const Interval bounds = space.get_bounds(x);
      min = std::min(min, bounds.min);
      max = std::max(max, bounds.max);
      total += std::max(bounds.max, -bounds.min);
    }
  }
  /// The size of the smallest range that contains 0 and all operands.
  std::int64_t get_extent() const { return std::max(max, 0L) - std::min(min, 0L); }

  std::int64_t min = Gecode::Int::Limits::max;
  std::int64_t max = Gecode::Int::Limits::min;
  std::int64_t total = 0;  ///< The sum of the largest magnitudes.
};

/// The range of all times that a scheduling propagator can compute: a start plus any durations.
std::int64_t get_horizon(const FlatSpace& space, const Argument& starts,
                         const Argument& durations) {
  return ArgumentBounds(space, starts).get_extent() + ArgumentBounds(space, durations).total;
}

/// Whether the energy of `task_count` tasks fits 64 bits, with the margin that Gecode asks for.
bool fits_energy(std::int64_t capacity, std::int64_t horizon, int task_count) {
  return static_cast<double>(capacity) * static_cast<double>(horizon) * task_count < 0x1p61;
}

/// A decomposition into pairs of tasks takes quadratic memory, so large ones are refused.
void check_pair_count(int task_count) {
  constexpr int max_task_count = 1000;
  if (task_count > max_task_count) throw Gecode::Int::OutOfLimits("graft");
}

/// A Boolean for `start + duration <= other_start`.
BoolVar reify_precedence(FlatSpace& space, const IntVar& start, const IntVar& duration,
                         const IntVar& other_start) {
  const BoolVar precedes(space, 0, 1);
  post_wide_linear(space, {{1, start}, {1, duration}, {-1, other_start}}, Relation::le, precedes);
  return precedes;
}

/// Posts that each two tasks are disjoint in one dimension, or that one of them is absent.
/// Each dimension is an argument of starts, which the argument of durations follows.
void post_pairwise_disjoint(FlatSpace& space, const FlatZincConstraint& constraint,
                            int dimension_count, const Argument* presence) {
  const int task_count = length(constraint[0]);
  check_pair_count(task_count);
  std::vector<IntVarArgs> x(2 * static_cast<std::size_t>(dimension_count));
  for (int k = 0; k < length(x); ++k) x[k] = space.get_integers(constraint[k]);
  for (int i = 0; i < task_count; ++i) {
    for (int j = 0; j < i; ++j) {
      Gecode::BoolVarArgs disjoint;
      Gecode::BoolVarArgs present;
      for (int k = 0; k < length(x); k += 2) {
        disjoint << reify_precedence(space, x[k][i], x[k + 1][i], x[k][j])
                 << reify_precedence(space, x[k][j], x[k + 1][j], x[k][i]);
      }
      if (presence != nullptr)
        present << space.get_boolean((*presence)[i]) << space.get_boolean((*presence)[j]);
      Gecode::clause(space, Gecode::BOT_OR, disjoint, present, 1);
    }
  }
}

bool post_large_unary(FlatSpace& space, const FlatZincConstraint& constraint) {
  if (get_horizon(space, constraint[0], constraint[1]) <= max_safe_value) return false;
  post_pairwise_disjoint(space, constraint, 1,
                         constraint.arguments.size() > 2 ? &constraint[2] : nullptr);
  return true;
}

/// Gecode adds a cumulative constraint for each axis.
bool post_large_rectangles(FlatSpace& space, const FlatZincConstraint& constraint) {
  const std::int64_t width = get_horizon(space, constraint[0], constraint[1]);
  const std::int64_t height = get_horizon(space, constraint[2], constraint[3]);
  if (std::max(width, height) <= max_safe_value &&
      fits_energy(width, height, length(constraint[0])))
    return false;
  post_pairwise_disjoint(space, constraint, 2, nullptr);
  return true;
}

/// The safe form bounds the load at the start of each task.
bool post_large_cumulative(FlatSpace& space, const FlatZincConstraint& constraint) {
  const int task_count = length(constraint[0]);
  const std::int64_t horizon = get_horizon(space, constraint[0], constraint[1]);
  const Interval capacity_bounds = space.get_bounds(constraint.arguments.back()[0]);
  const std::int64_t load =
      ArgumentBounds(space, constraint[2]).total + std::abs(capacity_bounds.max);
  const IntVarArgs heights = space.get_integers(constraint[2]);
  // With these, Gecode would post a sum for each point in time.
  const bool is_time_indexed = capacity_bounds.min != capacity_bounds.max && !heights.assigned();
  if (std::max(horizon, load) <= max_safe_value && fits_energy(load, horizon, task_count) &&
      !is_time_indexed) {
    return false;
  }
  check_pair_count(task_count);
  const IntVarArgs starts = space.get_integers(constraint[0]);
  const IntVarArgs durations = space.get_integers(constraint[1]);
  const IntVar capacity = space.get_integer(constraint.arguments.back()[0]);
  const IntVar zero(space, 0, 0);
  for (const IntVar& time : starts) {
    std::vector<WideTerm> terms{{-1, capacity}};
    for (int i = 0; i < task_count && !space.failed(); ++i) {
      Gecode::BoolExpr is_running =
          starts[i] <= time && !reify_precedence(space, starts[i], durations[i], time);
      if (constraint.arguments.size() > 4)
        is_running = is_running && space.get_boolean(constraint[3][i]);
      const IntVar usage(space, std::min(heights[i].min(), 0), std::max(heights[i].max(), 0));
      Gecode::ite(space, Gecode::expr(space, is_running), heights[i], zero, usage, Gecode::IPL_BND);
      terms.push_back({1, usage});
    }
    post_wide_linear(space, std::move(terms), Relation::le);
  }
  return true;
}

/// Gecode bucket-sorts the items by weight in each run, and sums free space in 32 bits.
bool post_large_bin_packing(FlatSpace& space, const FlatZincConstraint& constraint) {
  const ArgumentBounds weights(space, constraint[2]);
  const std::int64_t capacity = std::min(ArgumentBounds(space, constraint[0]).max, weights.total);
  const int bin_count = length(constraint[0]);
  const std::int64_t volume = capacity * (bin_count + length(constraint[1]));
  if (capacity <= max_table_size && weights.total + volume <= max_safe_value) return false;

  const IntVarArgs bins = space.get_integers(constraint[1]);
  const int first = constraint[3][0].get_constant<int>();
  Gecode::Int::Limits::check(static_cast<long long>(first) + bin_count, "graft");
  Gecode::dom(space, bins, first, first + bin_count - 1);
  std::vector<WideTerm> total{{-weights.total, IntVar(space, 1, 1)}};
  for (int bin = first; const IntVar& load : space.get_integers(constraint[0])) {
    std::vector<WideTerm> terms{{-1, load}};
    for (int item = 0; item < bins.size(); ++item) {
      if (!bins[item].in(bin)) continue;
      const BoolVar is_inside = Gecode::expr(space, bins[item] == bin);
      terms.push_back({constraint[2][item].value, Gecode::channel(space, is_inside)});
    }
    post_wide_linear(space, std::move(terms), Relation::eq);
    total.push_back({1, load});
    ++bin;
  }
  if (weights.min >= 0) post_wide_linear(space, std::move(total), Relation::eq);
  return true;
}

/// Gecode keeps partial sums for every integer between the smallest and the largest value.
bool post_large_cardinality(FlatSpace& space, const FlatZincConstraint& constraint) {
  const bool is_closed = constraint.stem().ends_with("closed");
  const ArgumentBounds cover(space, constraint[1]);
  const ArgumentBounds values = is_closed ? cover : ArgumentBounds(space, constraint[0]);
  const std::int64_t min = std::min(cover.min, values.min);
  const std::int64_t max = std::max(cover.max, values.max);
  if (max - min <= max_table_size && std::max(max, -min) <= max_safe_value / 2) return false;

  const IntVarArgs x = space.get_integers(constraint[0]);
  Gecode::IntArgs covered;
  for (int i = 0; i < length(constraint[1]); ++i) {
    const IntVar count(space, 0, x.size());
    covered << constraint[1][i].get_constant<int>();
    Gecode::count(space, x, covered[i], Gecode::IRT_EQ, count);
    Gecode::rel(space, count, Gecode::IRT_GQ, space.get_integer(constraint[2][i]));
    Gecode::rel(space, count, Gecode::IRT_LQ, space.get_integer(constraint.arguments.back()[i]));
  }
  if (is_closed) Gecode::dom(space, x, Gecode::IntSet(covered));
  return true;
}

/// The bounds propagator subtracts values in 32 bits; the value propagator only compares them.
bool post_large_all_different(FlatSpace& space, const FlatZincConstraint& constraint) {
  if (ArgumentBounds(space, constraint[0]).get_extent() <= max_safe_value) return false;
  post_native(space, space.model(), {constraint.predicate, constraint.arguments, "val"});
  return true;
}

bool post_large_sum(FlatSpace& space, const FlatZincConstraint& constraint) {
  // Gecode compares two operands without adding them.
  if (constraint.predicate->parameter_count < 3) return false;
  double magnitude = 0;
  constraint.for_each_term<double>([&](double coefficient, const Operand& x) {
    const auto [min, max] = space.get_bounds(x);
    magnitude += std::abs(coefficient) * static_cast<double>(std::max({max, -min, 1L}));
  });
  if (magnitude <= max_safe_value) return false;
  post_as_wide_linear(space, constraint);
  return true;
}

}  // namespace

void post_as_wide_linear(FlatSpace& space, const FlatZincConstraint& constraint) {
  std::vector<WideTerm> terms;
  constraint.for_each_term<std::int64_t>([&](std::int64_t coefficient, const Operand& x) {
    terms.push_back({coefficient, space.get_integer(x)});
  });
  std::optional<Gecode::Reify> reify;
  if (const Operand* control = constraint.get_control()) {
    reify.emplace(space.get_boolean(*control),
                  constraint.predicate->half_reified ? Gecode::RM_IMP : Gecode::RM_EQV);
  }
  post_wide_linear(space, std::move(terms), constraint.predicate->relation, reify);
}

bool post_if_large(FlatSpace& space, const FlatZincConstraint& constraint) {
  if (constraint.predicate->is_linear()) return post_large_sum(space, constraint);
  static const std::unordered_map<std::string_view, decltype(&post_large_sum)> guards{
      {"all_different_int", post_large_all_different},
      {"bin_packing_load", post_large_bin_packing},
      {"cumulatives", post_large_cumulative},
      {"global_cardinality", post_large_cardinality},
      {"global_cardinality_closed", post_large_cardinality},
      {"global_cardinality_low_up", post_large_cardinality},
      {"global_cardinality_low_up_closed", post_large_cardinality},
      {"nooverlap", post_large_rectangles},
      {"schedule_cumulative_optional", post_large_cumulative},
      {"schedule_unary", post_large_unary},
      {"schedule_unary_optional", post_large_unary},
  };
  const auto guard = guards.find(constraint.name());
  return guard != guards.end() && guard->second(space, constraint);
}

}  // namespace graft::flatzinc
