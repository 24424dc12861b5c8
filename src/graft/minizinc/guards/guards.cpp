#include "graft/minizinc/guards/guards.hpp"

#include <gecode/minimodel.hh>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "graft/minizinc/floats/propagators.hpp"
#include "graft/minizinc/gecode_ast.hpp"
#include "graft/minizinc/guards/large_numbers.hpp"

namespace graft::flatzinc {
namespace {

using Guard = void (*)(FlatSpace&, const FlatZincConstraint&);

void post_unguarded(FlatSpace& space, const FlatZincConstraint& constraint) {
  post_native(space, space.model(), constraint);
}

/// A copy of a constraint whose operands a guard can change.
struct EditableConstraint : FlatZincConstraint {
  explicit EditableConstraint(const FlatZincConstraint& original) : FlatZincConstraint(original) {
    operands.reserve(original.arguments.size());
    for (const Argument& argument : original.arguments)
      own_arguments.push_back(
          {operands.emplace_back(argument.begin(), argument.end()), argument.is_array});
    arguments = own_arguments;
  }
  EditableConstraint(const EditableConstraint&) = delete;

  std::vector<std::vector<Operand>> operands;
  std::vector<Argument> own_arguments;
};

Gecode::SetVar copy_set_variable(FlatSpace& space, const Gecode::SetVar& x) {
  Gecode::SetVarLubRanges possible(x);
  const Gecode::SetVar copy(space, Gecode::IntSet::empty, Gecode::IntSet(possible));
  Gecode::rel(space, x, Gecode::SRT_EQ, copy);
  return copy;
}

/// Many propagators assume that their variables are distinct, but flattening merges equal ones.
/// Gecode's registry finds variables by index, so while it posts, the space gets arrays with one
/// distinct variable for each occurrence.
void post_unshared(FlatSpace& space, const FlatZincConstraint& constraint) {
  std::unordered_set<int> seen;
  const auto is_repeated = [&](const Operand& x) {
    return x.is_variable() && !seen.insert(x.variable).second;
  };
  if (std::ranges::none_of(constraint.list_operands(), is_repeated))
    return post_unguarded(space, constraint);

  seen.clear();
  EditableConstraint unshared(constraint);
  Gecode::IntVarArgs integers;
  Gecode::BoolVarArgs booleans;
  Gecode::SetVarArgs sets;
  for (Operand& x : unshared.operands | std::views::join) {
    if (!x.is_variable()) continue;
    int count = 0;
    if (x.type == Type::integer) count = (integers << space.get_integer(x)).size();
    if (x.type == Type::boolean) count = (booleans << space.get_boolean(x)).size();
    if (x.type == Type::set) {
      const Gecode::SetVar set = space.get_set(x);
      count = (sets << (is_repeated(x) ? copy_set_variable(space, set) : set)).size();
    }
    x.variable = space.model().get_first_variable(x.type) + count - 1;
  }
  Gecode::unshare(space, integers);
  Gecode::unshare(space, booleans);
  // An exception abandons the space, so it need not restore the arrays.
  const auto iv = std::exchange(space.iv, Gecode::IntVarArray(space, integers));
  const auto bv = std::exchange(space.bv, Gecode::BoolVarArray(space, booleans));
  const auto sv = std::exchange(space.sv, Gecode::SetVarArray(space, sets));
  post_unguarded(space, unshared);
  space.iv = iv;
  space.bv = bv;
  space.sv = sv;
}

/// Gecode's propagator for sums of Booleans inverts the divisibility test of a reified `!=`.
void post_reified_sum_disequality(FlatSpace& space, const FlatZincConstraint& constraint) {
  Gecode::IntArgs coefficients;
  Gecode::IntVarArgs x;
  constraint.for_each_term<int>([&](int coefficient, const Operand& operand) {
    coefficients << coefficient;
    x << space.get_integer(operand);
  });
  const auto mode = constraint.predicate->half_reified ? Gecode::RM_IMP : Gecode::RM_EQV;
  Gecode::linear(space, coefficients, x, Gecode::IRT_NQ, 0,
                 Gecode::Reify(space.get_boolean(*constraint.get_control()), mode));
}

/// Gecode posts the half-reified clause as an equivalence.
void post_implied_clause(FlatSpace& space, const FlatZincConstraint& constraint) {
  Gecode::clause(space, Gecode::BOT_OR, space.get_booleans(constraint[0]),
                 space.get_booleans(constraint[1]) << space.get_boolean(constraint[2][0]), 1);
}

/// The propagator can loop for ever when a bound jumps over a hole in a domain, so it gets copies
/// without holes. It only reasons on bounds anyway.
void post_sort(FlatSpace& space, const FlatZincConstraint& constraint) {
  const auto copy_bounds = [&](int argument) {
    Gecode::IntVarArgs copies;
    for (const Gecode::IntVar& x : space.get_integers(constraint[argument])) {
      copies << Gecode::IntVar(space, x.min(), x.max());
      Gecode::rel(space, x, Gecode::IRT_EQ, copies[copies.size() - 1], Gecode::IPL_BND);
    }
    return copies;
  };
  const Gecode::IntVarArgs x = copy_bounds(0);
  Gecode::sorted(space, x, copy_bounds(1));
}

/// The channel propagator follows changes to the set, but ignores its initial bounds.
void post_link(FlatSpace& space, const FlatZincConstraint& constraint) {
  const Gecode::SetVar set = space.get_set(constraint[0][0]);
  post_unguarded(space, constraint);
  for (int element = constraint[2][0].get_constant<int>(); const Operand& x : constraint[1]) {
    if (set.contains(element)) Gecode::rel(space, space.get_boolean(x), Gecode::IRT_EQ, 1);
    if (set.notContains(element)) Gecode::rel(space, space.get_boolean(x), Gecode::IRT_EQ, 0);
    ++element;
  }
}

/// The channel propagator accepts wrong solutions if it has a single set.
void post_set_channel(FlatSpace& space, const FlatZincConstraint& constraint) {
  post_unshared(space, constraint);
  if (constraint[2].size() != 1) return;
  const int first = constraint[1][0].get_constant<int>();
  Gecode::dom(space, space.get_set(constraint[2][0]), Gecode::SRT_EQ, first,
              first + length(constraint[0]) - 1);
}

/// Gecode throws on a constant cardinality that no set can have.
void post_set_cardinality(FlatSpace& space, const FlatZincConstraint& constraint) {
  const Operand& size = constraint[1][0];
  const unsigned int max_size = space.get_set(constraint[0][0]).cardMax();
  if (!size.is_variable() && (size.value < 0 || size.value > max_size)) return space.fail();
  post_unguarded(space, constraint);
}

/// The propagator assumes that every set lies within the universe.
void post_intersection_within(FlatSpace& space, const FlatZincConstraint& constraint) {
  const Gecode::IntSet universe = to_gecode_set(space.model().sets[constraint[3][0].value]);
  Gecode::SetVarArgs sets{Gecode::SetVar(space, Gecode::IntSet::empty, Gecode::IntSet::empty)};
  for (const Operand& x : constraint[1])
    sets << Gecode::expr(space, space.get_set(x) & Gecode::SetExpr(universe));
  const Gecode::SetVar selected = copy_set_variable(space, space.get_set(constraint[0][0]));
  Gecode::dom(space, selected, Gecode::SRT_DISJ, 0);
  Gecode::element(space, Gecode::SOT_INTER, sets, selected, space.get_set(constraint[2][0]),
                  universe);
}

/// FlatZinc orders sets as the sorted lists of their elements, and Gecode as bit vectors.
void post_set_order(FlatSpace& space, const FlatZincConstraint& constraint) {
  const Gecode::SetVar x = space.get_set(constraint[0][0]);
  const Gecode::SetVar y = space.get_set(constraint[1][0]);
  std::set<int, std::greater<>> elements;
  for (const Gecode::SetVar& set : {x, y}) {
    for (Gecode::SetVarLubValues value(set); value(); ++value) elements.insert(value.val());
  }
  // These three describe the elements that the loop has visited, from the largest down.
  const int if_equal = constraint.stem() == "set_le" ? 1 : 0;
  Gecode::BoolVar ordered(space, if_equal, if_equal);
  Gecode::BoolVar x_has_some(space, 0, 0);
  Gecode::BoolVar y_has_some(space, 0, 0);
  for (const int element : elements) {
    const Gecode::BoolVar in_x(space, 0, 1);
    const Gecode::BoolVar in_y(space, 0, 1);
    Gecode::dom(space, x, Gecode::SRT_SUP, element, in_x);
    Gecode::dom(space, y, Gecode::SRT_SUP, element, in_y);
    ordered = Gecode::expr(space, ((in_x == in_y) && ordered) || (in_x && !in_y && y_has_some) ||
                                      (in_y && !in_x && !x_has_some));
    x_has_some = Gecode::expr(space, x_has_some || in_x);
    y_has_some = Gecode::expr(space, y_has_some || in_y);
  }
  const Operand* control = constraint.get_control();
  Gecode::rel(space,
              control != nullptr ? space.get_boolean(*control) : Gecode::BoolVar(space, 1, 1),
              constraint.predicate->half_reified ? Gecode::IRT_LQ : Gecode::IRT_EQ, ordered);
}

/// The domain propagator loses solutions, so `:: domain` gets the bounds propagator too.
void post_cardinality(FlatSpace& space, const FlatZincConstraint& constraint) {
  post_unguarded(space, {constraint.predicate, constraint.arguments,
                         constraint.consistency == "domain" ? "bounds" : constraint.consistency});
}

/// The propagators also assume that each count's bounds lie between 0 and the number of variables.
void post_cardinality_bounds(FlatSpace& space, const FlatZincConstraint& constraint) {
  EditableConstraint clamped(constraint);
  for (auto [low, high] : std::views::zip(clamped.operands[2], clamped.operands[3])) {
    low.value = std::max<std::int64_t>(low.value, 0);
    high.value = std::min<std::int64_t>(high.value, length(constraint[0]));
    if (low.value > high.value) return space.fail();
  }
  post_cardinality(space, clamped);
}

/// The propagator keeps a task of zero duration apart from others, unless its height is zero.
void post_optional_tasks(FlatSpace& space, const FlatZincConstraint& constraint) {
  EditableConstraint tasks(constraint);
  for (auto [duration, height] : std::views::zip(tasks.operands[1], tasks.operands[2])) {
    if (duration.value == 0) height.value = 0;
  }
  post_unguarded(space, tasks);
}

/// Gecode 6.6 throws on an empty array, which no index can select from.
void post_element(FlatSpace& space, const FlatZincConstraint& constraint) {
  constraint[1].empty() ? space.fail() : post_unguarded(space, constraint);
}

/// A value cannot precede itself, but the propagator sometimes allows it.
void post_precede(FlatSpace& space, const FlatZincConstraint& constraint) {
  const int later = constraint[2][0].get_constant<int>();
  if (constraint[1][0].value != later) return post_unguarded(space, constraint);
  Gecode::rel(space, space.get_integers(constraint[0]), Gecode::IRT_NQ, later);
}

/// Gecode knows bool_xor, bool_and and the like only with a third argument for the result.
void post_binary_connective(FlatSpace& space, const FlatZincConstraint& constraint) {
  (constraint.get_control() != nullptr ? post_unguarded : post_as_wide_linear)(space, constraint);
}

Guard find_guard(const Predicate& predicate) {
  static const std::unordered_map<std::string_view, Guard> guards{
      {"array_int_element", post_element},
      {"array_set_element_intersect_in", post_intersection_within},
      {"array_var_int_element", post_element},
      {"bool_and", post_binary_connective},
      {"bool_clause_imp", post_implied_clause},
      {"bool_left_imp", post_binary_connective},
      {"bool_lin_ne_imp", post_reified_sum_disequality},
      {"bool_lin_ne_reif", post_reified_sum_disequality},
      {"bool_or", post_binary_connective},
      {"bool_right_imp", post_binary_connective},
      {"bool_xor", post_binary_connective},
      {"global_cardinality", post_cardinality},
      {"global_cardinality_closed", post_cardinality},
      {"global_cardinality_low_up", post_cardinality_bounds},
      {"global_cardinality_low_up_closed", post_cardinality_bounds},
      {"int_lin_ne_imp", post_reified_sum_disequality},
      {"int_lin_ne_reif", post_reified_sum_disequality},
      {"int_set_channel", post_set_channel},
      {"link_set_to_booleans", post_link},
      {"precede", post_precede},
      {"schedule_cumulative_optional", post_optional_tasks},
      {"set_card", post_set_cardinality},
      {"set_le", post_set_order},
      {"set_lt", post_set_order},
      {"sort", post_sort},

      {"array_set_element_union", post_unshared},
      {"cumulatives", post_unshared},
      {"decreasing_bool", post_unshared},
      {"increasing_bool", post_unshared},
      {"int_div", post_unshared},
      {"int_mod", post_unshared},
      {"inverse_offsets", post_unshared},
      {"maximum_arg_bool_offset", post_unshared},
      {"maximum_arg_int_offset", post_unshared},
      {"minimum_arg_bool_offset", post_unshared},
      {"minimum_arg_int_offset", post_unshared},
      {"nooverlap", post_unshared},
      {"range", post_unshared},
      {"table_bool", post_unshared},
      {"table_int", post_unshared},
  };
  auto guard = guards.find(predicate.name);
  if (guard == guards.end()) guard = guards.find(predicate.stem);
  return guard == guards.end() ? post_unguarded : guard->second;
}

}  // namespace

void post_guarded(FlatSpace& space, const FlatZincConstraint& constraint) {
  if (constraint.predicate->has_floats()) return post_float_constraint(space, constraint);
  if (!post_if_large(space, constraint)) find_guard (*constraint.predicate)(space, constraint);
}

}  // namespace graft::flatzinc
