#include "graft/base/tables/data_table.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <format>
#include <ranges>
#include <set>

namespace graft {
namespace {

/// The zero-based index, if an entry of --columns is a column number.
std::optional<int> parse_column_index(std::string_view entry) {
  const double number = parse_number(trim(entry)).value_or(0);
  if (number < 1 || number > 1e6 || number != std::floor(number)) return std::nullopt;
  return static_cast<int>(number) - 1;
}

bool are_column_numbers(const std::vector<std::string>& entries) {
  return std::ranges::all_of(entries, [](const auto& e) { return !!parse_column_index(e); });
}

/// The columns whose title equals `entry`: exactly, or else in another letter case.
std::vector<int> find_exact_title(Titles titles, std::string_view entry) {
  std::vector<int> exact;
  std::vector<int> case_insensitive;
  for (int column = 0; column < length(titles); ++column) {
    if (titles[column] == trim(entry)) exact.push_back(column);
    if (to_lower(titles[column]) == to_lower(trim(entry))) case_insensitive.push_back(column);
  }
  return exact.empty() ? case_insensitive : exact;
}

std::string join_truncated(const std::vector<std::string>& items) {
  constexpr std::size_t max_items = 12;
  return join(items | std::views::take(max_items), ", ") +
         (items.size() > max_items ? ", ..." : "");
}

}  // namespace

DataTable::DataTable(const Lines& lines, const ReadOptions& options, const TableKind& kind)
    : row(lines), kind_(kind) {
  read_header(options);
  if (sample.empty() && titles.empty()) {
    throw InputError("{} has no row with {}", lines.path(), kind.record);
  }
  if (titles.empty() && sample.size() > 1 && sample[0].size() == 1) {
    throw InputError("{}: the first row has just the number {}; if it is a row count, remove it",
                     lines.path(), make_excerpt(sample[0][0]));
  }
  column_count = length(titles);
  if (titles.empty() || (!options.columns.empty() && parse_column_index(options.columns[0]))) {
    column_count = std::max(column_count, length(sample[0]));
  }
  select_columns(options.columns);
}

void DataTable::read_header(const ReadOptions& options) {
  constexpr int sample_size = 200;
  constexpr int max_captions = 10;
  Table lookahead = row;
  while (length(sample) < sample_size && lookahead.next()) {
    sample.emplace_back(std::from_range, lookahead.fields());
    quoted_rows_.push_back(trim(lookahead.lines().line()).starts_with('"'));
  }
  if (sample.empty()) return;
  Fields comment = lookahead.get_header_comment();
  if (!comment.empty()) comment[0] = trim(comment[0].substr(1));
  if (comment.size() > sample[0].size() && comment[0].empty()) comment.erase(comment.begin());

  const bool by_title = !are_column_numbers(options.columns);
  const bool prefer_data = to_lower(options.format) == "edges";
  const auto has_titles = [&](const Fields& fields) {
    return !by_title
               ? kind_.has_known_titles(fields)
               : std::ranges::all_of(options.columns, [&](const std::string& entry) {
                   return parse_column_index(entry) || !find_exact_title(fields, entry).empty();
                 });
  };
  std::optional<int> header;
  for (int i = 0; !header && i < std::min(max_captions, length(sample)); ++i) {
    if (has_titles(sample[i]) && (by_title || is_header(i, true, prefer_data))) header = i;
  }
  if (!header && has_titles(comment) &&
      (by_title || (comment.size() == sample[0].size() && !has_word_above_numbers(0, 1)))) {
    titles = comment;
    return;
  }
  if (!header && by_title) fail("no header has the titles " + join(options.columns, ","));
  while (!header && caption_count_ < max_captions && is_caption(caption_count_)) ++caption_count_;
  if (!header && is_header(caption_count_, false, prefer_data)) header = caption_count_;
  if (header) {
    titles = sample[caption_count_ = *header];
    if (lacks_row_label_title(*header)) titles.insert(titles.begin(), "");
  }
  const int skipped_rows = header ? *header + 1 : caption_count_;
  is_plain_text = row.separator() == ' ' && caption_count_ == 0 && !quoted_rows_.back();
  sample.erase(sample.begin(), sample.begin() + skipped_rows);
  for (int i = 0; i < skipped_rows; ++i) row.next();
}

/// A row is a header if it cannot be data, and is rejected if it can be either.
bool DataTable::is_header(int index, bool known_titles, bool prefer_data) const {
  const Fields& fields = sample[index];
  const bool is_last = index + 1 == length(sample);
  if (is_last && !known_titles) return false;
  const Fields& next_row = sample[is_last ? index : index + 1];
  const bool above_row_labels = fields[0].empty() && !next_row[0].empty();
  const bool above_numbers = has_word_above_numbers(index, index + 1);
  const auto strip_digits = [](std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
  };
  // "v1" above "v3" is a vertex name.
  const bool is_numbered_name = !is_last && strip_digits(fields[0]) != fields[0] &&
                                strip_digits(fields[0]) == strip_digits(next_row[0]);
  if (above_row_labels && are_default_titles(Titles(fields).subspan(1))) return true;
  bool certain = known_titles && above_numbers;
  if (!certain && (row.has_number(fields) || is_numbered_name)) return false;
  certain = certain || above_row_labels || lacks_row_label_title(index);
  if (!certain) {
    const auto is_letter = [](std::string_view field) { return field.size() == 1; };
    // Where headers are rare, letters such as u and v are as likely to be names.
    const bool is_likely =
        above_numbers ||
        (known_titles && (kind_.usually_has_header || !std::ranges::all_of(fields, is_letter)));
    const bool is_possible =
        known_titles || kind_.usually_has_header ||
        (fields.size() > 1 && fields[0].ends_with('1') && fields[1].ends_with('2')) ||
        has_word_above_numbers(index, index + 2);
    if (!is_likely && (!is_possible || shares_field_with_other_row(index))) return false;
    certain = is_likely && !(kind_.words_may_be_data && shares_field_with_other_row(index));
  }
  // Known titles below a row that can be data may be vertex names.
  const bool follows_data =
      std::ranges::any_of(sample | std::views::take(index), [&](const Fields& above) {
        return std::ranges::equal(above, next_row, [&](auto field, auto data) {
          return !field.empty() && (row.parse(field) || !row.parse(data));
        });
      });
  if (certain != follows_data) return certain;
  if (prefer_data) return false;
  throw InputError(
      "{}: the row '{}' may be a header or data; if it is a header, give --columns with its "
      "titles{}",
      row.lines().path(), make_excerpt(join(fields, ",")),
      kind_.words_may_be_data ? ", and if it is an edge, give --format edges" : "");
}

/// A caption has another width than the last row, and words where that row starts with numbers.
bool DataTable::is_caption(int index) const {
  const Fields& fields = sample[index];
  const Fields& last = sample.back();
  if (fields.size() == last.size() || last.size() < 2 || lacks_row_label_title(index)) return false;
  if (sample[index + 1].size() == fields.size() && row.has_number(sample[index + 1])) return false;
  if (!row.parse(last[1]) || (fields.size() > 1 && row.parse(fields[1]))) return false;
  return row.parse(last[0]) ? row.is_word(fields[0]) : !row.has_number(fields);
}

/// R's write.table() quotes titles and row labels, and gives the labels no title.
bool DataTable::lacks_row_label_title(int index) const {
  return index + 1 < length(sample) && sample[index].size() + 1 == sample[index + 1].size() &&
         quoted_rows_[index] && quoted_rows_[index + 1] && std::isblank(row.separator()) != 0;
}

bool DataTable::has_word_above_numbers(int index, int first_data_row) const {
  return std::ranges::any_of(std::views::iota(0, length(sample[index])), [&](int column) {
    return row.is_word(sample[index][column]) &&
           compute_statistics(column, first_data_row).is_numeric();
  });
}

bool DataTable::shares_field_with_other_row(int index) const {
  std::set<std::string_view> names(std::from_range, sample[index]);
  names.erase("");
  const auto is_name = [&](std::string_view field) { return names.contains(field); };
  Table table = row;
  for (int i = 0; table.next(); ++i) {
    if (i != index && std::ranges::any_of(table.fields(), is_name)) return true;
  }
  return false;
}

void DataTable::select_columns(const std::vector<std::string>& entries) {
  for (int column = 0; entries.empty() && column < column_count; ++column) {
    const bool is_row_label = column < length(titles) && columns.empty() &&
                              (titles[column].empty() || titles[column].starts_with("Unnamed: 0"));
    if (!is_row_label) columns.push_back(column);
  }
  if (entries.size() == 1 || entries.size() > 3) {
    throw InputError("--columns takes two or three columns, not {}", entries.size());
  }
  for (const std::string& entry : entries) {
    // A number is a title only beside an entry that cannot be a column number, as in pandas's 0,1.
    const std::vector<int> matches =
        are_column_numbers(entries) ? std::vector<int>() : find_exact_title(titles, entry);
    const int column =
        matches.empty() ? *parse_column_index(entry) : require_unique(matches, "'" + entry + "'");
    if (column >= column_count) fail(std::format("there is no column {}", column + 1));
    if (std::ranges::contains(columns, column)) fail(format_column(column) + " is chosen twice");
    columns.push_back(column);
  }
  allows_ragged_rows_ = titles.empty() && !entries.empty();
}

bool DataTable::next() {
  if (!row.next()) return false;
  const int field_count = length(row.fields());
  if (!allows_ragged_rows_ &&
      (titles.empty() ? field_count != column_count : field_count > column_count)) {
    row.lines().fail(
        "{} field{} where the {} has {}; quote names that contain separators, or give --columns "
        "with the column numbers, or --format",
        field_count, field_count == 1 ? "" : "s", titles.empty() ? "first row" : "header",
        column_count);
  }
  if (std::ranges::equal(row.fields(), titles) && !are_default_titles(titles)) {
    row.lines().fail("the header is repeated; are these two tables?");
  }
  return true;
}

ColumnStatistics DataTable::compute_statistics(int column, int first_row) const {
  ColumnStatistics statistics;
  double first_number = 0;
  for (int i = first_row; i < length(sample); ++i) {
    const std::string_view field = column < length(sample[i]) ? sample[i][column] : "";
    const std::optional<double> number = row.parse(field);
    if (!number && statistics.first_word.empty()) statistics.first_word = field;
    if (!number) continue;
    if (statistics.number_count++ == 0) first_number = *number;
    if (*number == std::floor(*number)) ++statistics.integer_count;
    if (statistics.counter_length == i && *number == first_number + i) ++statistics.counter_length;
  }
  return statistics;
}

int DataTable::require_unique(const std::vector<int>& candidates, std::string_view role) const {
  if (candidates.size() == 1) return candidates[0];
  fail(std::format("columns {} and {} could both be {}", candidates[0] + 1, candidates[1] + 1,
                   role));
}

std::string DataTable::format_column(int column) const {
  return get_title(column).empty() ? std::format("column {}", column + 1)
                                   : std::format("'{}'", make_excerpt(get_title(column)));
}

void DataTable::fail(std::string_view cause) const {
  std::vector<std::string> labels;
  for (const std::string_view field : titles.empty() ? sample[0] : titles) {
    labels.push_back(std::format("{} '{}'", labels.size() + 1, make_excerpt(field)));
  }
  throw InputError("{}: {}; choose the columns with --columns, by title or number (the {} has {})",
                   row.lines().path(), cause, titles.empty() ? "first row" : "header",
                   join_truncated(labels));
}

InputDescription DataTable::describe(const std::vector<std::pair<std::string_view, int>>& roles,
                                     std::vector<std::string>& notes) const {
  if (titles.empty() && row.separator() != ' ' && are_default_titles(sample[0])) {
    notes.push_back(std::format(
        "the first row was read as {}; if it is the header that pandas writes, give --columns {}",
        kind_.record, join(sample[0], ",")));
  }
  std::string text;
  for (const auto& [role, column] : roles) {
    text += std::format("{}{} = {}", text.empty() ? "" : ", ", role, format_column(column));
  }
  std::vector<std::string> ignored;
  for (int column = 0; column < column_count; ++column) {
    if (!std::ranges::contains(std::views::values(roles), column))
      ignored.push_back(format_column(column));
  }
  InputDescription reading{
      {"columns", ignored.empty() ? text : text + "; ignored: " + join_truncated(ignored)},
      {"header", titles.empty() ? std::format("none: the first row was read as {}", kind_.record)
                                : make_excerpt(join(titles, ", "))}};
  if (const int count = caption_count_ + row.get_skipped_line_count(); count > 0) {
    reading.emplace_back(
        "skipped", std::format("{} line{} of title or comment", count, count == 1 ? "" : "s"));
  }
  return reading;
}

}  // namespace graft
