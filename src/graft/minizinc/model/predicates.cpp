// The semantics of FlatZinc's built-in predicates on integers, Booleans and floats.

#include "graft/minizinc/model/predicates.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace graft::flatzinc {
namespace {

using Args = const ArgumentValues&;

std::vector<Predicate> list_linear_predicates() {
  using enum Relation;
  std::vector<Predicate> predicates;
  const auto add = [&](std::string stem, const char* signature, const char* signs,
                       Relation relation, bool in_model_graph = true) {
    predicates.push_back({.stem = std::move(stem),
                          .signature = signature,
                          .signs = signs,
                          .relation = relation,
                          .in_model_graph = in_model_graph});
  };
  for (int index = 0; const std::string suffix : {"eq", "ne", "le", "lt", "ge", "gt"}) {
    const auto relation = static_cast<Relation>(index++);
    add("int_" + suffix, "i i", "+-", relation);
    add("bool_" + suffix, "b b", "+-", relation);
    add("float_" + suffix, "f f", "+-", relation, false);
    add("int_lin_" + suffix, "I[n] i[n] I", "*+-", relation);
    add("bool_lin_" + suffix, "I[n] b[n] i", "*+-", relation);
    add("float_lin_" + suffix, "F[n] f[n] F", "*+-", relation, false);
  }
  add("int_plus", "i i i", "++-", eq);
  add("int_minus", "i i i", "+--", eq);
  add("int_negate", "i i", "++", eq);
  add("bool_not", "b b", "+-", ne);
  add("bool_xor", "b b?", "+-", ne);
  add("bool_and", "b b?", "++&", ge);
  add("bool_or", "b b?", "++|", ge);
  add("array_bool_and", "b[]?", "+&", ge);
  add("array_bool_or", "b[]?", "+|", ge);
  add("bool_clause", "b[] b[]", "+-|", ge);
  add("bool_left_imp", "b b?", "+-", ge, false);
  add("bool_right_imp", "b b?", "+-", le, false);
  add("bool2int", "b i", "+-", eq, false);
  add("int2float", "i f", "+-", eq, false);
  add("float_plus", "f f f", "++-", eq, false);
  return predicates;
}

std::vector<Predicate> list_float_functions() {
  std::vector<Predicate> predicates;
  const auto add = [&](const std::string& name, double (*function)(double, double),
                       const char* signature = "f f") {
    predicates.push_back({"float_" + name, signature, nullptr, function, {}, {}, false});
  };
  add("times", [](double x, double y) { return x * y; }, "f f f");
  add("div", [](double x, double y) { return x / y; }, "f f f");
  add("pow", [](double x, double y) { return std::pow(x, y); }, "f f f");
  add("min", [](double x, double y) { return std::min(x, y); }, "f f f");
  add("max", [](double x, double y) { return std::max(x, y); }, "f f f");
  add("abs", [](double x, double) { return std::abs(x); });
  add("sqrt", [](double x, double) { return std::sqrt(x); });
  add("exp", [](double x, double) { return std::exp(x); });
  add("ln", [](double x, double) { return std::log(x); });
  add("log2", [](double x, double) { return std::log2(x); });
  add("log10", [](double x, double) { return std::log10(x); });
  add("sin", [](double x, double) { return std::sin(x); });
  add("cos", [](double x, double) { return std::cos(x); });
  add("tan", [](double x, double) { return std::tan(x); });
  add("asin", [](double x, double) { return std::asin(x); });
  add("acos", [](double x, double) { return std::acos(x); });
  add("atan", [](double x, double) { return std::atan(x); });
  add("sinh", [](double x, double) { return std::sinh(x); });
  add("cosh", [](double x, double) { return std::cosh(x); });
  add("tanh", [](double x, double) { return std::tanh(x); });
  add("asinh", [](double x, double) { return std::asinh(x); });
  add("acosh", [](double x, double) { return std::acosh(x); });
  add("atanh", [](double x, double) { return std::atanh(x); });
  return predicates;
}

bool is_power(Args a) {
  // A base above 1 exceeds every 32-bit result within 32 factors; otherwise only parity matters.
  const std::int64_t factor_count = std::min(a(1), 34 + (a(1) % 2));
  std::int64_t power = 1;
  for (int i = 0; i < factor_count; ++i) {
    if (__builtin_mul_overflow(power, a(0), &power)) return false;
  }
  return a(1) >= 0 && power == a(2);
}

bool is_element(Args a) { return is_index(a, 1, a(0) - 1) && a(1, a(0) - 1) == a(2); }

std::vector<Predicate> list_integer_functions() {
  return {
      {"int_times", "i i i", [](Args a) { return a(0) * a(1) == a(2); }},
      {"int_div", "i i i", [](Args a) { return a(1) != 0 && a(0) / a(1) == a(2); }},
      {"int_mod", "i i i", [](Args a) { return a(1) != 0 && a(0) % a(1) == a(2); }},
      {"int_pow", "i I i", is_power},
      {"int_min", "i i i", [](Args a) { return std::min(a(0), a(1)) == a(2); }},
      {"int_max", "i i i", [](Args a) { return std::max(a(0), a(1)) == a(2); }},
      {"int_abs", "i i", [](Args a) { return std::abs(a(0)) == a(1); }},
      {"int_in", "i S", [](Args a) { return a.get_set(1).contains(a(0)); }},
      {"set_in", "i s", [](Args a) { return a.get_set(1).contains(a(0)); }},
      {"array_int_minimum", "i i[]",
       [](Args a) { return a.get_length(1) > 0 && a(0) == std::ranges::min(a[1]); }},
      {"array_int_maximum", "i i[]",
       [](Args a) { return a.get_length(1) > 0 && a(0) == std::ranges::max(a[1]); }},
      {"array_bool_xor", "b[]?", [](Args a) { return std::ranges::count(a[0], 1) % 2 == 1; }},
      {"array_int_element", "i i[] i", is_element},
      {"array_var_int_element", "i i[] i", is_element},
      {"array_bool_element", "i b[] b", is_element},
      {"array_var_bool_element", "i b[] b", is_element},
  };
}

std::map<std::string, Predicate, std::less<>> index_predicates() {
  std::map<std::string, Predicate, std::less<>> by_name;
  for (const auto list : {list_linear_predicates, list_float_functions, list_integer_functions,
                          list_global_predicates, list_set_predicates}) {
    for (Predicate& predicate : list()) {
      predicate.parameter_count =
          1 + static_cast<int>(std::ranges::count(predicate.signature, ' '));
      for (const std::string_view suffix : {"", "_reif", "_imp"}) {
        predicate.name = predicate.stem + std::string(suffix);
        predicate.reified = !suffix.empty();
        predicate.half_reified = suffix == "_imp";
        if (!predicate.reified || predicate.function == nullptr)
          by_name.emplace(predicate.name, predicate);
      }
    }
  }
  return by_name;
}

}  // namespace

const Predicate* find_predicate(std::string_view name) {
  static const auto by_name = index_predicates();
  constexpr std::string_view prefix = "gecode_";
  if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  const auto entry = by_name.find(name);
  return entry == by_name.end() ? nullptr : &entry->second;
}

}  // namespace graft::flatzinc
