// Edge lists and CSV files: one edge per row, with arbitrary vertex names.

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "graft/base/tables/data_table.hpp"
#include "graft/graph/formats/formats.hpp"
#include "graft/graph/formats/name_table.hpp"
#include "graft/graph/formats/weight_reader.hpp"

namespace graft::formats {
namespace {

bool is_label_title(std::string_view title) {
  return is_identifier_title(title) || matches_title(title, {"label"});
}

/// The candidate columns for the source and for the target; both empty unless both are titled.
std::array<std::vector<int>, 2> find_endpoint_titles(Titles titles) {
  std::array columns{find_columns(titles, {"source", "from", "src", "origin"}),
                     find_columns(titles, {"target", "to", "dst", "tgt", "dest", "destination"})};
  if (!columns[0].empty() && !columns[1].empty()) return columns;
  // These titles have other meanings, such as dates, so they count only in the first columns.
  int first = 0;
  while (first < length(titles) &&
         (is_label_title(titles[first]) || is_weight_title(titles[first])))
    ++first;
  for (const int source : {first, first + 1}) {
    const int target = (2 * first) + 1 - source;
    if (first + 1 < length(titles) &&
        matches_title(titles[source], {"u", "1", "v1", "tail", "start"}) &&
        matches_title(titles[target], {"v", "2", "v2", "head", "end"})) {
      return {{{source}, {target}}};
    }
  }
  return {};
}

bool has_edge_titles(Titles titles) { return !find_endpoint_titles(titles)[0].empty(); }

/// Detects a square table whose row labels are its titles, or whose diagonal is a placeholder.
void reject_adjacency_matrix(const DataTable& table) {
  const std::vector<Fields>& rows = table.sample;
  const int offset = table.column_count - length(rows);
  if (offset < 0 || offset > 1 || table.column_count < 3) return;
  bool labelled = offset == 1;
  bool placeholder_diagonal = table.compute_statistics(table.column_count - 2).number_count > 0;
  for (int i = 0; i < length(rows); ++i) {
    labelled = labelled && rows[i][0] == table.get_title(i + 1);
    if (i + offset >= length(rows[i])) continue;
    const double entry = table.row.parse(rows[i][i + offset]).value_or(0);
    const bool is_filler =
        entry >= 999 && offset < length(rows[0]) && rows[i][i + offset] == rows[0][offset];
    placeholder_diagonal = placeholder_diagonal && (entry == 0 || is_filler);
  }
  if (labelled ? !placeholder_diagonal && !table.row.is_word(rows[0][0])
               : !placeholder_diagonal || rows.size() < 3 || has_edge_titles(table.titles))
    return;
  table.fail(
      "this looks like an adjacency matrix, which must be saved as an edge list or Matrix Market "
      "file");
}

/// Without known titles, the columns must be the source, the target and optionally a weight.
void require_positional_layout(const DataTable& table) {
  const std::vector<int>& columns = table.columns;
  if (columns.size() < 2 || columns.size() > 3) {
    table.fail(std::format(
        "an edge is two vertices and an optional weight, but this has {} columns", columns.size()));
  }
  for (const int column : {columns[0], columns[1]}) {
    const std::string_view word = table.compute_statistics(column).first_word;
    if (is_weight_title(table.get_title(column)) ||
        matches_title(table.get_title(column), {"label"})) {
      table.fail(table.format_column(column) + " does not seem to hold vertices");
    } else if (word.contains(' ') &&
               word.find_first_not_of("0123456789.- ") == std::string_view::npos) {
      table.fail(std::format("'{}' may be several numbers, in a file with two separators",
                             make_excerpt(word)));
    }
  }
  const auto is_binary = [&](const Fields& fields) {
    return std::ranges::all_of(columns, [&](int c) {
      return c < length(fields) && (fields[c] == "0" || fields[c] == "1");
    });
  };
  const int row_count = length(table.sample);
  if (table.column_count > 2 && row_count > 2 && std::ranges::all_of(table.sample, is_binary)) {
    table.fail("all entries are 0 or 1, as in an adjacency or incidence matrix");
  }
  if (columns.size() == 2 || is_weight_title(table.get_title(columns[2]))) return;
  const auto [first, second, third] =
      std::array{table.compute_statistics(columns[0]), table.compute_statistics(columns[1]),
                 table.compute_statistics(columns[2])};
  if (table.row.is_word(table.get_title(columns[2])) &&
      (first.is_numeric() || second.is_numeric())) {
    table.fail("the titles do not say which columns are the edges");
  }
  if (!third.first_word.empty() && !third.first_word.starts_with('{')) {
    table.fail(std::format("{} is no weight, since it has '{}', which is not a number",
                           table.format_column(columns[2]), make_excerpt(third.first_word)));
  }
  if (!third.is_integral()) return;
  if ((first.is_integral() && !second.has_only_integer_numbers()) ||
      (second.is_integral() && !first.has_only_integer_numbers())) {
    table.fail("the edges may be the first two columns, or the two that hold whole numbers");
  }
  // Along a path both endpoints increase, and a plain space-separated list has no row numbers.
  const bool is_path = second.counter_length >= row_count - 1 && third.counter_length < row_count;
  if (row_count >= 3 && first.counter_length == row_count && !is_path && !table.is_plain_text) {
    table.fail("the first column counts up, so it may hold row numbers or vertices");
  }
}

/// The column titled "weight", or else the only numeric one, whose title must denote a weight.
std::optional<int> find_weight_column(const DataTable& table, int source, int target) {
  std::vector<int> candidates = find_columns(table.titles, {"weight"});
  if (!candidates.empty()) return table.require_unique(candidates, "the weight");
  bool certain = false;
  for (int column = 0; column < table.column_count; ++column) {
    if (column == source || column == target || is_label_title(table.get_title(column))) continue;
    const ColumnStatistics statistics = table.compute_statistics(column);
    const bool is_weight =
        is_weight_title(table.get_title(column)) || statistics.first_word.starts_with('{');
    if (is_weight || statistics.number_count > 0) candidates.push_back(column);
    certain = certain || is_weight;
  }
  if (candidates.empty()) return std::nullopt;
  const int column = table.require_unique(candidates, "the weight");
  if (!certain)
    table.fail(table.format_column(column) + " holds numbers, which may be weights or not");
  return column;
}

/// The weight in a networkx attribute dictionary, such as {'weight': np.float64(2.5)}.
std::optional<double> parse_networkx_weight(std::string_view text, const Lines& lines) {
  bool has_other_number = false;
  for (std::size_t colon = text.find(':'); colon < text.size(); colon = text.find(':', colon + 1)) {
    std::string_view value = text.substr(colon + 1);
    value = trim(value.substr(0, value.find_first_of(",})")));
    if (value.ends_with('\'')) value.remove_suffix(1);
    value.remove_prefix(value.find_last_of("('") + 1);
    const std::string_view key = text.substr(0, colon);
    if (key.ends_with("'weight'") || key.ends_with("\"weight\""))
      return lines.number(value, "the weight");
    has_other_number = has_other_number || parse_number(value);
  }
  if (!has_other_number) return std::nullopt;
  lines.fail("{} has a number, but no 'weight'; rename it, or give --columns 1,2 for weights of 1",
             make_excerpt(text));
}

/// Rejects a first row that equals the vertex and edge counts of the other rows.
void reject_count_row(const DataTable& table, const ParsedGraph& parsed) {
  const Fields& row = table.sample.front();
  const double vertex_count = parse_number(row[0]).value_or(0);
  const bool is_matrix_size = row.size() == 3 && row[0] == row[1];
  if (parse_number(row[is_matrix_size ? 2 : 1]) != length(parsed.edges) - 1 || vertex_count < 2)
    return;
  std::vector<bool> used(parsed.names.size());
  for (const Edge& edge : std::span(parsed.edges).subspan(1)) used[edge.u] = used[edge.v] = true;
  for (int v = 0; v < length(used); ++v) {
    if (used[v] && parse_number(parsed.names[v]).value_or(0) > vertex_count) return;
  }
  if (static_cast<double>(std::ranges::count(used, true)) > vertex_count) return;
  throw InputError(
      "{}: the first row may be an edge or the numbers of vertices and edges; give --format edges "
      "if it is an edge, and otherwise remove it or give --format gset",
      table.row.lines().path());
}

/// If all vertex names are numbers, merges 2.0 with 2 and rejects missing values. pandas writes an
/// integer column as decimals once a value is missing.
void normalize_numeric_names(const Lines& lines, ParsedGraph& parsed) {
  constexpr std::array missing_values{"NA", "NaN", "nan", "NULL", "None", "#N/A"};
  const auto is_missing = [&](const std::string& name) {
    return std::ranges::contains(missing_values, name);
  };
  const auto is_decimal = [](const std::string& name) {
    return name.contains('.') || name.contains('+');
  };
  if (!std::ranges::all_of(
          parsed.names, [&](const auto& name) { return parse_number(name) || is_missing(name); }))
    return;
  if (const auto missing = std::ranges::find_if(parsed.names, is_missing);
      missing != parsed.names.end()) {
    throw InputError("{}: among numbered vertices, '{}' marks a missing value; remove its rows",
                     lines.path(), *missing);
  }
  if (std::ranges::none_of(parsed.names, is_decimal)) return;
  const std::vector<std::string> original_names = std::exchange(parsed.names, {});
  NameTable names(parsed.names);
  std::vector<int> indices;
  for (const std::string& name : original_names) {
    const double value = *parse_number(name);
    const bool is_integer =
        is_decimal(name) && value == std::floor(value) && std::abs(value) < 1e15;
    indices.push_back(names.number(is_integer ? std::format("{:.0f}", value) : name));
  }
  for (Edge& edge : parsed.edges) edge = {indices[edge.u], indices[edge.v], edge.weight};
}

/// The network type in the first line of a KONECT file: "sym", "asym" or "bip". Otherwise empty.
std::string_view read_konect_type(Lines lines) {
  if (!lines.next_nonblank() || !lines.line().starts_with('%')) return "";
  const std::string_view comment = trim(lines.line().substr(1));
  const std::string_view type = comment.substr(0, comment.find(' '));
  return type == "sym" || type == "asym" || type == "bip" ? type : "";
}

void read_rows(const Lines& lines, bool is_csv, ParsedGraph& parsed) {
  DataTable table(lines, parsed.options,
                  {.has_known_titles = has_edge_titles,
                   .record = "an edge",
                   .words_may_be_data = true,
                   .usually_has_header = is_csv});
  const std::string_view konect_type = read_konect_type(lines);
  const bool is_explicit = !parsed.options.columns.empty() || !konect_type.empty();
  const bool by_title = parsed.options.columns.empty() && has_edge_titles(table.titles);
  if (!is_explicit) reject_adjacency_matrix(table);
  if (table.columns.size() < 2 || (!is_explicit && !by_title)) require_positional_layout(table);
  const auto [sources, targets] = find_endpoint_titles(table.titles);
  const int source = by_title ? table.require_unique(sources, "the source") : table.columns[0];
  const int target = by_title ? table.require_unique(targets, "the target") : table.columns[1];
  std::optional<int> weight_column;
  if (parsed.used.edges && table.columns.size() > 2) {
    const bool is_titled =
        by_title || (!is_explicit && table.row.is_word(table.get_title(table.columns[2])));
    weight_column = is_titled ? find_weight_column(table, source, target) : table.columns[2];
  }

  // Each side of a bipartite network is numbered from 1.
  const bool bipartite = konect_type == "bip";
  if (bipartite)
    parsed.notes.emplace_back(
        "the network is bipartite, so its sides are named L1, L2, ... and R1, R2, ...");
  const Table& row = table.row;
  NameTable names(parsed.names);
  const auto read_vertex = [&](int column, char side) {
    const std::string_view name = row.text(column, "a vertex");
    const int index = bipartite ? names.number(side + std::string(name)) : names.number(name);
    if (index == max_vertices) row.lines().fail("over {} vertices", max_vertices);
    return index;
  };
  bool has_weights = false;
  while (table.next()) {
    if (length(parsed.edges) == 2 * max_edges) row.lines().fail("over {} edges", max_edges);
    parsed.edges.push_back({read_vertex(source, 'L'), read_vertex(target, 'R')});
    if (!weight_column) continue;
    const std::string_view text = row.text(*weight_column, "the weight");
    const std::optional<double> weight = text.starts_with('{')
                                             ? parse_networkx_weight(text, row.lines())
                                             : row.number(*weight_column, "the weight");
    parsed.edges.back().weight = weight.value_or(1);
    has_weights = has_weights || weight;
  }
  if (!is_explicit && table.titles.empty() && to_lower(parsed.options.format) != "edges")
    reject_count_row(table, parsed);
  normalize_numeric_names(lines, parsed);
  parsed.vertex_count = length(parsed.names);

  std::vector<std::pair<std::string_view, int>> roles{{"source", source}, {"target", target}};
  if (has_weights) roles.emplace_back("weight", *weight_column);
  parsed.reading = table.describe(roles, parsed.notes);
  parsed.reading.emplace_back(
      "weights", has_weights         ? "of the edges, from " + table.format_column(*weight_column)
                 : parsed.used.edges ? "none: each edge weighs 1"
                                     : "none: this problem does not weigh edges");
}

}  // namespace

void read_edge_list(Lines& lines, ParsedGraph& parsed) { read_rows(lines, false, parsed); }

void read_csv(Lines& lines, ParsedGraph& parsed) { read_rows(lines, true, parsed); }

}  // namespace graft::formats
