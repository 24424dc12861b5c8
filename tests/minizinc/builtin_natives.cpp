#include <algorithm>

#include "minizinc/natives.hpp"

namespace graft::test {

std::int64_t make_singleton(std::int64_t element) {
  if (element < lowest_element || element > highest_element) return 0;
  return std::int64_t{1} << (element - lowest_element);
}

Values list_elements(std::int64_t set) {
  Values elements;
  for (int element = lowest_element; element <= highest_element; ++element) {
    if ((set & make_singleton(element)) != 0) elements.push_back(element);
  }
  return elements;
}

namespace {

using A = const Arguments&;
const std::vector<std::string> full{"_reif"};
const std::vector<std::string> half{"_imp"};
const std::vector<std::string> both{"_reif", "_imp"};

bool contains_value(const Values& x, std::int64_t value) {
  return std::find(x.begin(), x.end(), value) != x.end();
}

bool is_element(A a) { return a(0) >= 1 && a(0) <= std::ssize(a[1]) && a[1][a(0) - 1] == a(2); }

bool is_power(A a) {
  __int128_t power = 1;
  for (int i = 0; i < a(1); ++i) power *= a(0);
  return power == a(2);
}

void add_comparisons(std::vector<Native>& natives) {
  const std::vector<std::pair<std::string, bool (*)(__int128_t)>> relations{
      {"eq", [](__int128_t difference) { return difference == 0; }},
      {"ne", [](__int128_t difference) { return difference != 0; }},
      {"le", [](__int128_t difference) { return difference <= 0; }},
      {"lt", [](__int128_t difference) { return difference < 0; }}};
  for (const auto& [name, test] : relations) {
    const auto pair = [test = test](A a) { return test(a(0) - a(1)); };
    const auto sum = [test = test](A a) {
      __int128_t difference = -a(2);
      for (std::size_t i = 0; i < a[0].size(); ++i) difference += __int128_t{a[0][i]} * a[1][i];
      return test(difference);
    };
    natives.push_back({"int_" + name, "i i", pair, both});
    natives.push_back({"bool_" + name, "b b", pair, both});
    natives.push_back({"int_lin_" + name, "I[n] i[n] I", sum, both});
    natives.push_back({"bool_lin_" + name, "I[n] b[n] i", sum, both});
    natives.push_back({"float_" + name, "f f", pair, full});
    natives.push_back({"float_lin_" + name, "F[n] f[n] F", sum, full, 1});
  }
}

std::vector<Native> list_arithmetic_natives() {
  std::vector<Native> natives{
      {"int_div", "i i i", [](A a) { return a(1) != 0 && a(0) / a(1) == a(2); }},
      {"int_mod", "i i i", [](A a) { return a(1) != 0 && a(0) % a(1) == a(2); }},
      {"float_div", "f f f", [](A a) { return a(1) != 0 && a(0) == a(1) * a(2); }},
      {"float_sqrt", "f f", [](A a) { return a(1) >= 0 && a(0) == a(1) * a(1); }},
      {"float_pow", "f f0:3 f", is_power},
      {"int_minus", "i i i", [](A a) { return a(0) - a(1) == a(2); }},
      {"gecode_int_pow", "i I0:4 i", is_power},
      {"array_int_maximum", "i i[n]", [](A a) { return a(0) == std::ranges::max(a[1]); }, {}, 1},
      {"array_int_minimum", "i i[n]", [](A a) { return a(0) == std::ranges::min(a[1]); }, {}, 1},
      {"array_int_element", "i I[n] i", is_element},
      {"array_var_int_element", "i i[n] i", is_element},
      {"array_bool_element", "i B[n] b", is_element},
      {"array_var_bool_element", "i b[n] b", is_element},
      {"array_set_element", "i S[n] s", is_element, {}, 1},
      {"array_var_set_element", "i s[n] s", is_element, {}, 1},
  };
  for (const auto& [type, two, three] :
       {std::tuple<std::string, const char*, const char*>{"int", "i i", "i i i"},
        {"float", "f f", "f f f"}}) {
    natives.push_back({type + "_abs", two, [](A a) { return std::abs(a(0)) == a(1); }});
    natives.push_back({type + "_plus", three, [](A a) { return a(0) + a(1) == a(2); }});
    natives.push_back({type + "_times", three, [](A a) { return a(0) * a(1) == a(2); }});
    natives.push_back({type + "_min", three, [](A a) { return std::min(a(0), a(1)) == a(2); }});
    natives.push_back({type + "_max", three, [](A a) { return std::max(a(0), a(1)) == a(2); }});
  }
  return natives;
}

std::vector<Native> list_boolean_natives() {
  const auto all = [](A a) { return !contains_value(a[0], 0); };
  const auto any = [](A a) { return contains_value(a[0], 1); };
  const auto odd = [](A a) { return std::ranges::count(a[0], 1) % 2 == 1; };
  return {
      {"bool2int", "b i", [](A a) { return a(0) == a(1); }},
      {"bool_not", "b b", [](A a) { return a(0) != a(1); }},
      {"bool_xor", "b b", [](A a) { return a(0) != a(1); }},
      {"bool_and", "b b b", [](A a) { return (a(0) & a(1)) == a(2); }},
      {"bool_or", "b b b", [](A a) { return (a(0) | a(1)) == a(2); }},
      {"bool_xor", "b b b", [](A a) { return (a(0) ^ a(1)) == a(2); }},
      {"bool_and_imp", "b b b", [](A a) { return (a(0) & a(1)) >= a(2); }},
      {"bool_or_imp", "b b b", [](A a) { return (a(0) | a(1)) >= a(2); }},
      {"bool_xor_imp", "b b b", [](A a) { return (a(0) ^ a(1)) >= a(2); }},
      {"array_bool_and", "b[n] b", [=](A a) { return all(a) == (a(1) == 1); }},
      {"array_bool_or", "b[n] b", [=](A a) { return any(a) == (a(1) == 1); }},
      {"array_bool_and_imp", "b[n] b", [=](A a) { return all(a) || a(1) == 0; }},
      {"array_bool_or_imp", "b[n] b", [=](A a) { return any(a) || a(1) == 0; }},
      {"array_bool_xor", "b[n]", odd, half},
      {"bool_clause", "b[n] b[m]",
       [](A a) { return contains_value(a[0], 1) || contains_value(a[1], 0); }, both},
  };
}

std::vector<Native> list_set_operations() {
  return {
      {"set_in", "i s", [](A a) { return (make_singleton(a(0)) & a(1)) != 0; }, both},
      {"set_card", "s i", [](A a) { return std::ssize(list_elements(a(0))) == a(1); }},
      {"set_eq", "s s", [](A a) { return a(0) == a(1); }, full},
      {"set_ne", "s s", [](A a) { return a(0) != a(1); }, full},
      {"set_le", "s s", [](A a) { return list_elements(a(0)) <= list_elements(a(1)); }, full},
      {"set_lt", "s s", [](A a) { return list_elements(a(0)) < list_elements(a(1)); }, full},
      {"set_subset", "s s", [](A a) { return (a(0) & ~a(1)) == 0; }, full},
      {"set_superset", "s s", [](A a) { return (a(1) & ~a(0)) == 0; }, full},
      {"set_union", "s s s", [](A a) { return (a(0) | a(1)) == a(2); }},
      {"set_intersect", "s s s", [](A a) { return (a(0) & a(1)) == a(2); }},
      {"set_diff", "s s s", [](A a) { return (a(0) & ~a(1)) == a(2); }},
      {"set_symdiff", "s s s", [](A a) { return (a(0) ^ a(1)) == a(2); }},
  };
}

}  // namespace

std::vector<Native> list_builtin_natives() {
  std::vector<Native> natives;
  add_comparisons(natives);
  for (const auto& more :
       {list_arithmetic_natives(), list_boolean_natives(), list_set_operations()}) {
    natives.insert(natives.end(), more.begin(), more.end());
  }
  return natives;
}

}  // namespace graft::test
