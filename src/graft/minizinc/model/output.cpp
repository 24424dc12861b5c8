#include "graft/minizinc/model/output.hpp"

#include <charconv>
#include <format>

#include "graft/base/text.hpp"

namespace graft::flatzinc {
namespace {

std::string format_set(const IntSet& set) {
  if (set.ranges().size() != 1) return std::format("{{{}}}", join(set.list_elements(), ", "));
  return std::format("{}..{}", set.get_hull().min, set.get_hull().max);
}

std::string format_float(double value) {
  constexpr double min_scientific = 1e15;
  const bool is_plain = value == 0 || (std::abs(value) >= 1e-7 && std::abs(value) < min_scientific);
  std::array<char, 64> buffer{};
  const auto style = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
  std::string text(buffer.begin(),
                   std::to_chars(buffer.begin(), buffer.end(), value + 0.0, style).ptr);
  if (!text.contains('.')) text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

std::string format_operand(const FlatModel& model, const Assignment& assignment, const Operand& x) {
  if (x.type == Type::set) return format_set(assignment.get_set(model, x));
  if (x.type == Type::real) return format_float(assignment.get_number<double>(model, x));
  const auto value = assignment.get_number<std::int64_t>(model, x);
  return x.type == Type::integer ? std::to_string(value) : value == 1 ? "true" : "false";
}

}  // namespace

std::string format_checked_solution(const FlatModel& model, const Assignment& assignment) {
  check_solution(model, assignment);
  std::string text;
  for (const auto& [name, value, index_sets] : model.outputs) {
    text.append(name).append(" = ");
    if (value.is_array) {
      text.append("array").append(std::to_string(index_sets.size())).append("d(");
      for (const auto& [min, max] : index_sets)
        text += min > max ? "{}, " : std::to_string(min) + ".." + std::to_string(max) + ", ";
      text += '[';
    }
    for (std::string_view separator; const Operand& x : value)
      text.append(std::exchange(separator, ", ")).append(format_operand(model, assignment, x));
    text += value.is_array ? "]);\n" : ";\n";
  }
  return text;
}

}  // namespace graft::flatzinc
