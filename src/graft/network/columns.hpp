#pragma once

// Feature columns that are named where they are computed. The names live in the row's type, so they
// cost nothing at run time and cannot diverge from the values.
//
//     auto node_row(float degree, bool fixed) {
//       return Row{column<"inverse_degree">(1 / (degree + 1)), column<"fixed">(fixed)};
//     }
//
//     Schema schema{"mine", column_names(&node_row), column_names(&move_row)};
//     residual.add_node(node_row(degree, fixed));

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace graft {

/// A string literal in a form that can be a template argument.
template <std::size_t Size>
struct ColumnName {
  constexpr ColumnName(const char (&literal)[Size]) {
    for (std::size_t i = 0; i < Size; ++i) characters[i] = literal[i];
  }

  std::array<char, Size> characters{};
};

/// One feature's value, with its name in its type.
template <ColumnName Name>
struct Column {
  static constexpr std::string_view name{Name.characters.data(), Name.characters.size() - 1};
  static_assert(!name.empty() && name.find(',') == std::string_view::npos,
                "a policy file separates names by commas, so a name must not be empty or hold one");

  float value;
};

/// Names a feature. The value may be a number of any type, or a bool.
template <ColumnName Name, class Number>
constexpr Column<Name> column(Number value) {
  return {static_cast<float>(value)};
}

/// The features of one node or move.
template <class... Columns>
struct Row {
  constexpr explicit Row(Columns... columns) : values{columns.value...} {}

  static std::vector<std::string> names() { return {std::string(Columns::name)...}; }

  std::array<float, sizeof...(Columns)> values;
};

/// The names of the columns in the Row that a function returns, in order. It is not called.
template <class Result, class... Arguments>
std::vector<std::string> column_names(Result (* /*function*/)(Arguments...)) {
  return Result::names();
}
template <class Result, class Class, class... Arguments>
std::vector<std::string> column_names(Result (Class::* /*function*/)(Arguments...)) {
  return Result::names();
}
template <class Result, class Class, class... Arguments>
std::vector<std::string> column_names(Result (Class::* /*function*/)(Arguments...) const) {
  return Result::names();
}

}  // namespace graft
