#include "graft/base/tables/titles.hpp"

#include <algorithm>
#include <cctype>

#include "graft/base/buffer.hpp"
#include "graft/base/text.hpp"

namespace graft {
namespace {

/// Whether `name` is `key` with any number of affixes on either side.
bool equals_with_affixes(std::string_view name, std::string_view key) {
  // "idx" and "id_x" are identifiers, not the coordinate x.
  const bool is_quantity = key.size() == 1 && key >= "w";
  for (std::size_t size = 0; name != key && std::exchange(size, name.size()) != name.size();) {
    // pandas gives the title "Unnamed: 0" to row labels that it has read back as a column.
    for (const std::string_view affix :
         {"unnamed0", "index", "node", "vertex", "edge", "stop", "coordinate", "coord", "id"}) {
      if (is_quantity && (affix == "id" || affix == "index")) continue;
      if (name.starts_with(affix)) name.remove_prefix(affix.size());
      if (name.ends_with(affix)) name.remove_suffix(affix.size());
    }
  }
  return name == key;
}

}  // namespace

std::vector<std::string> split_title(std::string_view title) {
  std::vector<std::string> words;
  const auto is_word_character = [](unsigned char c) { return c >= 0x80 || std::isalnum(c) != 0; };
  unsigned char previous = ' ';
  for (const unsigned char c : title.substr(0, title.find_first_of("(["))) {
    if (is_word_character(c)) {
      const bool camel_case = std::islower(previous) != 0 && std::isupper(c) != 0;
      if (camel_case || !is_word_character(previous)) words.emplace_back();
      words.back() += static_cast<char>(std::tolower(c));
    }
    previous = c;
  }
  return words;
}

bool matches_title(std::string_view title, TitleKeys keys) {
  if (parse_number(title)) return false;
  const std::string name = join(split_title(title), "");
  return std::ranges::any_of(keys, [&](auto key) { return equals_with_affixes(name, key); });
}

std::vector<int> find_columns(Titles titles, TitleKeys keys) {
  std::vector<int> columns;
  for (const std::string_view key : keys) {
    for (int column = 0; column < length(titles); ++column) {
      if (matches_title(titles[column], {key})) columns.push_back(column);
    }
    if (!columns.empty()) break;
  }
  return columns;
}

bool are_default_titles(Titles titles) {
  for (int column = 0; column < length(titles); ++column) {
    if (titles[column] != std::to_string(column)) return false;
  }
  return titles.size() > 1;
}

}  // namespace graft
