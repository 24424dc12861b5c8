#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graft/report/grid.hpp"

namespace graft {

struct Chart {
  struct Axis {
    std::string title;
    bool logarithmic = false;
  };
  struct Point {
    double x = 0;
    double y = 0;
    std::string label = {};
    bool marked = false;  ///< Drawn as a cross.
  };
  struct Series {
    std::string name;
    /// "line", "steps", "dots", "dashes", a grey "guide", or stacked "bars" of y for each label.
    std::string_view style;
    std::vector<Point> points = {};
  };

  std::string title;
  std::string caption;
  Axis x;
  Axis y;
  std::vector<Series> series = {};
};

/// Escapes text for an element or a quoted attribute of HTML or SVG, and replaces invalid bytes.
std::string escape_markup(std::string_view text);

/// One HTML file without external resources. Every text argument is escaped.
class Page {
 public:
  explicit Page(std::string_view title) : title_(title) {}

  void add_heading(std::string_view text);
  void add_paragraph(std::string_view text);
  void add_conclusion(std::string_view text);
  void add_code(std::string_view text);
  void add_chart(const Chart& chart);
  /// `svg` is markup.
  void add_figure(std::string_view title, std::string_view caption, std::string_view svg);
  /// A table that sorts by a click on a title. `marked` rows are shaded.
  void add_table(const Grid& grid, const std::vector<bool>& marked = {});

  std::string to_html() const;

 private:
  std::string title_;
  std::string body_;
};

}  // namespace graft
