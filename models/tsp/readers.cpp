// Format selection: TSPLIB, a table of points or a distance matrix.

#include "tsp/readers.hpp"

#include "graft/base/files.hpp"
#include "graft/base/unsupported_formats.hpp"

namespace graft::tsp {

Cities read_cities(const std::string& path, const ReadOptions& options) {
  const std::string text = read_file(path);
  std::string format = to_lower(options.format);
  if (format.empty()) {
    reject_unsupported_format(path, text,
                              "save it as TSPLIB, or as a CSV of points or of distances");
    const std::string prefix = to_lower(std::string_view(text).substr(0, 1U << 16U));
    const bool has_keywords = prefix.contains("edge_weight_");
    format = has_keywords || extension_of(path).ends_with("tsp") ? "tsplib" : "csv";
  }
  const Lines lines(path, text);
  if (format == "csv" && options.columns.empty()) {
    if (std::optional<Cities> cities = read_distance_matrix(lines, false))
      return *std::move(cities);
  }
  if (format == "csv" || format == "points" || format == "latlon")
    return read_points(lines, options);
  if (format != "tsplib" && format != "matrix") {
    throw InputError("unknown format '{}' for cities; known: tsplib, points, latlon, matrix",
                     make_excerpt(options.format));
  }
  if (!options.columns.empty()) {
    throw InputError("{} is read as {}, which has no columns for --columns to choose", path,
                     format);
  }
  if (format == "tsplib") return read_tsplib(lines);
  if (std::optional<Cities> cities = read_distance_matrix(lines, true)) return *std::move(cities);
  throw InputError("{} is no square matrix: its rows and columns differ in number", path);
}

}  // namespace graft::tsp
