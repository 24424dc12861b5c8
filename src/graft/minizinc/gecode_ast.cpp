#include "graft/minizinc/gecode_ast.hpp"

#include <algorithm>
#include <gecode/flatzinc/registry.hh>

namespace graft::flatzinc {
namespace {

namespace ast = Gecode::FlatZinc::AST;

int clamp_to_limit(std::int64_t value, int limit = Gecode::Int::Limits::max) {
  return static_cast<int>(std::clamp<std::int64_t>(value, -limit, limit));
}

ast::Node* convert_set(const IntSet& set) {
  const auto [min, max] = set.get_hull();
  if (set.ranges().size() == 1) return new ast::SetLit(clamp_to_limit(min), clamp_to_limit(max));
  // The empty set is a list too: `regular` corrupts memory on an empty interval.
  const std::vector<std::int64_t> elements = set.list_elements();
  return new ast::SetLit(std::vector<int>(elements.begin(), elements.end()));
}

ast::Node* convert_operand(const FlatModel& model, const Operand& x) {
  const int index = model.get_local_index(x);
  if (x.type == Type::integer && x.is_variable()) return new ast::IntVar(index);
  if (x.type == Type::integer) return new ast::IntLit(clamp_to_limit(x.value));
  if (x.type == Type::boolean && x.is_variable()) return new ast::BoolVar(index);
  if (x.type == Type::boolean) return new ast::BoolLit(x.value == 1);
  if (x.type == Type::set && x.is_variable()) return new ast::SetVar(index);
  if (x.type == Type::set) return convert_set(model.sets[x.value]);
  if (x.is_variable()) return new ast::FloatVar(index);
  return new ast::FloatLit(x.get_constant<double>());
}

ast::Node* convert_argument(const FlatModel& model, const Argument& argument) {
  if (!argument.is_array) return convert_operand(model, argument[0]);
  auto* array = new ast::Array(length(argument));
  for (int i = 0; i < length(argument); ++i) array->a[i] = convert_operand(model, argument[i]);
  return array;
}

ast::Node* convert_annotation(const FlatModel& model, const Annotation& annotation) {
  using enum Annotation::Kind;
  const std::string text(annotation.text);
  if (annotation.kind == value) return convert_argument(model, annotation.value);
  if (annotation.kind == string) return new ast::String(text);
  if (annotation.kind == call && annotation.arguments.empty()) return new ast::Atom(text);
  if (annotation.kind == call && annotation.arguments.size() == 1)
    return new ast::Call(text, convert_annotation(model, annotation.arguments[0]));
  auto* elements = new ast::Array();
  for (const Annotation& element : annotation.arguments)
    elements->append(convert_annotation(model, element));
  if (annotation.kind == list) return elements;
  return new ast::Call(text, elements);
}

}  // namespace

Gecode::IntSet to_gecode_set(const IntSet& set, int limit) {
  std::vector<std::array<int, 2>> ranges;
  for (const auto& [min, max] : set.ranges())
    ranges.push_back({clamp_to_limit(min, limit), clamp_to_limit(max, limit)});
  if (ranges.empty()) return {};
  return Gecode::IntSet(reinterpret_cast<const int (*)[2]>(ranges.data()), length(ranges));
}

void post_native(Gecode::FlatZinc::FlatZincSpace& space, const FlatModel& model,
                 const FlatZincConstraint& constraint) {
  Gecode::FlatZinc::ConExpr call("gecode_" + constraint.name(), new ast::Array(), nullptr);
  for (const Argument& argument : constraint.arguments)
    call.args->append(convert_argument(model, argument));
  if (!constraint.consistency.empty())
    call.ann = new ast::Array(new ast::Atom(std::string(constraint.consistency)));
  Gecode::FlatZinc::registry().post(space, call);
}

std::unique_ptr<ast::Array> to_gecode_ast(const FlatModel& model,
                                          std::span<const Annotation> annotations) {
  auto array = std::make_unique<ast::Array>();
  for (const Annotation& annotation : annotations)
    array->append(convert_annotation(model, annotation));
  return array;
}

}  // namespace graft::flatzinc
