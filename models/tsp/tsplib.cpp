#include <algorithm>
#include <cctype>
#include <cmath>
#include <format>
#include <map>
#include <set>

#include "graft/base/text.hpp"
#include "tsp/readers.hpp"

namespace graft::tsp {
namespace {

const std::map<std::string, Metric> weight_types{
    {"EXPLICIT", Metric::matrix}, {"EUC_2D", Metric::rounded},   {"EUC_3D", Metric::rounded},
    {"CEIL_2D", Metric::ceiling}, {"MAN_2D", Metric::manhattan}, {"MAN_3D", Metric::manhattan},
    {"MAX_2D", Metric::maximum},  {"MAX_3D", Metric::maximum},   {"GEO", Metric::geographic},
    {"ATT", Metric::att}};

/// Which entries of a row a matrix lists. One triangle by columns equals the other by rows.
struct MatrixLayout {
  bool has_lower;
  bool has_diagonal;
  bool has_upper;
};

const std::map<std::string, MatrixLayout> layouts{
    {"FULL_MATRIX", {true, true, true}},     {"UPPER_ROW", {false, false, true}},
    {"LOWER_COL", {false, false, true}},     {"LOWER_ROW", {true, false, false}},
    {"UPPER_COL", {true, false, false}},     {"UPPER_DIAG_ROW", {false, true, true}},
    {"LOWER_DIAG_COL", {false, true, true}}, {"LOWER_DIAG_ROW", {true, true, false}},
    {"UPPER_DIAG_COL", {true, true, false}}};

const std::set<std::string> keywords{"NAME",
                                     "TYPE",
                                     "COMMENT",
                                     "DIMENSION",
                                     "CAPACITY",
                                     "EDGE_WEIGHT_TYPE",
                                     "EDGE_WEIGHT_FORMAT",
                                     "EDGE_DATA_FORMAT",
                                     "NODE_COORD_TYPE",
                                     "DISPLAY_DATA_TYPE"};

std::string to_upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return result;
}

class TsplibReader {
 public:
  explicit TsplibReader(Lines lines) : lines_(std::move(lines)) {}

  Cities read() {
    for (has_line_ = lines_.next_nonblank("#"); has_line_;) {
      const std::string_view line = trim(lines_.line());
      const std::size_t key_end = std::min(line.size(), line.find_first_of(": \t"));
      const std::string key = to_upper(line.substr(0, key_end));
      if (key == "EOF") break;
      // The first version of TSPLIB had no "_SECTION" after FIXED_EDGES.
      if (key.ends_with("_SECTION") || key == "FIXED_EDGES") {
        read_section(key.ends_with("_SECTION") ? key : key + "_SECTION");
        continue;
      }
      // A title or a comment may run over lines, but skipping any other row would lose data.
      if (parse_number(lines_.words()[0]) || (!sections_.empty() && !keywords.contains(key))) {
        reject_stray_row();
      }
      std::string_view value = line.substr(key_end);
      value.remove_prefix(std::min(value.size(), value.find_first_not_of(": \t")));
      read_entry(key, to_upper(value.substr(0, value.find_first_of(" \t"))));
      has_line_ = lines_.next_nonblank("#");
    }
    while (has_line_ && lines_.next_nonblank("#")) {
      if (std::ranges::any_of(lines_.words(),
                              [](auto word) { return parse_number(word).has_value(); })) {
        reject_stray_row();
      }
    }
    if (!dimension_given_) lines_.fail("DIMENSION is missing");
    if (weight_type_.empty()) lines_.fail("EDGE_WEIGHT_TYPE is missing");
    const bool explicit_weights = cities_.metric == Metric::matrix;
    if (cities_.count > 1 && (explicit_weights ? cities_.matrix.empty() : cities_.points.empty())) {
      lines_.fail("{}_SECTION is missing", explicit_weights ? "EDGE_WEIGHT" : "NODE_COORD");
    }
    if (directed_ && !fixed_ids_.empty()) cities_.symmetric = false;
    resolve_fixed_edges();
    warn_about_rounding();
    return std::move(cities_);
  }

 private:
  [[noreturn]] void reject_stray_row() const {
    lines_.fail("the row '{}' belongs to no section", make_excerpt(trim(lines_.line())));
  }

  template <class Value>
  const Value& look_up(const std::map<std::string, Value>& table, std::string_view key,
                       const std::string& name) const {
    if (table.contains(name)) return table.at(name);
    std::vector<std::string> names;
    names.reserve(table.size());
    for (const auto& entry : table) names.push_back(entry.first);
    lines_.fail("unknown {} '{}'; known: {}", key, make_excerpt(name), join(names, ", "));
  }

  void read_entry(const std::string& key, const std::string& value) {
    if (key == "TYPE") {
      directed_ = look_up<bool>({{"TSP", false}, {"ATSP", true}}, key, value);
    } else if (key == "DIMENSION") {
      if (std::exchange(dimension_given_, true)) lines_.fail("DIMENSION is given twice");
      cities_.count = lines_.integer(value, "DIMENSION", 0, max_cities);
    } else if (key == "EDGE_WEIGHT_TYPE") {
      if (!weight_type_.empty() && value != weight_type_) lines_.fail("{} is given twice", key);
      cities_.metric = look_up(weight_types, key, weight_type_ = value);
    } else if (key == "EDGE_WEIGHT_FORMAT") {
      layout_ = value;
    }
  }

  /// The numbers up to the next keyword, however they are spread over lines.
  std::vector<double> read_numbers(const std::string& section) {
    std::vector<double> numbers;
    std::size_t skipped = 1;
    const std::size_t max_count = (cities_.count + std::size_t{4}) * (cities_.count + 4) * 2;
    do {
      if (numbers.size() > max_count)
        lines_.fail("{} has far too many numbers for {} cities", section, cities_.count);
      const std::vector<std::string_view>& words = lines_.words();
      if (skipped == 0 && std::isalpha(static_cast<unsigned char>(words[0][0])) != 0) break;
      for (const std::string_view word : std::span(words).subspan(std::exchange(skipped, 0))) {
        if (word != ":") numbers.push_back(lines_.number(word, "an entry of " + section));
      }
    } while ((has_line_ = lines_.next_nonblank("#")));
    return numbers;
  }

  void read_section(const std::string& section) {
    if (!dimension_given_) lines_.fail("DIMENSION must come before {}", section);
    if (weight_type_.empty()) lines_.fail("EDGE_WEIGHT_TYPE must come before {}", section);
    if (!sections_.insert(section).second) lines_.fail("{} is given twice", make_excerpt(section));
    const std::vector<double> numbers = read_numbers(section);
    const bool explicit_weights = cities_.metric == Metric::matrix;
    if (section == "EDGE_WEIGHT_SECTION") {
      if (!explicit_weights && !numbers.empty()) {
        lines_.fail("{} lists distances, but the type is {}, not EXPLICIT", section, weight_type_);
      }
      if (explicit_weights) fill_matrix(numbers);
    } else if (section == "NODE_COORD_SECTION") {
      if (!explicit_weights) fill_points(numbers);
    } else if (section == "FIXED_EDGES_SECTION") {
      fixed_ids_.assign(numbers.begin(), std::ranges::find(numbers, -1));
      if (numbers.size() > fixed_ids_.size() + 1) {
        lines_.fail("numbers follow the -1 that ends {}", section);
      }
    } else if (section != "DISPLAY_DATA_SECTION") {
      lines_.fail("{} is not supported", make_excerpt(section));
    }
  }

  void require_count(std::string_view section, std::size_t found, std::size_t expected) const {
    if (found == expected) return;
    lines_.fail("{} has {} numbers where {} cities need {}{}", section, found, cities_.count,
                expected, found < expected ? "; is the file cut short?" : "");
  }

  void fill_points(const std::vector<double>& numbers) {
    const std::size_t width = weight_type_.ends_with("3D") ? 4 : 3;
    require_count("NODE_COORD_SECTION", numbers.size(), width * cities_.count);
    std::map<double, Point> by_id;
    for (std::size_t index = 0; index < numbers.size(); index += width) {
      const Point point{numbers[index + 1], numbers[index + 2],
                        width == 4 ? numbers[index + 3] : 0};
      if (!by_id.emplace(numbers[index], point).second) {
        lines_.fail("city {} is listed twice", format_number(numbers[index]));
      }
    }
    for (const auto& [id, point] : by_id) {
      cities_.points.push_back(point);
      cities_.names.push_back(format_number(id));
    }
  }

  void fill_matrix(const std::vector<double>& numbers) {
    const MatrixLayout layout = look_up(layouts, "EDGE_WEIGHT_FORMAT", layout_);
    const std::size_t n = cities_.count;
    require_count(
        "EDGE_WEIGHT_SECTION", numbers.size(),
        (n * (n - 1) / 2 * (layout.has_lower + layout.has_upper)) + (n * layout.has_diagonal));
    cities_.matrix.resize(n * n);
    auto next = numbers.begin();
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = 0; j < n; ++j) {
        if (!(j < i ? layout.has_lower : j == i ? layout.has_diagonal : layout.has_upper)) continue;
        cities_.matrix[(i * n) + j] = *next++;
        if (layout.has_lower != layout.has_upper)
          cities_.matrix[(j * n) + i] = cities_.matrix[(i * n) + j];
        if (j < i && cities_.matrix[(i * n) + j] != cities_.matrix[(j * n) + i]) {
          cities_.symmetric = false;
        }
      }
    }
  }

  void resolve_fixed_edges() {
    const auto city = [&](double id) {
      const std::string name = format_number(id);
      if (cities_.names.empty())
        return lines_.integer(name, "a fixed edge's end", 1, cities_.count) - 1;
      const auto found = std::ranges::find(cities_.names, name);
      if (found == cities_.names.end())
        lines_.fail("a fixed edge ends in {}, which is no city", name);
      return static_cast<int>(found - cities_.names.begin());
    };
    if (fixed_ids_.size() % 2 != 0) lines_.fail("a fixed edge has only one end");
    std::set<std::pair<int, int>> edges;
    for (std::size_t index = 0; index < fixed_ids_.size(); index += 2) {
      const int from = city(fixed_ids_[index]);
      const int to = city(fixed_ids_[index + 1]);
      if (from == to)
        lines_.fail("a fixed edge joins city {} to itself", format_number(fixed_ids_[index]));
      edges.insert(cities_.symmetric && to < from ? std::pair(to, from) : std::pair(from, to));
    }
    cities_.fixed.assign(edges.begin(), edges.end());
  }

  /// Coordinates that were meant to be exact, such as those of a unit square, lose their meaning.
  void warn_about_rounding() {
    if (cities_.metric == Metric::geographic || cities_.points.size() < 2) return;
    bool has_fractions = false;
    double squared_extent = 0;
    for (const int axis : {0, 1, 2}) {
      const auto coordinate = [&](const Point& point) { return point.at(axis); };
      const auto [low, high] = std::ranges::minmax(cities_.points, {}, coordinate);
      squared_extent += std::pow(coordinate(high) - coordinate(low), 2);
      for (const Point& point : cities_.points)
        has_fractions |= coordinate(point) != std::floor(coordinate(point));
    }
    // Evenly spread neighbours are about extent / sqrt(count) apart.
    constexpr double coarse_spacing = 3;
    if (!has_fractions || squared_extent > coarse_spacing * coarse_spacing * cities_.count) return;
    cities_.notes.push_back(
        std::format("TSPLIB's {} rounds every distance to a whole number, and these cities lie "
                    "within {:.3g} of "
                    "each other, so distances are rounded away; scale the coordinates up, or give "
                    "a CSV of points",
                    weight_type_, std::sqrt(squared_extent)));
  }

  Lines lines_;
  std::set<std::string> sections_;
  bool has_line_ = true;
  Cities cities_;
  bool dimension_given_ = false;
  bool directed_ = false;
  std::string weight_type_;
  std::string layout_ = "FULL_MATRIX";
  std::vector<double> fixed_ids_;
};

}  // namespace

Cities read_tsplib(Lines lines) { return TsplibReader(std::move(lines)).read(); }

std::string format_tsplib(const Cities& cities) {
  const bool is_planar =
      cities.metric == Metric::rounded &&
      std::ranges::all_of(cities.points, [](const Point& p) { return p[2] == 0; });
  std::string text =
      std::format("NAME : graft\nTYPE : {}TSP\nDIMENSION : {}\nEDGE_WEIGHT_TYPE : {}\n",
                  cities.symmetric ? "" : "A", cities.count,
                  is_planar ? "EUC_2D\nNODE_COORD_SECTION"
                            : "EXPLICIT\nEDGE_WEIGHT_FORMAT : FULL_MATRIX\nEDGE_WEIGHT_SECTION");
  for (int i = 0; i < cities.count; ++i) {
    if (is_planar)
      text += std::format("{} {} {}", i + 1, format_number(cities.points[i][0]),
                          format_number(cities.points[i][1]));
    for (int j = 0; !is_planar && j < cities.count; ++j)
      text += std::format(" {}", format_number(cities.distance(i, j)));
    text += '\n';
  }
  if (!cities.fixed.empty()) text += "FIXED_EDGES_SECTION\n";
  for (const auto& [from, to] : cities.fixed) text += std::format("{} {}\n", from + 1, to + 1);
  return text + (cities.fixed.empty() ? "EOF\n" : "-1\nEOF\n");
}

}  // namespace graft::tsp
