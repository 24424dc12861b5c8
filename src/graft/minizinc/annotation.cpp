#include "graft/minizinc/annotation.hpp"

#include <algorithm>
#include <filesystem>
#include <format>

#include "graft/base/text.hpp"
#include "graft/encodings/general.hpp"
#include "graft/encodings/stock.hpp"
#include "graft/minizinc/policy_paths.hpp"
#include "graft/policies/shipped.hpp"

namespace graft::flatzinc {
namespace {

/// The array that is argument `index` of `call`. Throws InputError if there is none.
const Argument& get_array(const Annotation& call, int index) {
  if (index >= length(call.arguments) || call.arguments[index].kind != Annotation::Kind::value)
    throw InputError("argument {} of the annotation {} must be an array", index + 1, call.text);
  return call.arguments[index].value;
}

Graph read_edges(int vertex_count, const Argument& from, const Argument& to,
                 const Argument& weights) {
  if (to.size() != from.size() || weights.size() != from.size()) {
    throw InputError("learned_search has {} edges with {} other ends and {} weights", from.size(),
                     to.size(), weights.size());
  }
  std::vector<Edge> edges;
  for (const auto& [u, v, weight] : std::views::zip(from, to, weights)) {
    if (std::min(u.value, v.value) < 0 || std::max(u.value, v.value) >= vertex_count) {
      throw InputError("edge {} of learned_search ends outside the variables' index set",
                       edges.size() + 1);
    }
    edges.push_back({u.get_constant<int>(), v.get_constant<int>(), weight.get_constant<double>()});
  }
  return {vertex_count, edges};
}

/// The elements of `array`, except the variable `excluded`.
Decisions make_decisions(FlatSpace& space, std::span<const Operand> array, int excluded = -1) {
  if (!std::ranges::all_of(array, &Operand::is_integral))
    throw InputError("a search takes Boolean or integer variables here, not sets or floats");
  const bool is_boolean = !std::ranges::contains(array, Type::integer, &Operand::type);
  Decisions decisions;
  for (const Operand& x : array) {
    if (x.is_variable() && x.variable == excluded) continue;
    decisions.sources.push_back(x.variable);
    if (is_boolean) decisions.bools << space.get_boolean(x);
    if (!is_boolean) decisions.ints << space.get_integer(x);
  }
  return decisions;
}

Decisions read_learned_search(FlatSpace& space, const Annotation& call) {
  Decisions decisions = make_decisions(space, get_array(call, 0));
  const std::string name(call.arguments.size() > 1 ? call.arguments[1].text : "");
  decisions.policy_name = name;
  const bool proof = name.ends_with("/proof");
  const bool has_objective = proof || name.ends_with("/quality");
  // The names of shipped policies have no dot, so a name with one is a file even if it is missing.
  const bool is_file = name.find('.') != std::string::npos;
  if (is_file) {
    const std::string path = resolve_annotation_policy_path(name);
    if (std::filesystem::exists(path)) decisions.policy = Policy::load(path);
  } else if (!name.empty()) {
    if (has_objective) decisions.policy_name.resize(name.rfind('/'));
    decisions.policy =
        shipped_policy(decisions.policy_name, proof ? Objective::proof : Objective::quality);
  }
  if (call.arguments.size() > 2) {
    decisions.graph = std::make_shared<const Graph>(read_edges(
        length(decisions.sources), get_array(call, 2), get_array(call, 3), get_array(call, 4)));
  }
  return decisions;
}

/// The variables of `type` that the model declares and no constraint defines.
std::vector<Operand> list_declared_variables(const FlatModel& model, Type type) {
  std::vector<Operand> declared;
  for (int index = 0; const Variable& x : model.variables) {
    if (x.type == type && !x.is_defined && !x.is_introduced) declared.push_back({index, type});
    ++index;
  }
  return declared;
}

/// Booleans for the undecided elements of `sets`. They are appended to the space's own.
Decisions add_membership_booleans(FlatSpace& space, std::span<const Operand> sets) {
  // Each of a set's Booleans is scheduled whenever the set changes, so Gecode keeps large sets.
  constexpr unsigned int max_element_count = 1000;
  constexpr int max_boolean_count = 100'000;
  Decisions members;
  for (const Operand& operand : sets) {
    if (!operand.is_variable() || operand.type != Type::set) continue;
    const Gecode::SetVar set = space.get_set(operand);
    if (set.unknownSize() > max_element_count || members.bools.size() > max_boolean_count) continue;
    std::vector<int> elements;
    for (Gecode::SetVarUnknownValues element(set); element(); ++element)
      elements.push_back(element.val());
    for (const int element : elements) {
      const Gecode::BoolVar member(space, 0, 1);
      Gecode::dom(space, set, Gecode::SRT_SUP, element, member);
      members.sources.push_back(space.iv.size() + space.bv.size() + members.bools.size());
      members.bools << member;
    }
  }
  space.bv = Gecode::BoolVarArray(space, Gecode::BoolVarArgs(space.bv) + members.bools);
  return members;
}

void append_warm_start(const Annotation& annotation, std::vector<Operand>& values) {
  if (annotation.is_call("warm_start")) {
    for (const auto& [x, value] :
         std::views::zip(get_array(annotation, 0), get_array(annotation, 1))) {
      if (x.is_variable() && x.is_integral()) values.push_back({x.variable, x.type, value.value});
    }
  } else if (annotation.is_call("warm_start_array") || annotation.kind == Annotation::Kind::list) {
    for (const Annotation& element : annotation.arguments) append_warm_start(element, values);
  }
}

}  // namespace

Encoding Decisions::get_encoding(const Schema& schema) const {
  const StockEncoding* stock = find_stock_encoding(schema);
  if (stock != nullptr && !graph && !sources.empty())
    throw InputError("the policy reads a graph: give learned_search the edges");
  const auto is_binary = [](const Gecode::IntVar& x) { return x.min() >= 0 && x.max() <= 1; };
  if (stock != nullptr && stock->boolean && !std::all_of(ints.begin(), ints.end(), is_binary)) {
    throw InputError("the policy's encoding '{}' needs variables that are Boolean, or 0 and 1",
                     schema.name);
  }
  return resolve_encoding(schema);
}

std::string Decisions::describe_missing_policy() const {
  if (policy || policy_name.empty()) return "";
  return std::format(
      "learned_search names '{}', which is neither beside the model nor in the working directory",
      policy_name);
}

std::vector<Annotation> list_search_annotations(const FlatModel& model) {
  std::vector<Annotation> annotations = model.search;
  std::erase_if(annotations,
                [](const Annotation& search) { return search.text.starts_with("float_"); });
  for (Annotation& search : annotations) {
    if (!search.is_call("int_assign") || search.arguments.size() != 2) continue;
    search.text = "int_search";
    search.arguments = {
        search.arguments[0], {.text = "input_order"}, search.arguments[1], {.text = "complete"}};
  }
  return annotations;
}

bool is_variable_search(const Annotation& annotation) {
  return annotation.is_call("int_search") || annotation.is_call("bool_search") ||
         annotation.is_call("set_search");
}

bool is_warm_start(const Annotation& annotation) {
  return annotation.is_call("warm_start") || annotation.is_call("warm_start_array");
}

std::vector<Decisions> read_learned_searches(FlatSpace& space) {
  std::vector<Decisions> phases;
  for (const Annotation& search : space.model().search) {
    if (search.is_call(annotation_name)) phases.push_back(read_learned_search(space, search));
  }
  return phases;
}

std::vector<Decisions> infer_decisions(FlatSpace& space) {
  const FlatModel& model = space.model();
  std::vector<Decisions> phases;
  const auto add_phase = [&](const Decisions& phase) {
    if (!phase.sources.empty()) phases.push_back(phase);
    return !phase.sources.empty();
  };
  bool names_integers = false;
  for (const Annotation& search : list_search_annotations(model)) {
    if (search.is_call("set_search")) {
      add_phase(add_membership_booleans(space, get_array(search, 0)));
    } else if (is_variable_search(search)) {
      names_integers |=
          add_phase(make_decisions(space, get_array(search, 0), model.objective.variable));
    }
  }
  if (names_integers) return phases;
  if (phases.empty())
    add_phase(add_membership_booleans(space, list_declared_variables(model, Type::set)));
  bool has_declared = false;
  for (const Type type : {Type::integer, Type::boolean})
    has_declared |= add_phase(
        make_decisions(space, list_declared_variables(model, type), model.objective.variable));
  if (!has_declared) phases.emplace_back();
  return phases;
}

std::vector<Operand> read_warm_start(const FlatModel& model) {
  std::vector<Operand> values;
  for (const Annotation& search : model.search) append_warm_start(search, values);
  return values;
}

}  // namespace graft::flatzinc
