#pragma once

// The parsed form of a FlatZinc file. It does not depend on Gecode, and is shared by the guards,
// the model graph, the cost tables and the checker.

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>

#include "graft/base/buffer.hpp"
#include "graft/minizinc/model/int_set.hpp"

namespace graft::flatzinc {

enum class Type : std::uint8_t { integer, boolean, set, real };

/// In the order of Gecode::IntRelType.
enum class Relation : std::uint8_t { eq, ne, le, lt, ge, gt };

constexpr Relation negate(Relation relation) {
  using enum Relation;
  return std::array{ne, eq, gt, ge, lt, le}[static_cast<int>(relation)];
}
constexpr bool is_strict(Relation relation) {
  return relation == Relation::ne || relation == Relation::lt || relation == Relation::gt;
}
/// Whether `value` is in `relation` to zero.
template <class Number>
constexpr bool compare_with_zero(Number value, Relation relation) {
  return std::array{
      value == 0, value != 0, value <= 0, value < 0, value >= 0, value > 0}[static_cast<int>(
      relation)];
}

/// A variable or a constant.
struct Operand {
  bool is_variable() const { return variable >= 0; }
  bool is_integral() const { return type == Type::integer || type == Type::boolean; }
  /// The value of a numeric constant.
  template <class Number>
  Number get_constant() const {
    return type == Type::real ? static_cast<Number>(std::bit_cast<double>(value))
                              : static_cast<Number>(value);
  }

  int variable = -1;  ///< An index into FlatModel::variables, or -1 for a constant.
  Type type = Type::integer;
  std::int64_t value = 0;  ///< An integer, an index into FlatModel::sets, or the bits of a double.
};

/// One operand or an array. All uses of a named array share its storage.
struct Argument : std::span<const Operand> {
  bool is_array = true;
};

class ArgumentValues;

/// The signature and the semantics of a constraint name; predicates.cpp lists them all.
struct Predicate {
  bool is_linear() const { return !signs.empty(); }
  bool has_floats() const { return signature.contains('f'); }

  std::string stem;  ///< The name without "gecode_", "_reif" and "_imp".
  /// One word for each parameter but the control: `i`, `b`, `s` or `f` for an integer, Boolean, set
  /// or float, in upper case for a constant, followed by `[]` for an array. The arrays marked `[n]`
  /// have equal lengths, and so do those marked `[m]`. A final `?` allows a control without a
  /// suffix.
  std::string_view signature;

  // Exactly one of the next three gives the semantics.
  bool (*holds)(const ArgumentValues&) = nullptr;
  /// A float function: the last argument is its value at the others.
  double (*function)(double, double) = nullptr;
  /// A sum in `relation` to zero: `+` or `-` for each argument, or `*` for the coefficients of the
  /// next. A final `|` or `&` adds the constant that makes the sum a disjunction or conjunction.
  std::string_view signs = {};
  Relation relation = Relation::eq;

  bool in_model_graph = true;
  std::string name = {};  ///< The stem and its suffix.
  int parameter_count = 0;
  bool reified = false;       ///< Whether the name ends in "_reif" or "_imp".
  bool half_reified = false;  ///< Whether it ends in "_imp": the control implies the constraint.
};

/// The predicate of that name, with or without "gecode_", or null.
const Predicate* find_predicate(std::string_view name);

struct FlatZincConstraint {
  const Argument& operator[](int index) const { return arguments[index]; }
  const std::string& name() const { return predicate->name; }
  const std::string& stem() const { return predicate->stem; }
  /// The Boolean that reifies the constraint, or null.
  const Operand* get_control() const {
    return length(arguments) > predicate->parameter_count ? arguments.back().data() : nullptr;
  }
  /// The operands of all arguments.
  auto list_operands() const { return arguments | std::views::join; }

  /// Calls visit(coefficient, operand) for each term of a linear predicate's sum.
  template <class Number, class Visit>
  void for_each_term(Visit visit) const {
    const std::string_view signs = predicate->signs;
    std::int64_t positive_count = 0;
    std::int64_t negative_count = 0;
    for (int k = 0; k < length(signs); ++k) {
      if (signs[k] == '*') {
        const Argument& coefficients = arguments[k++];
        for (int i = 0; i < length(coefficients); ++i)
          visit(coefficients[i].template get_constant<Number>(), arguments[k][i]);
      } else if (signs[k] == '+' || signs[k] == '-') {
        (signs[k] == '+' ? positive_count : negative_count) += length(arguments[k]);
        for (const Operand& x : arguments[k])
          visit(static_cast<Number>(signs[k] == '+' ? 1 : -1), x);
      } else {
        visit(Number{1}, Operand{.value = signs[k] == '|' ? negative_count - 1 : -positive_count});
      }
    }
  }

  const Predicate* predicate = nullptr;
  std::span<const Argument> arguments;
  std::string_view consistency = {};  ///< The annotation for its propagation level, if any.
};

struct Variable {
  std::string_view name;
  Type type = Type::integer;
  bool is_output = false;
  bool is_introduced = false;  ///< By flattening.
  bool is_defined = false;     ///< Whether it is annotated `is_defined_var`.
  int definition = -1;         ///< The constraint that is annotated `defines_var` for it.
  int array = -1;              ///< The first of FlatModel::array_names that contains it.
  /// An index into FlatModel::sets: the values of an integer or Boolean, or the universe of a set.
  int domain = -1;
  double min = -std::numeric_limits<double>::infinity();  ///< The bounds of a float.
  double max = std::numeric_limits<double>::infinity();
};

struct Annotation {
  enum class Kind : std::uint8_t { call, list, string, value };

  bool is_call(std::string_view name) const { return kind == Kind::call && text == name; }

  Kind kind = Kind::call;                  ///< An atom is a call without arguments.
  std::string_view text = {};              ///< The name of a call, or the contents of a string.
  std::vector<Annotation> arguments = {};  ///< Of a call, or the elements of a list.
  Argument value = {};
};

struct OutputItem {
  std::string_view name;
  Argument value;
  std::vector<Interval> index_sets;  ///< Of an array.
};

enum class Goal : std::uint8_t { satisfy, minimize, maximize };

struct FlatModel {
  /// The number of variables of a type, and the index of its first.
  int count_variables(Type type) const { return type_counts[static_cast<int>(type)]; }
  int get_first_variable(Type type) const {
    int first = 0;
    for (int earlier = 0; earlier < static_cast<int>(type); ++earlier)
      first += type_counts[earlier];
    return first;
  }
  /// The index of a variable among those of its type.
  int get_local_index(const Operand& x) const { return x.variable - get_first_variable(x.type); }
  bool has_floats() const { return count_variables(Type::real) > 0; }
  bool has_float_objective() const { return goal != Goal::satisfy && objective.type == Type::real; }
  bool has_integer_objective() const { return goal != Goal::satisfy && !has_float_objective(); }

  std::string source;                         ///< Names the FlatZinc in error messages.
  std::string text;                           ///< All string views point into it.
  std::pmr::monotonic_buffer_resource arena;  ///< Holds all operands and arguments.

  /// Integers, then Booleans, sets and floats. An alias is the same variable as its target.
  std::vector<Variable> variables;
  std::array<int, 4> type_counts{};
  std::vector<IntSet> sets;
  std::vector<std::string_view> array_names;  ///< The arrays of variables that the model declares.
  std::vector<FlatZincConstraint> constraints;
  std::vector<OutputItem> outputs;  ///< Sorted by name.
  Goal goal = Goal::satisfy;
  Operand objective;  ///< A variable, unless the goal is to satisfy.
  /// The solve item's annotations in order, with each seq_search replaced by its elements.
  std::vector<Annotation> search;
};

/// The constraints by ascending arity, as Gecode's own solver posts them. That puts bool2int before
/// the sums that can use its Booleans.
inline std::vector<const FlatZincConstraint*> list_in_posting_order(const FlatModel& model) {
  std::vector<const FlatZincConstraint*> order;
  order.reserve(model.constraints.size());
  for (const FlatZincConstraint& constraint : model.constraints) order.push_back(&constraint);
  // NOLINTNEXTLINE(modernize-use-ranges): this sort breaks ties as Gecode's does.
  std::sort(order.begin(), order.end(), [](const auto* first, const auto* second) {
    return first->arguments.size() < second->arguments.size();
  });
  return order;
}

/// Throws InputError, which names `source` and the line.
std::shared_ptr<const FlatModel> parse_flatzinc(std::string text, std::string source);

}  // namespace graft::flatzinc
