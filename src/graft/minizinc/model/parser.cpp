// A recursive-descent parser for FlatZinc. Gecode's own parser cuts literals to 32 bits, copies a
// named array at each use, and forgets arrays and annotations.

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "graft/minizinc/model/lexer.hpp"

namespace graft::flatzinc {
namespace {

using TokenKind = Lexer::Kind;

Operand make_real(double value) {
  return {.type = Type::real, .value = std::bit_cast<std::int64_t>(value)};
}

/// Whether `argument` has the type that `word` of a Predicate::signature asks for.
bool matches_parameter(const Argument& argument, std::string_view word) {
  const auto letter = static_cast<char>(std::tolower(word[0]));
  const auto type = static_cast<Type>(std::string_view("ibsf").find(letter));
  return argument.is_array == word.contains('[') &&
         std::ranges::all_of(argument, [&](const Operand& x) {
           return (x.type == type || (type == Type::integer && x.type == Type::boolean)) &&
                  (letter == word[0] || !x.is_variable());
         });
}

class FlatZincParser {
 public:
  explicit FlatZincParser(FlatModel& model) : model_(model), lexer_(model) {}

  void parse_model() {
    while (lexer_.token() != "constraint" && lexer_.token() != "solve") {
      if (lexer_.accept("predicate")) {
        while (lexer_.token() != ";" && lexer_.kind() != TokenKind::end) lexer_.advance();
      } else {
        parse_declaration();
      }
      lexer_.expect(";");
    }
    while (lexer_.accept("constraint")) {
      parse_constraint();
      lexer_.expect(";");
    }
    parse_solve_item();
    sort_variables();
    std::ranges::sort(model_.outputs, {}, &OutputItem::name);
  }

 private:
  /// Copies `elements` into the model's arena.
  template <class Element>
  std::span<Element> store(std::span<const Element> elements) {
    std::pmr::polymorphic_allocator<Element> allocator(&model_.arena);
    Element* copy = allocator.allocate(elements.size());
    std::uninitialized_copy(elements.begin(), elements.end(), copy);
    return {copy, elements.size()};
  }
  Argument store_operands(std::span<const Operand> operands, bool is_array) {
    const std::span<Operand> copy = store(operands);
    stored_operands_.push_back(copy);
    return {copy, is_array};
  }
  Argument store_scalar(const Operand& operand) { return store_operands({&operand, 1}, false); }

  int add_set(IntSet set) {
    if (model_.sets.empty() || model_.sets.back() != set) model_.sets.push_back(std::move(set));
    return length(model_.sets) - 1;
  }

  /// Calls parse_element() up to `closing`, and consumes the commas in between.
  template <class ParseElement>
  void parse_list(std::string_view closing, ParseElement parse_element) {
    while (!lexer_.accept(closing)) {
      parse_element();
      if (lexer_.token() != closing) lexer_.expect(",");
    }
  }

  Operand parse_literal() {
    if (lexer_.kind() == TokenKind::real) return make_real(lexer_.read_real());
    if (lexer_.token() == "true" || lexer_.token() == "false")
      return {.type = Type::boolean, .value = lexer_.advance() == "true" ? 1 : 0};
    std::vector<Interval> ranges;
    if (lexer_.accept("{")) {
      parse_list("}", [&] {
        const std::int64_t element = lexer_.read_integer();
        ranges.push_back({element, element});
      });
    } else {
      if (lexer_.kind() != TokenKind::integer) lexer_.fail_expecting("a value");
      const std::int64_t value = lexer_.read_integer();
      if (!lexer_.accept("..")) return {.value = value};
      ranges.push_back({value, lexer_.read_integer()});
    }
    return {.type = Type::set, .value = add_set(IntSet(std::move(ranges)))};
  }

  bool at_literal() const {
    return lexer_.kind() != TokenKind::identifier || lexer_.token() == "true" ||
           lexer_.token() == "false";
  }

  Argument parse_reference() {
    const auto symbol = symbols_.find(lexer_.token());
    if (symbol == symbols_.end())
      lexer_.fail(std::format("undefined identifier '{}'", lexer_.token()));
    lexer_.advance();
    if (!lexer_.accept("[")) return symbol->second;
    const std::int64_t index = lexer_.read_integer();
    if (index < 1 || index > length(symbol->second))
      lexer_.fail(std::format("index {} is outside the array '{}'", index, symbol->first));
    lexer_.expect("]");
    return {symbol->second.subspan(index - 1, 1), false};
  }

  Argument parse_expression() {
    if (!lexer_.accept("["))
      return at_literal() ? store_scalar(parse_literal()) : parse_reference();
    elements_.clear();
    parse_list("]", [&] {
      if (at_literal()) return elements_.push_back(parse_literal());
      const Argument element = parse_reference();
      if (element.is_array) lexer_.fail("an array cannot contain an array");
      elements_.push_back(element[0]);
    });
    return store_operands(elements_, true);
  }

  Annotation parse_annotation(int depth = 0) {
    using enum Annotation::Kind;
    constexpr int max_depth = 1000;
    if (depth > max_depth) lexer_.fail(std::format("annotations nest over {} deep", max_depth));
    Annotation annotation;
    const auto parse_element = [&] { annotation.arguments.push_back(parse_annotation(depth + 1)); };
    if (lexer_.kind() == TokenKind::string) {
      const std::string_view quoted = lexer_.advance();
      return {string, quoted.substr(1, quoted.size() - 2)};
    }
    if (lexer_.accept("[")) {
      parse_list("]", parse_element);
      std::vector<Operand> operands;
      for (const Annotation& element : annotation.arguments) {
        if (element.kind != value || element.value.is_array)
          return {.kind = list, .arguments = std::move(annotation.arguments)};
        operands.push_back(element.value[0]);
      }
      return {.kind = value, .value = store_operands(operands, true)};
    }
    if (at_literal() || (depth > 0 && symbols_.contains(lexer_.token())))
      return {.kind = value, .value = parse_expression()};
    annotation.text = lexer_.advance();
    if (lexer_.accept("(")) parse_list(")", parse_element);
    return annotation;
  }

  /// Parses a type after `var` or `of`, as a variable without a name.
  Variable parse_type() {
    Variable variable;
    if (lexer_.accept("set")) {
      lexer_.expect("of");
      variable.type = Type::set;
    }
    if (lexer_.accept("bool"))
      return {.name = {}, .type = Type::boolean, .domain = add_set(IntSet({0, 1}))};
    if (lexer_.accept("float")) return {.name = {}, .type = Type::real};
    if (lexer_.accept("int")) {
      variable.domain = add_set(IntSet(Interval{}));
    } else if (lexer_.kind() == TokenKind::real) {
      variable.type = Type::real;
      variable.min = lexer_.read_real();
      lexer_.expect("..");
      variable.max = lexer_.read_real();
    } else {
      if (lexer_.kind() != TokenKind::integer && lexer_.token() != "{")
        lexer_.fail_expecting("a declaration, a constraint or the solve item");
      const Operand domain = parse_literal();
      if (domain.type != Type::set) lexer_.fail_expecting("'..'");
      variable.domain = static_cast<int>(domain.value);
    }
    return variable;
  }

  /// Returns the variable for one element of a declaration, which is new unless `value` is one.
  Operand declare_variable(const Variable& declared, const std::optional<Operand>& value) {
    if (value && value->type != declared.type)
      lexer_.fail(std::format("'{}' has a value of another type", declared.name));
    const bool is_alias = value && value->is_variable();
    const int index = is_alias ? value->variable : length(model_.variables);
    Variable& variable =
        is_alias ? model_.variables[index] : model_.variables.emplace_back(declared);
    variable.is_output |= declared.is_output;
    const auto narrow = [&](int set) {
      if (set == variable.domain || model_.sets[set].get_hull() == Interval{}) return;
      variable.domain = add_set(model_.sets[variable.domain] & model_.sets[set]);
    };
    if (value && declared.type == Type::real) {
      variable.min =
          std::max(variable.min, is_alias ? declared.min : value->get_constant<double>());
      variable.max =
          std::min(variable.max, is_alias ? declared.max : value->get_constant<double>());
    } else if (is_alias) {
      narrow(declared.domain);
    } else if (value && declared.type == Type::set) {
      narrow(static_cast<int>(value->value));
      const Operand x{.variable = index, .type = Type::set};
      const std::array arguments{store_scalar(x), store_scalar(*value)};
      model_.constraints.push_back({find_predicate("set_eq"), store<Argument>(arguments)});
    } else if (value) {
      narrow(add_set(IntSet({value->value, value->value})));
    }
    return {.variable = index, .type = declared.type};
  }

  void parse_declaration() {
    std::optional<std::int64_t> array_length;
    if (lexer_.accept("array")) {
      for (const char* token : {"[", "1", ".."}) lexer_.expect(token);
      array_length = std::max<std::int64_t>(0, lexer_.read_integer());
      for (const char* token : {"]", "of"}) lexer_.expect(token);
    }
    const bool is_variable = lexer_.accept("var");
    Variable declared = parse_type();
    lexer_.expect(":");
    declared.name = lexer_.read_identifier();
    OutputItem output{declared.name, {}, {}};
    while (lexer_.accept("::")) read_variable_annotation(parse_annotation(), declared, output);

    std::optional<Argument> value;
    if (lexer_.accept("=")) value = parse_expression();
    if (!value && !is_variable) lexer_.fail_expecting("'='");
    if (value && (value->is_array != array_length.has_value() ||
                  length(*value) != array_length.value_or(1))) {
      lexer_.fail(
          std::format("the value of '{}' does not have its declared length", declared.name));
    }
    output.value = is_variable ? declare_variables(declared, array_length, value) : *value;
    if (!symbols_.try_emplace(declared.name, output.value).second)
      lexer_.fail(std::format("'{}' is declared twice", declared.name));
    if (declared.is_output) model_.outputs.push_back(std::move(output));
  }

  void read_variable_annotation(const Annotation& annotation, Variable& declared,
                                OutputItem& output) const {
    declared.is_introduced |= annotation.is_call("var_is_introduced");
    declared.is_defined |= annotation.is_call("is_defined_var");
    declared.is_output |= annotation.is_call("output_var") || annotation.is_call("output_array");
    if (!annotation.is_call("output_array")) return;
    for (const Annotation& index_sets : annotation.arguments) {
      for (const Operand& set : index_sets.value) {
        if (set.type != Type::set || set.is_variable())
          lexer_.fail("output_array takes index sets");
        output.index_sets.push_back(model_.sets[set.value].get_hull());
      }
    }
  }

  Argument declare_variables(Variable declared, std::optional<std::int64_t> array_length,
                             const std::optional<Argument>& value) {
    constexpr int max_array_length = 100'000'000;
    if (array_length > max_array_length)
      lexer_.fail(std::format("'{}' has over {} elements", declared.name, max_array_length));
    if (array_length) declared.is_introduced = false;
    std::vector<Operand> variables(array_length.value_or(1));
    for (int i = 0; i < length(variables); ++i)
      variables[i] = declare_variable(declared, value ? std::optional((*value)[i]) : std::nullopt);
    if (array_length && !declared.name.starts_with("X_INTRODUCED")) {
      for (const Operand& x : variables) {
        int& array = model_.variables[x.variable].array;
        if (array < 0) array = length(model_.array_names);
      }
      model_.array_names.push_back(declared.name);
    }
    return store_operands(variables, array_length.has_value());
  }

  /// Orders the variables by type, and updates the operands that have been stored.
  void sort_variables() {
    for (const Variable& x : model_.variables) ++model_.type_counts[static_cast<int>(x.type)];
    std::array<int, 4> next_index{};
    std::exclusive_scan(model_.type_counts.begin(), model_.type_counts.end(), next_index.begin(),
                        0);
    std::vector<int> new_index;
    std::vector<Variable> sorted(model_.variables.size());
    for (const Variable& x : model_.variables)
      sorted[new_index.emplace_back(next_index[static_cast<int>(x.type)]++)] = x;
    model_.variables = std::move(sorted);
    stored_operands_.emplace_back(&model_.objective, 1);
    for (Operand& x : stored_operands_ | std::views::join) {
      if (x.is_variable()) x.variable = new_index[x.variable];
    }
  }

  void check_signature(const Predicate& predicate, std::span<const Argument> arguments) const {
    const int extra_count = length(arguments) - predicate.parameter_count;
    if (extra_count != (predicate.reified ? 1 : 0) &&
        (predicate.reified || extra_count != 1 || !predicate.signature.ends_with('?'))) {
      lexer_.fail(std::format("{} does not take {} arguments", predicate.name, arguments.size()));
    }
    std::array<std::optional<int>, 2> lengths;
    std::string_view words = predicate.signature;
    for (int k = 0; k < length(arguments); ++k) {
      const std::string_view word =
          k < predicate.parameter_count ? words.substr(0, words.find(' ')) : "b";
      words.remove_prefix(std::min(word.size() + 1, words.size()));
      if (!matches_parameter(arguments[k], word))
        lexer_.fail(std::format("argument {} of {} has the wrong type", k + 1, predicate.name));
      if (!word.contains("[n") && !word.contains("[m")) continue;
      std::optional<int>& expected = lengths[word.contains("[n") ? 0 : 1];
      if (std::exchange(expected, length(arguments[k])).value_or(length(arguments[k])) != *expected)
        lexer_.fail(std::format("argument {} of {} has the wrong length", k + 1, predicate.name));
    }
  }

  void parse_constraint() {
    const std::string_view name = lexer_.read_identifier();
    FlatZincConstraint constraint{find_predicate(name), {}};
    if (constraint.predicate == nullptr) lexer_.fail(std::format("unknown constraint '{}'", name));
    lexer_.expect("(");
    arguments_.clear();
    parse_list(")", [&] { arguments_.push_back(parse_expression()); });
    check_signature(*constraint.predicate, arguments_);
    constraint.arguments = store<Argument>(arguments_);
    while (lexer_.accept("::")) {
      const Annotation annotation = parse_annotation();
      const std::string_view text = annotation.text;
      if (text == "domain" || text == "val" || text.starts_with("bounds"))
        constraint.consistency = text;
      if (text != "defines_var" || annotation.arguments.size() != 1) continue;
      for (const Operand& x : annotation.arguments[0].value) {
        if (x.is_variable()) model_.variables[x.variable].definition = length(model_.constraints);
      }
    }
    model_.constraints.push_back(constraint);
  }

  void add_search(Annotation annotation) {
    if (annotation.is_call("seq_search") || annotation.kind == Annotation::Kind::list) {
      for (Annotation& element : annotation.arguments) add_search(std::move(element));
    } else if (annotation.kind == Annotation::Kind::call) {
      model_.search.push_back(std::move(annotation));
    }
  }

  void parse_solve_item() {
    if (!lexer_.accept("solve")) lexer_.fail_expecting("a constraint or the solve item");
    while (lexer_.accept("::")) add_search(parse_annotation());
    if (!lexer_.accept("satisfy")) {
      model_.goal = lexer_.accept("minimize") ? Goal::minimize : Goal::maximize;
      if (model_.goal == Goal::maximize && !lexer_.accept("maximize"))
        lexer_.fail_expecting("'satisfy', 'minimize' or 'maximize'");
      const Argument objective = parse_expression();
      if (objective.is_array ||
          (objective[0].type != Type::integer && objective[0].type != Type::real))
        lexer_.fail("the objective must be an integer or a float");
      const Variable unbounded{.name = "the objective",
                               .type = objective[0].type,
                               .domain = add_set(IntSet(Interval{}))};
      model_.objective = declare_variable(unbounded, objective[0]);
    }
    lexer_.expect(";");
    if (lexer_.kind() != TokenKind::end) lexer_.fail_expecting("the end of the file");
  }

  FlatModel& model_;
  Lexer lexer_;
  std::unordered_map<std::string_view, Argument> symbols_;
  std::vector<std::span<Operand>> stored_operands_;
  std::vector<Operand> elements_;  // Scratch buffers.
  std::vector<Argument> arguments_;
};

}  // namespace

std::shared_ptr<const FlatModel> parse_flatzinc(std::string text, std::string source) {
  auto model = std::make_shared<FlatModel>();
  model->text = std::move(text);
  model->source = std::move(source);
  FlatZincParser(*model).parse_model();
  return model;
}

}  // namespace graft::flatzinc
