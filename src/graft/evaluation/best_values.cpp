#include "graft/evaluation/best_values.hpp"

#include <algorithm>
#include <filesystem>

#include "graft/base/files.hpp"
#include "graft/base/tables/table.hpp"

namespace graft {
namespace {

std::string get_file_name(const std::string& path) { return path.substr(path.rfind('/') + 1); }

std::ptrdiff_t common_suffix_length(const std::string& a, const std::string& b) {
  return std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
}

}  // namespace

BestValues::BestValues(const std::string& path, const std::string& problem) : path_(path) {
  const std::string text = read_file(path);
  int name = 0;
  std::optional<int> value;
  std::optional<int> problem_column;
  for (Table table(Lines(path, text)); table.next();) {
    if (rows_by_file_name_.empty() && !value) {
      value = table.column({"value", "best", "best known", "best_known", "objective", "optimum"});
      name = table.column({"file", "instance", "name"}).value_or(0);
      problem_column = table.column({"problem"});
      if (value || !table.is_number(1)) continue;
    }
    if (!value && table.fields().size() != 2) {
      table.lines().fail("expected a name and a value, or a header with 'file' and 'value'");
    }
    if (problem_column &&
        to_lower(table.text(*problem_column, "the problem")) != to_lower(problem)) {
      continue;
    }
    const std::string listed = to_lower(table.text(name, "the name"));
    rows_by_file_name_.insert(
        {get_file_name(listed), {listed, table.number(value.value_or(1), "the value")}});
  }
  if (rows_by_file_name_.empty()) throw InputError("{} lists no best value for {}", path, problem);
}

std::optional<double> BestValues::find(const std::string& instance) const {
  for (std::filesystem::path path = to_lower(instance);; path.replace_extension()) {
    std::ptrdiff_t longest = -1;
    std::optional<double> found;
    bool ambiguous = false;
    const auto [first, last] = rows_by_file_name_.equal_range(get_file_name(path));
    for (auto row = first; row != last; ++row) {
      const auto& [listed, value] = row->second;
      const std::ptrdiff_t common = common_suffix_length(listed, path);
      if (common < longest) continue;
      ambiguous = common == longest && (ambiguous || value != found);
      longest = common;
      found = value;
    }
    if (ambiguous) throw InputError("{} lists different values for {}", path_, instance);
    if (found || !path.has_extension()) return found;
  }
}

}  // namespace graft
