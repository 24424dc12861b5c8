#include "minizinc/random_call.hpp"

#include <algorithm>
#include <format>
#include <sstream>

#include "graft/base/text.hpp"

namespace graft::test {
namespace {

/// Where products, sums and Gecode's own limits begin to overflow.
const Values large_numbers{2147483645, 2147483644, 1073741824, 1073741822, 1000000000,
                           715827883,  65536,      46341,      46340,      1291};

std::string format_literal(char kind, std::int64_t value) {
  if (kind == 'b') return value == 1 ? "true" : "false";
  if (kind == 's') return std::format("{{{}}}", join(list_elements(value), ","));
  return std::format("{}{}", value, kind == 'f' ? ".0" : "");
}

std::int64_t read_value(std::string text) {
  if (text[0] == 't' || text[0] == 'f') return text[0] == 't' ? 1 : 0;
  const std::size_t dots = text.find("..");
  if (text[0] != '{' && dots == std::string::npos) return std::stoll(text);
  std::int64_t set = 0;
  if (dots != std::string::npos) {
    for (int e = std::stoi(text); e <= std::stoi(text.substr(dots + 2)); ++e)
      set |= make_singleton(e);
    return set;
  }
  std::istringstream elements(text.substr(1));
  for (int e = 0; elements >> e; elements.ignore()) set |= make_singleton(e);
  return set;
}

}  // namespace

RandomCall::RandomCall(const Native& native, const std::string& suffix, int assignments, bool large,
                       Random& random)
    : native_(native),
      suffix_(suffix),
      random_(random),
      large_(large),
      booleans_(random.draw_bernoulli(0.2)),
      unbounded_(native.holds && random.draw_bernoulli(0.25)),
      repeats_(random.draw_bernoulli(0.5) ? 0.4 : 0),
      constants_(random.draw_bernoulli(0.5) ? 0.3 : 0) {
  if (large && random.draw_bernoulli(0.4)) {
    scale_ = random.draw_element(Values{268435456, 500000000, 536870911, 715827882, 1073741822});
  } else if (large && random.draw_bernoulli(0.5)) {
    shift_ =
        random.draw_element(Values{1073741822, 2147483641}) * (random.draw_bernoulli(0.5) ? 1 : -1);
  }
  const int n = random.draw_integer(native.min_length, random.draw_bernoulli(0.3) ? 6 : 4);
  const int m = random.draw_integer(0, 4);
  std::istringstream words(native.signature + (suffix.empty() ? "" : " b"));
  for (std::string word; words >> word;) parameters_.push_back(read_parameter(word, n, m));
  plant_solution();

  // In random order, so that any operand may get what is left of the assignments.
  std::vector<std::pair<int, int>> positions;
  for (const Parameter& parameter : parameters_) {
    for (int i = 0; i < parameter.size; ++i) positions.emplace_back(length(operands_), i);
    operands_.emplace_back(parameter.size);
  }
  random.shuffle(positions);
  for (const auto& [k, i] : positions) {
    operands_[k][i] = choose_variable(parameters_[k], planted_[k][i], assignments);
  }
  level_ = random.draw_element(large_ ? std::vector{"", " :: bounds"}
                                      // Domains would be too large to go through.
                                      : std::vector{"", " :: bounds", " :: domain", " :: domain"});
  search_ = random_search();
  for (int& first : first_indices_) first = random.draw_element(std::vector{1, 1, 0, -1, 2});
}

RandomCall::Parameter RandomCall::read_parameter(const std::string& word, int n, int m) {
  Parameter parameter{.kind = static_cast<char>(std::tolower(word[0])),
                      .constant = std::isupper(word[0]) != 0};
  if (const std::size_t colon = word.find(':'); colon != std::string::npos) {
    parameter.limited = true;
    parameter.low = std::stoi(word.substr(1));
    parameter.high = word[colon + 1] == 'n' ? n : std::stoi(word.substr(colon + 1));
  } else if (parameter.kind != 'i' && parameter.kind != 'f') {
    parameter.low = parameter.kind == 's' ? -1 : 0;
    parameter.high = parameter.kind == 's' ? 2 : 1;
  }
  const bool may_shift = word.contains('~') || (parameter.kind == 'i' && !parameter.limited);
  if ((may_shift || word.contains('+')) && large_ && random_.draw_bernoulli(0.7)) {
    parameter.scale = scale_;
    parameter.shift = may_shift ? shift_ : 0;
  }
  if (word.ends_with(']'))
    parameter.length = word.substr(word.find('[') + 1, word.size() - word.find('[') - 2);
  for (const char factor : parameter.length) {
    parameter.size *= factor == 'n' ? n : factor == 'm' ? m : factor - '0';
  }
  return parameter;
}

std::int64_t RandomCall::draw(const Parameter& parameter) {
  if (parameter.kind == 's') {
    std::int64_t set = 0;
    for (int e = parameter.low; e <= parameter.high; ++e)
      set |= random_.draw_bernoulli(0.4) ? make_singleton(e) : 0;
    return set;
  }
  if (parameter.kind == 'i' && !parameter.limited) {
    if (booleans_ && !parameter.constant && random_.draw_bernoulli(0.9))
      return random_.draw_index(2);
    if (large_ && scale_ == 1 && shift_ == 0 && random_.draw_bernoulli(0.5)) {
      return random_.draw_element(large_numbers) * (random_.draw_bernoulli(0.5) ? 1 : -1);
    }
  }
  const std::int64_t value = random_.draw_integer(parameter.low, parameter.high);
  return std::clamp((value * parameter.scale) + parameter.shift, -large_numbers[0],
                    large_numbers[0]);
}

bool RandomCall::holds(const Arguments& arguments) const {
  if (suffix_.empty()) return native_.holds(arguments);
  if (arguments.values.back()[0] == 1) return native_.holds(arguments);
  return suffix_ == "_imp" || !native_.holds(arguments);
}

/// Random domains seldom allow a permutation or a sorted copy, so most are built around a solution.
void RandomCall::plant_solution() {
  for (const Parameter& parameter : parameters_) planted_.values.emplace_back(parameter.size);
  for (int tries = native_.holds && random_.draw_bernoulli(0.8) ? 300 : 1; tries > 0; --tries) {
    for (int k = 0; k < length(parameters_); ++k) {
      for (std::int64_t& value : planted_.values[k]) value = draw(parameters_[k]);
    }
    if (tries > 1 && holds(planted_)) return;
  }
}

int RandomCall::choose_variable(const Parameter& parameter, std::int64_t planted, int assignments) {
  if (parameter.constant || random_.draw_bernoulli(constants_)) return -1;
  const bool any_value = random_.draw_bernoulli(0.3);
  const auto in_range = [&](std::int64_t value) {
    if (parameter.kind != 's') return parameter.low <= value && value <= parameter.high;
    return value % make_singleton(parameter.low) == 0 && value < 2 * make_singleton(parameter.high);
  };
  for (int v = 0; v < length(variables_); ++v) {
    const Variable& earlier = variables_[v];
    if (earlier.kind == parameter.kind && (any_value || earlier.domain[0] == planted) &&
        (!parameter.limited || std::ranges::all_of(earlier.domain, in_range)) &&
        random_.draw_bernoulli(repeats_)) {
      return v;
    }
  }

  Values domain{planted};
  if (parameter.kind == 's') {
    // All subsets of a universe, with the planted one first.
    const std::int64_t universe = planted | draw(parameter);
    for (std::int64_t subset = 0; subset <= universe; ++subset) {
      if ((subset & ~universe) == 0 && subset != planted) domain.push_back(subset);
    }
  } else {
    for (int more = random_.draw_integer(0, 6); more > 0; --more) {
      const std::int64_t value = draw(parameter);
      if (std::ranges::count(domain, value) == 0) domain.push_back(value);
    }
    domain.resize(std::clamp<std::int64_t>(assignments / assignments_, 1, length(domain)));
  }
  if (assignments_ * length(domain) > assignments) return -1;
  assignments_ *= length(domain);
  variables_.push_back({parameter.kind, domain});
  return length(variables_) - 1;
}

/// The variable v10 is printed. Floats and Booleans as integers come with a twin, w10.
std::string RandomCall::format_declarations(std::string_view annotation) const {
  std::string text;
  std::string twins;
  for (int v = 10; const auto& [kind, domain] : variables_) {
    const auto [min, max] = std::ranges::minmax(domain);
    Values sorted = domain;
    std::ranges::sort(sorted);
    const std::string type = kind == 's'   ? "set of " + format_literal('s', max)
                             : kind == 'b' ? "bool"
                                           : std::format("{{{}}}", join(sorted, ","));
    const bool fixed_boolean = kind == 'b' && min == max;
    const bool unbounded = kind == 'i' && unbounded_;
    if (unbounded) twins += std::format("constraint set_in(v{}, {});\n", v, type);
    text += std::format("var {}: v{}{}{};\n", unbounded ? "int" : type, v, annotation,
                        fixed_boolean ? " = " + format_literal('b', min) : "");
    if (kind == 'f') {
      text += std::format("var {}.0..{}.0: w{};\n", min, max, v);
      twins += std::format("constraint int2float(v{0}, w{0});\n", v);
    } else if (kind == 'i' && booleans_ && min >= 0 && max <= 1) {
      text += std::format("var bool: w{};\n", v);
      twins += std::format("constraint bool2int(w{0}, v{0});\n", v);
    }
    ++v;
  }
  return text + twins;
}

std::string RandomCall::format_argument(int k) const {
  const char kind = parameters_[k].kind;
  std::vector<std::string> words;
  for (int i = 0; const int v : operands_[k]) {
    words.push_back(v < 0 ? format_literal(kind, planted_[k][i])
                          : std::format("{}{}", kind == 'f' ? 'w' : 'v', v + 10));
    ++i;
  }
  return parameters_[k].length.empty() ? words[0] : std::format("[{}]", join(words, ", "));
}

std::string RandomCall::flatzinc() const {
  std::vector<std::string> arguments(parameters_.size());
  for (int k = 0; k < length(parameters_); ++k) arguments[k] = format_argument(k);
  return std::format("{}constraint {}{}({}){};\n{}", format_declarations(" :: output_var"),
                     native_.name, suffix_, join(arguments, ", "), level_, search_);
}

std::string RandomCall::minizinc() const {
  std::string text = format_declarations("");
  for (int k = 0; const Parameter& parameter : parameters_) {
    const std::string type = std::format("{}{}", parameter.constant ? "" : "var ",
                                         parameter.kind == 's'   ? "set of int"
                                         : parameter.kind == 'b' ? "bool"
                                                                 : "int");
    const int first = first_indices_[parameter.length == "n" ? 0 : 1];
    text += parameter.length.empty()
                ? std::format("{}: a{} = {};\n", type, k, format_argument(k))
                : std::format("array[int] of {}: a{} = array1d({}..{}, {});\n", type, k, first,
                              first + parameter.size - 1, format_argument(k));
    ++k;
  }
  const std::string control = suffix_.empty() ? ""
                                              : std::format("a{} {} ", parameters_.size() - 1,
                                                            suffix_ == "_imp" ? "->" : "<->");
  text += std::format("constraint {}({}){};\n", control, native_.name, level_);

  // Flattening drops fixed variables from the output, but not from an array that has a free one.
  text += std::format("array[1..{}] of var -9..9999: shown; constraint shown[1] in 0..1;\n",
                      1 + variables_.size());
  for (int v = 10; const Variable& variable : variables_) {
    const std::string set = std::format("sum(e in ub(v{0}))(pow(2, e + 2) * (e in v{0}))", v);
    text += std::format("constraint shown[{}] = {};\n", v - 8,
                        variable.kind == 's' ? set : std::format("v{}", v));
    ++v;
  }
  return text + search_ + "output [show(shown)];\n";
}

/// Some faults only show in some orders of search.
std::string RandomCall::random_search() {
  const std::vector<std::string> choices{"indomain_min", "indomain_max", "indomain_median",
                                         "indomain_split", "indomain_reverse_split"};
  std::vector<std::string> steps;
  for (int v = 10; const Variable& variable : variables_) {
    const char* type = variable.kind == 's' ? "set" : variable.kind == 'b' ? "bool" : "int";
    steps.push_back(std::format("{}_search([v{}], input_order, {}, complete)", type, v++,
                                choices[random_.draw_index(type[0] == 'i' ? length(choices) : 2)]));
  }
  random_.shuffle(steps);
  if (steps.size() < 2 || random_.draw_bernoulli(0.3)) return "solve satisfy;\n";
  return std::format("solve :: seq_search([{}]) satisfy;\n", join(steps, ", "));
}

std::vector<Values> RandomCall::list_assignments(bool satisfying) const {
  std::vector<Values> found;
  Arguments arguments = planted_;
  Values values(variables_.size());
  for (std::int64_t number = 0; number < assignments_; ++number) {
    std::int64_t rest = number;
    for (int v = 0; const Variable& variable : variables_) {
      values[v++] = variable.domain[rest % length(variable.domain)];
      rest /= length(variable.domain);
    }
    for (std::size_t k = 0; k < operands_.size(); ++k) {
      for (std::size_t i = 0; i < operands_[k].size(); ++i) {
        if (operands_[k][i] >= 0) arguments.values[k][i] = values[operands_[k][i]];
      }
    }
    if (holds(arguments) == satisfying) found.push_back(values);
  }
  return found;
}

std::vector<Values> read_solutions(const std::string& output) {
  std::vector<Values> found;
  Values values;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('v')) values.push_back(read_value(line.substr(line.find('=') + 2)));
    if (line.starts_with('-')) found.push_back(std::exchange(values, {}));
  }
  return found;
}

}  // namespace graft::test
