// A table of planar, spatial or geographic points.

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <ranges>
#include <set>

#include "graft/base/tables/data_table.hpp"
#include "tsp/readers.hpp"

namespace graft::tsp {
namespace {

const TitleKeys name_keys{"name", "city", "label", ""};
const TitleKeys latitude_keys{"lat", "latitude"};
const TitleKeys longitude_keys{"lon", "lng", "long", "longitude"};

/// If one word of `title` is among `keys`, the other words: "pickup" for "pickup_lat".
std::optional<std::string> find_qualifier(std::string_view title, TitleKeys keys) {
  std::vector<std::string> words = split_title(title);
  const auto match = std::ranges::find_first_of(words, keys);
  if (match == words.end()) return std::nullopt;
  words.erase(match);
  return join(words, " ");
}

/// The candidate columns for two coordinates.
struct AxisCandidates {
  std::vector<int> first;
  std::vector<int> second;

  explicit operator bool() const { return !first.empty() && !second.empty(); }
};

AxisCandidates find_planar_axes(Titles titles) {
  return {find_columns(titles, {"x", "easting", "east"}),
          find_columns(titles, {"y", "northing", "north"})};
}

AxisCandidates find_geographic_axes(Titles titles) {
  AxisCandidates axes{find_columns(titles, latitude_keys), find_columns(titles, longitude_keys)};
  if (axes) return axes;
  axes = {};
  // Qualified titles count only in pairs, so "long_stay" is not a longitude.
  for (int i = 0; i < length(titles); ++i) {
    const auto qualifier = find_qualifier(titles[i], latitude_keys);
    for (int j = 0; qualifier && j < length(titles); ++j) {
      if (find_qualifier(titles[j], longitude_keys) != qualifier) continue;
      axes.first.push_back(i);
      axes.second.push_back(j);
    }
  }
  return axes;
}

struct PointColumns {
  std::vector<int> axes;        ///< If geographic, the latitude and then the longitude.
  std::vector<int> names = {};  ///< The candidates for the points' names, in order of preference.
  bool geographic = false;
};

/// Assigns roles by position: x and y with an optional name, or x, y and z if `is_explicit`.
PointColumns assign_by_position(const DataTable& table, bool is_explicit) {
  const std::vector<int>& columns = table.columns;
  if (columns.size() == 2) return {columns};
  if (columns.size() != 3) {
    table.fail(
        std::format("a point is x and y with an optional name, and a distance matrix is square "
                    "with an empty or "
                    "zero diagonal (or give --format matrix), but this has {} columns",
                    columns.size()));
  }
  const std::array titles{table.get_title(columns[0]), table.get_title(columns[1]),
                          table.get_title(columns[2])};
  const auto is_name = [&](int i) {
    return !titles.at(i).empty() && matches_title(titles.at(i), name_keys);
  };
  if (is_name(2) || table.compute_statistics(columns[2]).number_count == 0) {
    return {{columns[0], columns[1]}, {columns[2]}};
  }
  if (has_point_titles(Titles(titles).first(2))) return {columns};
  const ColumnStatistics first = table.compute_statistics(columns[0]);
  if (is_name(0) || has_point_titles(Titles(titles).last(2)) ||
      first.counter_length == length(table.sample) ||
      (!first.first_word.empty() && first.integer_count == first.number_count)) {
    return {{columns[1], columns[2]}, {columns[0]}};
  }
  if (is_explicit) return {columns};
  table.fail(
      "the first column may be an id or a coordinate, as under the headers id,x,y and x,y,z");
}

PointColumns find_point_columns(const DataTable& table, const ReadOptions& options) {
  const bool is_explicit = !options.columns.empty();
  const AxisCandidates planar = find_planar_axes(table.titles);
  const AxisCandidates geographic = find_geographic_axes(table.titles);
  if (!is_explicit && geographic) {
    if (planar) table.fail("there are both x and y, and a latitude and a longitude");
    return {{table.require_unique(geographic.first, "the latitude"),
             table.require_unique(geographic.second, "the longitude")},
            {},
            true};
  }
  if (!is_explicit && planar) {
    PointColumns columns{
        {table.require_unique(planar.first, "x"), table.require_unique(planar.second, "y")}};
    const std::vector<int> z = find_columns(table.titles, {"z"});
    if (!z.empty()) columns.axes.push_back(table.require_unique(z, "z"));
    return columns;
  }
  PointColumns columns = assign_by_position(table, is_explicit);
  const std::array titles{table.get_title(columns.axes[0]), table.get_title(columns.axes[1])};
  if (const AxisCandidates axes = find_geographic_axes(titles)) {
    if (axes.first[0] == 1) std::swap(columns.axes[0], columns.axes[1]);
    columns.geographic = true;
  }
  if (columns.geographic || to_lower(options.format) == "latlon") return columns;
  // Titles that differ in one character, as V1 and V2 or pos_x and pos_y do, are planar.
  const auto differs = [](const auto& pair) { return std::get<0>(pair) != std::get<1>(pair); };
  const bool are_neutral =
      titles[0].size() == titles[1].size() &&
      std::ranges::count_if(std::views::zip(titles[0], titles[1]), differs) < 2;
  const std::string both = to_lower(titles[0]) + " " + to_lower(titles[1]);
  const bool may_be_degrees =
      both.contains("lat") && (both.contains("lon") || both.contains("lng"));
  if (is_explicit ? may_be_degrees && to_lower(options.format) != "points" : !are_neutral) {
    table.fail(std::format(
        "{} and {} may be x and y (then add --format points), degrees (--format latlon) or neither",
        table.format_column(columns.axes[0]), table.format_column(columns.axes[1])));
  }
  if (!is_explicit && table.titles.empty() && table.sample.size() > 1 &&
      are_default_titles(table.sample[0]) &&
      std::ranges::all_of(table.sample[1],
                          [](std::string_view field) { return field.contains('.'); })) {
    table.fail(
        "the first row may be a pandas header (then give --columns 0,1) or a point (--columns "
        "1,2)");
  }
  return columns;
}

/// The values of a candidate name column.
struct NameColumn {
  std::vector<std::string_view> values;
  std::set<std::string_view> distinct_values;
  std::string error;  ///< Why the values cannot be names; empty if they can.

  void add(const Table& row, int column) {
    const std::string_view name = values.emplace_back(row.get_field(column));
    if (std::ranges::contains(std::array{"total", "sum", "grand total"}, to_lower(name))) {
      row.lines().fail("'{}' may be a row of sums; remove it, or rename the city", name);
    }
    if (error.empty() && (name.empty() || !distinct_values.insert(name).second)) {
      error = row.lines().format_with_location(
          name.empty() ? "the name is missing"
                       : std::format("'{}' is listed twice", make_excerpt(name)));
    }
  }
};

}  // namespace

bool has_point_titles(Titles titles) {
  return find_planar_axes(titles) || find_geographic_axes(titles);
}

Cities read_points(const Lines& lines, const ReadOptions& options) {
  DataTable table(lines, options, {.has_known_titles = has_point_titles, .record = "a point"});
  if (table.sample.empty()) throw InputError("{} holds no points", lines.path());
  auto [axes, name_columns, geographic] = find_point_columns(table, options);
  geographic = geographic || to_lower(options.format) == "latlon";
  if (geographic && axes.size() > 2)
    table.fail("a geographic point has two coordinates, not three");
  bool requires_names = !name_columns.empty();
  if (name_columns.empty()) {
    for (const std::string_view key : name_keys)
      name_columns.append_range(find_columns(table.titles, {key}));
    requires_names = !name_columns.empty() && options.columns.empty();
    if (name_columns.empty()) name_columns = {0};
    std::erase_if(name_columns, [&](int column) { return std::ranges::contains(axes, column); });
  }

  Cities cities;
  cities.metric = geographic ? Metric::great_circle : Metric::euclidean;
  std::vector<NameColumn> names(name_columns.size());
  for (const Table& row = table.row; table.next();) {
    if (++cities.count > max_cities) row.lines().fail("over the limit of {} cities", max_cities);
    Point& point = cities.points.emplace_back();
    for (int i = 0; i < length(axes); ++i) point.at(i) = row.number(axes[i], "a coordinate");
    if (geographic && (std::abs(point[0]) > 90 || std::abs(point[1]) > 360)) {
      row.lines().fail("the latitude {} lies beyond 90 degrees, or the longitude {} beyond 360",
                       format_number(point[0]), format_number(point[1]));
    }
    for (int i = 0; i < length(names); ++i) names[i].add(row, name_columns[i]);
  }

  const std::array axis_names =
      geographic ? std::array{"latitude", "longitude", ""} : std::array{"x", "y", "z"};
  std::vector<std::pair<std::string_view, int>> roles(std::from_range,
                                                      std::views::zip(axis_names, axes));
  // Stops may share a name, as in GTFS, so the first column with distinct values is used.
  const auto usable = std::ranges::find(names, "", &NameColumn::error);
  if (usable != names.end()) {
    cities.names.assign(usable->values.begin(), usable->values.end());
    roles.emplace_back("name", name_columns[usable - names.begin()]);
  } else if (!names.empty() && requires_names) {
    throw InputError("{}; to number the points instead, give --columns with their coordinates",
                     names[0].error);
  }
  cities.reading = table.describe(roles, cities.notes);
  cities.reading.emplace_back("unit", geographic ? "kilometres on the Earth's surface"
                                                 : "that of the coordinates, in straight lines");
  return cities;
}

}  // namespace graft::tsp
