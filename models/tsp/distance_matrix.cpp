// A square table of distances, with an optional header and optional row labels.

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <limits>
#include <mdspan>
#include <ranges>
#include <set>

#include "graft/base/tables/table.hpp"
#include "tsp/readers.hpp"

namespace graft::tsp {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

using Matrix = std::mdspan<double, std::dextents<int, 2>>;

struct MatrixShape {
  int size = 0;
  bool has_count_row = false;  ///< Whether the first row holds only the size.
  Fields titles;               ///< Empty if there is no header.
  Fields labels;               ///< Empty if the rows have no labels.
  std::vector<int> columns;    ///< The table column of each city.
  bool has_axis_titles = false;

  bool has_equal_labels() const { return !titles.empty() && titles == labels; }
};

/// Skips rows without numbers that are above a header, or whose width rules out a header.
void skip_captions(Table& table) {
  for (Table caption = table; caption.next() && !caption.has_number(caption.fields());
       table.next()) {
    Table below = caption;
    if (!below.next()) return;
    const int extra_fields = length(below.fields()) - length(caption.fields());
    const bool is_sentence = extra_fields < 0 && table.separator() == ' ';
    if (!is_sentence && extra_fields < (below.has_number(below.fields()) ? 2 : 0)) return;
  }
}

/// Matches columns to rows if each label in `label_column` is a word and one of the titles. Any
/// other column must hold remarks.
std::optional<MatrixShape> match_labels(Table table, const Fields& header, int label_column) {
  MatrixShape shape;
  std::set<int> other_columns(std::from_range, std::views::iota(0, length(header)));
  other_columns.erase(label_column);
  table.next();
  Table first_row = table;
  while (table.next()) {
    const std::string_view label = shape.labels.emplace_back(table.get_field(label_column));
    shape.columns.push_back(static_cast<int>(std::ranges::find(header, label) - header.begin()));
    if (!table.is_word(label) || other_columns.erase(shape.columns.back()) == 0 ||
        length(table.fields()) > length(header))
      return std::nullopt;
  }
  first_row.next();
  const auto is_remark = [&](int column) {
    return first_row.get_field(column).size() > 2 && !first_row.is_number(column);
  };
  if (shape.labels.size() < 2 || !std::ranges::all_of(other_columns, is_remark))
    return std::nullopt;
  shape.size = length(shape.labels);
  shape.titles = shape.labels;
  return shape;
}

/// Returns nullopt if the table is not square, apart from a header and row labels.
std::optional<MatrixShape> find_shape(const Table& start) {
  Table table = start;
  std::array<Fields, 2> top_rows;
  Fields first_column;
  int width = 0;
  std::int64_t field_count = 0;
  while (table.next() && length(first_column) <= width + 1) {
    if (first_column.size() < 2) top_rows.at(first_column.size()).assign_range(table.fields());
    first_column.push_back(table.fields().front());
    width = std::max(width, length(table.fields()));
    field_count += length(table.fields());
  }
  const auto& [first, second] = top_rows;
  const int height = length(first_column);
  for (const int label_column : {0, length(first) - 1}) {
    if (auto shape = match_labels(start, first, label_column)) return shape;
  }
  if (height < 2 || std::abs(height - width) > 1) return std::nullopt;
  // A square table has labels on both sides unless its first two rows show the same diagonal.
  const std::string_view diagonal = second.size() > 1 ? second[1] : "";
  const bool has_corner =
      length(first) < width
          ? length(second) == width && length(first) == width - 1
          : !table.parse(first[0]) &&
                (first[0] != diagonal || are_default_titles(Titles(first).subspan(1)));
  const bool has_both =
      height == width && (has_corner || (table.is_word(second[0]) && second[0] != diagonal));
  const bool has_header = has_both || height > width;
  MatrixShape shape;
  const int n = shape.size = height - static_cast<int>(has_header);
  shape.has_count_row = has_header && first.size() == 1 && table.parse(first[0]) == n;
  shape.has_axis_titles = has_point_titles(first) || has_point_titles(second);
  if (field_count < std::int64_t{n} * (n - 1) / 2) return std::nullopt;
  if (has_header && !shape.has_count_row) {
    if (length(first) < n) return std::nullopt;
    shape.titles.assign_range(Titles(first).last(n));
  }
  if (has_both || height < width) shape.labels.assign_range(Titles(first_column).last(n));
  for (int city = 0; city < n; ++city)
    shape.columns.push_back(city + (shape.labels.empty() ? 0 : 1));
  return shape;
}

/// Reads the entries, with NaN for those that are not numbers. Returns the first error below the
/// diagonal and the first above it.
std::array<std::string, 2> read_entries(Table& table, const MatrixShape& shape,
                                        std::vector<double>& entries) {
  const std::size_t n = shape.size;
  std::array<std::string, 2> errors;
  if (shape.has_count_row || !shape.titles.empty()) table.next();
  entries.reserve(n * n);
  for (std::size_t i = 0; table.next(); ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      const int column = shape.columns[j];
      const std::string_view text = table.get_field(column);
      entries.push_back(table.is_number(column) ? table.number(column, "an entry") : missing);
      if (!std::isnan(entries.back()) || i == j || !errors.at(j > i).empty()) continue;
      errors.at(j > i) = table.lines().format_with_location(std::format(
          "entry {} of the matrix's row is {}", j + 1,
          text.empty() ? "missing"
                       : std::format("'{}', which is not a number", make_excerpt(text))));
    }
  }
  return errors;
}

/// The entries off the diagonal. Index 0 is the lower triangle, and index 1 the upper.
struct EntryStatistics {
  std::array<std::int64_t, 2> number_counts{};
  std::array<std::int64_t, 2> zero_counts{};
  double min = missing;
  double max = missing;

  explicit EntryStatistics(Matrix matrix) {
    for (int i = 0; i < matrix.extent(0); ++i) {
      for (int j = 0; j < matrix.extent(1); ++j) {
        if (i == j || std::isnan(matrix[i, j])) continue;
        ++number_counts.at(j > i);
        zero_counts.at(j > i) += matrix[i, j] == 0;
        min = std::fmin(min, matrix[i, j]);
        max = std::fmax(max, matrix[i, j]);
      }
    }
  }
};

/// Whether a square table without --format is a matrix. Throws InputError if that is ambiguous.
bool detect_matrix(const Table& table, const MatrixShape& shape, Matrix matrix,
                   const EntryStatistics& entries, bool has_error) {
  const int n = shape.size;
  if (std::isnan(entries.min) || (shape.has_axis_titles && !shape.has_equal_labels())) return false;
  // Up to three columns may also be points, so their diagonal must be unmistakable.
  for (int i = 0; i < n; ++i) {
    const double entry = matrix[i, i];
    const bool is_filler = n <= 3 ? entry == matrix[0, 0] && entry > entries.max
                                  : entry <= entries.min || entry >= entries.max;
    if (!std::isnan(entry) && entry != 0 && !is_filler) return false;
  }
  const std::string& path = table.lines().path();
  if (n <= 3 && !shape.has_equal_labels()) {
    if (has_error ||
        (n == 2 && (matrix[0, 1] == 0 || std::islessgreater(matrix[0, 1], matrix[1, 0]))))
      return false;
    if (n == 2 || entries.zero_counts[0] + entries.zero_counts[1] > 0 ||
        (shape.labels.empty() && matrix[1, 0] == 1 && matrix[2, 0] == 2)) {
      throw InputError(
          "{} may be points or a distance matrix; give --format points or --format matrix", path);
    }
  }
  const auto parse = [&](std::string_view label) { return table.parse(label); };
  if (!shape.titles.empty() && !shape.labels.empty() && parse(shape.labels[0]) &&
      !std::ranges::is_sorted(shape.labels, {}, parse)) {
    throw InputError(
        "{}: the first row and column may be labels or distances; give --format matrix if they are "
        "labels, and otherwise put 0 in the corner",
        path);
  }
  if (n > 2 && entries.min < 0) {
    throw InputError(
        "{}: a negative entry may be a distance or mark a missing road; give --format matrix if it "
        "is a distance, and otherwise write a large number such as 1e30",
        path);
  }
  return true;
}

}  // namespace

std::optional<Cities> read_distance_matrix(const Lines& lines, bool is_explicit) {
  Table table(lines);
  skip_captions(table);
  const std::optional<MatrixShape> shape = find_shape(table);
  if (!shape) return std::nullopt;
  const int n = shape->size;
  const auto fail = [&](std::string_view cause) {
    throw InputError("{}: {}", lines.path(), cause);
  };
  if (n > max_cities) fail(std::format("the matrix has {} rows; the limit is {}", n, max_cities));
  if (shape->titles != shape->labels && std::ranges::is_permutation(shape->titles, shape->labels)) {
    fail("the matrix's columns are in another order than its rows; sort both alike");
  }
  Cities cities;
  cities.count = n;
  cities.metric = Metric::matrix;
  const std::array errors = read_entries(table, *shape, cities.matrix);
  const Matrix matrix(cities.matrix.data(), n, n);
  const EntryStatistics entries(matrix);
  const bool mirrored = (entries.number_counts[0] == 0) != (entries.number_counts[1] == 0);
  const std::string& error =
      errors.at(mirrored ? entries.number_counts[1] > 0 : !errors[1].empty());
  if (!is_explicit && !detect_matrix(table, *shape, matrix, entries, !error.empty()))
    return std::nullopt;
  if (!error.empty())
    throw InputError("{}; where there is no road, write a large number such as 1e30", error);
  const auto [min_zeros, max_zeros] = std::ranges::minmax(entries.zero_counts);
  if (n > 2 && !mirrored && min_zeros == 0 && max_zeros == std::int64_t{n} * (n - 1) / 2) {
    fail(
        "one triangle of the matrix is all zeros, which may be distances or gaps; leave it empty "
        "to mirror the other, or use TSPLIB's format");
  }
  for (int i = 0; i < n; ++i) {
    matrix[i, i] = 0;
    for (int j = 0; j < i; ++j) {
      if (mirrored) matrix[i, j] = matrix[j, i] = std::fmax(matrix[i, j], matrix[j, i]);
      cities.symmetric = cities.symmetric && matrix[i, j] == matrix[j, i];
    }
  }
  std::set<std::string_view> distinct_names;
  for (const std::string_view name : shape->labels.empty() ? shape->titles : shape->labels) {
    if (name.empty()) fail("a row of the matrix lacks its label");
    if (!distinct_names.insert(name).second)
      fail(std::format("'{}' is listed twice", make_excerpt(name)));
    cities.names.emplace_back(name);
  }
  cities.reading = {
      {"columns", std::format("a {0} by {0} distance matrix{1}", n,
                              shape->labels.empty() ? "" : ", with a name in each row")},
      {"header", shape->titles.empty() ? "none: the first row was read as distances"
                                       : "a title for each city"},
      {"weights",
       mirrored ? "one triangle, for both directions" : "from each row's city to each column's"},
      {"unit", "that of the entries"}};
  return cities;
}

}  // namespace graft::tsp
