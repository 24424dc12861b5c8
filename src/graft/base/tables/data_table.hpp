#pragma once

// Header detection and column selection for edge lists and points; see docs/inputs.md.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "graft/base/buffer.hpp"
#include "graft/base/read_options.hpp"
#include "graft/base/tables/table.hpp"
#include "graft/base/tables/titles.hpp"

namespace graft {

/// What a reader expects of a table.
struct TableKind {
  bool (*has_known_titles)(Titles);
  std::string_view record;  ///< What a row represents, such as "an edge".
  bool words_may_be_data = false;
  bool usually_has_header = false;
};

/// The content of one column in a table's first rows.
struct ColumnStatistics {
  int number_count = 0;
  int integer_count = 0;
  int counter_length = 0;  ///< The number of leading rows that increase in steps of 1.
  std::string_view first_word;

  bool is_numeric() const { return number_count > 0 && first_word.empty(); }
  bool has_only_integer_numbers() const {
    return number_count > 0 && integer_count == number_count;
  }
  bool is_integral() const { return is_numeric() && has_only_integer_numbers(); }
};

/// A cursor over the data rows of a table, with its header and the columns that --columns selects.
class DataTable {
 public:
  /// Throws InputError if a row may be a header or data and `options` does not say which.
  DataTable(const Lines& lines, const ReadOptions& options, const TableKind& kind);

  /// Moves to the next data row, which must fit the header or the first row; false at the end.
  bool next();
  std::string_view get_title(int column) const {
    return column < length(titles) ? titles[column] : "";
  }
  /// Such as "'cost'", or "column 3" if it has no title.
  std::string format_column(int column) const;
  ColumnStatistics compute_statistics(int column, int first_row = 0) const;
  /// The only element of `candidates`; throws InputError if there are several.
  int require_unique(const std::vector<int>& candidates, std::string_view role) const;
  /// Throws InputError with `cause`, the table's columns and the advice to give --columns.
  [[noreturn]] void fail(std::string_view cause) const;
  /// The entries "columns", "header" and "skipped". Call it after the last row.
  InputDescription describe(const std::vector<std::pair<std::string_view, int>>& roles,
                            std::vector<std::string>& notes) const;

  Table row;
  Fields titles;               ///< Empty if there is no header.
  std::vector<Fields> sample;  ///< The first data rows.
  int column_count = 0;
  bool is_plain_text = false;  ///< Space-separated, without a caption or quoted row labels.
  /// Those of --columns, or else all but the untitled row labels of pandas and R.
  std::vector<int> columns;

 private:
  void read_header(const ReadOptions& options);
  bool is_header(int index, bool known_titles, bool prefer_data) const;
  bool is_caption(int index) const;
  bool lacks_row_label_title(int index) const;
  bool has_word_above_numbers(int index, int first_data_row) const;
  bool shares_field_with_other_row(int index) const;
  void select_columns(const std::vector<std::string>& entries);

  TableKind kind_;
  int caption_count_ = 0;
  std::vector<bool> quoted_rows_;
  bool allows_ragged_rows_ = false;
};

}  // namespace graft
