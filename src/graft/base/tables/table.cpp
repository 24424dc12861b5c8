#include "graft/base/tables/table.hpp"

#include <algorithm>

#include "graft/base/buffer.hpp"

namespace graft {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The position of the first separator outside brackets, or the text's size. Python writes tuples
/// and dictionaries without quotes, as in (0, 1) and {'weight': 2}.
std::size_t find_field_end(std::string_view text, char separator, bool& brackets_balanced) {
  std::size_t first = text.size();
  int depth = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char c = text[index];
    if (c == separator || (separator == ' ' && c == '\t')) {
      if (depth == 0) return index;
      first = std::min(first, index);
    } else if (c == '(' || c == '{' || c == '[') {
      depth += static_cast<int>(brackets_balanced);
    } else if (c == ')' || c == '}' || c == ']') {
      depth = std::max(0, depth - 1);
    }
  }
  if (depth == 0) return text.size();
  brackets_balanced = false;
  return first;
}

/// The first separator that most of the rows contain; a title or a name may hold another.
char find_separator(const Fields& rows) {
  for (const char candidate : {'\t', ';', '|', ','}) {
    int row_count = 0;
    bool in_last_row = false;
    for (const std::string_view row : rows) {
      std::string unquoted;
      bool quoted = false;
      for (const char c : row) {
        quoted ^= c == '"';
        if (!quoted) unquoted += c;
      }
      bool brackets_balanced = true;
      in_last_row = find_field_end(unquoted, candidate, brackets_balanced) < unquoted.size();
      row_count += in_last_row;
    }
    if (2 * row_count + in_last_row > length(rows)) return candidate;
  }
  return ' ';
}

Fields read_first_lines(Lines lines, std::string_view comment_marks) {
  constexpr int sample_size = 50;
  Fields rows;
  while (length(rows) < sample_size && lines.next_nonblank(comment_marks)) {
    rows.push_back(trim(lines.line()));
  }
  return rows;
}

/// Whether the line underlines a header, as in Markdown and by database shells.
bool is_horizontal_rule(std::string_view line) {
  return !is_digit(line.front()) && line.find_first_not_of("-+|: \t") == std::string_view::npos &&
         line.find("---") != std::string_view::npos;
}

}  // namespace

Table::Table(Lines lines) : lines_(std::move(lines)) {
  const Fields first_lines = read_first_lines(lines_, "#%");
  separator_ = find_separator(first_lines.empty() ? read_first_lines(lines_, "") : first_lines);
  // A header or a title may come first, but no word may follow a number.
  for (const std::string_view row : first_lines) {
    split_fields(row);
    if (fields_.empty()) continue;
    row_width_ = fields_.size();
    if (std::exchange(rows_start_with_number_, is_number(0)) && !rows_start_with_number_) break;
  }
  fields_.clear();
  const std::string_view text = separator_ == ';' ? lines_.rest() : "";
  for (std::size_t index = 1; index + 1 < text.size() && !decimal_commas_; ++index) {
    decimal_commas_ = text[index] == ',' && is_digit(text[index - 1]) && is_digit(text[index + 1]);
  }
}

bool Table::next() {
  while (lines_.next_nonblank()) {
    const std::string_view line = trim(lines_.line());
    if (is_horizontal_rule(line)) continue;
    const bool may_be_comment = line.front() == '#' || line.front() == '%';
    const std::string_view error = split_fields(may_be_comment ? line : lines_.line());
    if (may_be_comment && is_comment(line)) {
      if (!started_) header_comment_ = fields_;
      skipped_line_count_ += static_cast<int>(started_);
      continue;
    }
    if (!error.empty()) lines_.fail("{}", error);
    const bool is_caption = !started_ && fields_.size() == 1 && !is_number(0);
    skipped_line_count_ += static_cast<int>(is_caption);
    if (fields_.empty() || is_caption) continue;
    started_ = true;
    return true;
  }
  return false;
}

/// A name may begin with a comment mark too, as "#1 Main St" does. The line must have been split.
bool Table::is_comment(std::string_view line) const {
  const bool has_space_after_marker =
      line.size() == 1 || line[1] == ' ' || line[1] == '\t' || line[1] == line[0];
  if (has_space_after_marker || fields_.size() < 2) return true;
  const bool has_row_width = row_width_ == 0 || fields_.size() == row_width_;
  // Any sentence splits at spaces, so a matching width is weak evidence with that separator.
  const bool space_separated = separator_ == ' ';
  if (!rows_start_with_number_ && !space_separated) return !has_row_width && !started_;
  // Among numbered rows it may be a comment, a header, or a row that was commented out.
  const bool header = !started_ && !is_number(1);
  if (!has_row_width ||
      (rows_start_with_number_ && (space_separated || header || parse(fields_[0].substr(1)))))
    return true;
  lines_.fail("'{}' may be a comment or a row; put a space after the '{}', or quote the name",
              make_excerpt(line), line.front());
}

/// Fills `fields_`, and returns an error message or "".
std::string_view Table::split_fields(std::string_view line) {
  // Among rows with tabs, one that was typed with spaces looks the same in an editor.
  const bool space_separated =
      separator_ == '\t' && trim(line).find('\t') == std::string_view::npos &&
      (started_ || parse_number(trim(line).substr(0, trim(line).find(' '))));
  const char separator = space_separated ? ' ' : separator_;
  bool brackets_balanced = separator == ' ' || separator == ',';
  fields_.clear();
  for (std::string_view rest = line; !rest.empty();) {
    if (rest.front() == ' ' || (rest.front() == '\t' && separator != '\t')) {
      rest.remove_prefix(1);
      continue;
    }
    if (separator == ' ' && fields_.size() > 1 && rest.starts_with("# ")) break;
    std::optional<std::string_view> quoted;
    if (rest.front() == '"') {
      quoted = consume_quoted(rest);
      if (!quoted) return "a quote is not closed";
    }
    const std::string_view unquoted_part =
        rest.substr(0, find_field_end(rest, separator, brackets_balanced));
    if (quoted && !trim(unquoted_part).empty()) return "text follows a closing quote";
    fields_.push_back(trim(quoted.value_or(unquoted_part)));
    rest.remove_prefix(std::min(rest.size(), unquoted_part.size() + 1));
  }
  while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
  return "";
}

std::optional<std::string_view> Table::consume_quoted(std::string_view& rest) {
  std::size_t close = rest.find('"', 1);
  bool has_escapes = false;
  while (close != std::string_view::npos && rest.substr(close + 1).starts_with('"')) {
    has_escapes = true;
    close = rest.find('"', close + 2);
  }
  if (close == std::string_view::npos) return std::nullopt;
  const std::string_view content = rest.substr(1, close - 1);
  rest.remove_prefix(close + 1);
  if (!has_escapes) return content;
  std::string& text = unescaped_->emplace_back();
  for (std::size_t index = 0; index < content.size(); index += content[index] == '"' ? 2 : 1)
    text += content[index];
  return text;
}

std::optional<int> Table::column(std::initializer_list<std::string_view> titles) const {
  for (int i = 0; i < length(fields_); ++i) {
    if (std::ranges::find(titles, to_lower(fields_[i])) != titles.end()) return i;
  }
  return std::nullopt;
}

std::optional<double> Table::parse(std::string_view field) const {
  if (separator_ != ';') return parse_number(field);
  // Spreadsheets separate by semicolons where the comma is the decimal mark.
  std::string with_point(field);
  std::ranges::replace(with_point, ',', '.');
  return parse_number(with_point);
}

bool Table::has_number(std::span<const std::string_view> fields) const {
  return std::ranges::any_of(fields, [&](auto field) { return parse(field).has_value(); });
}

std::string_view Table::get_field(int column) const {
  return column < length(fields_) ? fields_[column] : "";
}

bool Table::is_number(int column) const { return parse(get_field(column)).has_value(); }

double Table::number(int column, std::string_view description) const {
  const std::string_view field = text(column, description);
  if (decimal_commas_ && field.size() > 4 && field.find('.') == field.size() - 4) {
    lines_.fail(
        "{} is '{}' among decimal commas, so its point may mark thousands; remove it or make it a "
        "comma",
        description, make_excerpt(field));
  }
  const std::optional<double> value = parse(field);
  return value ? *value : lines_.number(field, description);
}

std::string_view Table::text(int column, std::string_view description) const {
  if (get_field(column).empty()) {
    lines_.fail("{} is missing in '{}'", description, make_excerpt(lines_.line()));
  }
  return fields_[column];
}

std::string escape_csv_field(std::string_view text) {
  const bool formula = text.find_first_of("=+-@\t\r'") == 0 && !parse_number(text);
  if (!formula && text.find_first_of(",;|#%\"\t\r\n") == std::string_view::npos)
    return std::string(text);
  std::string field = formula ? "\"'" : "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

std::string unescape_csv_field(std::string_view field) {
  return std::string(field.substr(field.starts_with('\'') ? 1 : 0));
}

}  // namespace graft
