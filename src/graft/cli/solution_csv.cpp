#include <format>

#include "graft/base/tables/table.hpp"
#include "graft/base/text.hpp"
#include "graft/cli/output.hpp"

namespace graft::cli {
namespace {

/// Splits at the commas that are not inside a set.
std::vector<std::string_view> split_list(std::string_view text) {
  std::vector<std::string_view> items;
  while (!(text = trim(text)).empty()) {
    const std::size_t end =
        std::min(text.find(',', text[0] == '{' ? text.find('}') : 0), text.size());
    items.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return items;
}

/// `array` is written as "array2d(1..2, 0..3, [5, 6, ...])".
void add_array_rows(std::string_view name, std::string_view array, std::string& table) {
  const std::size_t sets = array.find('(') + 1;
  const std::size_t list = array.find('[');
  const auto values = split_list(array.substr(list + 1, array.rfind(']') - list - 1));
  if (values.empty()) return;
  std::vector<int> first;
  std::vector<int> last;
  for (const std::string_view range : split_list(array.substr(sets, list - sets))) {
    first.push_back(std::stoi(std::string(range)));
    last.push_back(std::stoi(std::string(range.substr(range.find("..") + 2))));
  }
  std::vector<int> index = first;
  for (const std::string_view value : values) {
    table += std::format("{},{}\n", escape_csv_field(std::format("{}[{}]", name, join(index, ","))),
                         escape_csv_field(value));
    for (int i = length(index) - 1; i >= 0 && ++index[i] > last[i]; --i) index[i] = first[i];
  }
}

}  // namespace

std::string ResultFormatter::to_csv() const {
  const Listing listing = facts_.form->listing(result_.solution);
  const bool is_tour = facts_.form == Form::tour;
  std::string table = listing.values ? "variable,value\n" : "vertex\n";
  if (is_tour) table = "position,city\n";
  if (facts_.form == Form::colouring) table = "vertex,colour\n";
  for (int i = 0; i < length(listing.vertices); ++i) {
    if (is_tour) table += std::format("{},", i + 1);
    table += escape_csv_field(facts_.name(listing.vertices[i]));
    table += listing.values ? std::format(",{}\n", (*listing.values)[i]) : "\n";
  }
  return table;
}

std::string ResultFormatter::to_flatzinc_csv() const {
  std::string_view printed = printed_;
  std::string table = "variable,value\n";
  for (std::size_t end = 0; (end = printed.find(";\n")) != std::string_view::npos;
       printed.remove_prefix(end + 2)) {
    const std::size_t equals = printed.find('=');
    const std::string_view name = trim(printed.substr(0, equals));
    const std::string_view value = trim(printed.substr(equals + 1, end - equals - 1));
    if (value.starts_with("array")) {
      add_array_rows(name, value, table);
    } else {
      table += std::format("{},{}\n", escape_csv_field(name), escape_csv_field(value));
    }
  }
  return table;
}

}  // namespace graft::cli
