#pragma once

#include <deque>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graft/base/text.hpp"

namespace graft {

using Fields = std::vector<std::string_view>;

/// A cursor over the rows of delimited text. It detects the separator (comma, semicolon, tab, bar
/// or space), unquotes fields, and skips comments and empty rows. A copy serves as a lookahead.
class Table {
 public:
  explicit Table(Lines lines);

  /// Moves to the next row; false at the end.
  bool next();
  /// The row's fields without trailing empty ones. Their text stays valid as long as the table.
  std::span<const std::string_view> fields() const { return fields_; }
  /// The first field of this row that equals one of the lower-case titles, in any letter case.
  std::optional<int> column(std::initializer_list<std::string_view> titles) const;

  /// The number in `field`, with this table's decimal mark.
  std::optional<double> parse(std::string_view field) const;
  /// Whether the field is neither empty nor a number.
  bool is_word(std::string_view field) const { return !field.empty() && !parse(field); }
  bool has_number(std::span<const std::string_view> fields) const;
  /// Empty if the row has no such column.
  std::string_view get_field(int column) const;
  bool is_number(int column) const;
  double number(int column, std::string_view description) const;
  /// The field's text; throws InputError if it is empty. `description` names it in the message.
  std::string_view text(int column, std::string_view description) const;

  const Lines& lines() const { return lines_; }
  char separator() const { return separator_; }
  /// The fields of the last comment above the first row, where some programs write the header.
  const Fields& get_header_comment() const { return header_comment_; }
  /// The number of one-field captions, and of comments between rows, skipped so far.
  int get_skipped_line_count() const { return skipped_line_count_; }

 private:
  std::string_view split_fields(std::string_view line);
  std::optional<std::string_view> consume_quoted(std::string_view& rest);
  bool is_comment(std::string_view line) const;

  Lines lines_;
  char separator_ = ' ';
  bool decimal_commas_ = false;
  /// Of the first rows without a comment character: whether they start with numbers, and their
  /// width.
  bool rows_start_with_number_ = false;
  std::size_t row_width_ = 0;
  bool started_ = false;
  int skipped_line_count_ = 0;
  Fields fields_;
  Fields header_comment_;
  std::shared_ptr<std::deque<std::string>> unescaped_ = std::make_shared<std::deque<std::string>>();
};

/// The text as one CSV field that no spreadsheet takes for a formula.
std::string escape_csv_field(std::string_view text);
/// The text of such a field, as Table gives it.
std::string unescape_csv_field(std::string_view field);

}  // namespace graft
