#include "graft/report/page.hpp"

#include <format>
#include <nlohmann/json.hpp>
#include <span>

#include "graft/base/embedded.hpp"

namespace graft {

/// The style sheet, Chart.js and our script.
std::span<const EmbeddedFile> embedded_web_files();

std::string escape_markup(std::string_view text) {
  using Json = nlohmann::json;
  const std::string utf8 =
      Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
  std::string escaped;
  for (const char c : utf8) {
    if (std::string_view("&<>\"'").find(c) != std::string_view::npos) {
      escaped += std::format("&#{};", static_cast<int>(c));
    } else {
      escaped += static_cast<unsigned char>(c) < ' ' && c != '\n' ? ' ' : c;
    }
  }
  return escaped;
}

void Page::add_heading(std::string_view text) {
  body_ += std::format("<h2>{}</h2>\n", escape_markup(text));
}

void Page::add_paragraph(std::string_view text) {
  body_ += std::format("<p>{}</p>\n", escape_markup(text));
}

void Page::add_conclusion(std::string_view text) {
  body_ += std::format("<p class=\"verdict\">{}</p>\n", escape_markup(text));
}

void Page::add_code(std::string_view text) {
  body_ += std::format("<pre>{}</pre>\n", escape_markup(text));
}

void Page::add_chart(const Chart& chart) {
  using Json = nlohmann::json;
  const auto axis = [](const Chart::Axis& of) {
    return Json{{"title", of.title}, {"logarithmic", of.logarithmic}};
  };
  const auto rounded = [](double value) { return std::stod(std::format("{:.7g}", value)); };
  Json all = Json::array();
  for (const Chart::Series& series : chart.series) {
    Json points = Json::array();
    for (const auto& [x, y, label, marked] : series.points) {
      Json& point = points.emplace_back(Json::array({rounded(x), rounded(y)}));
      if (!label.empty()) point.insert(point.end(), {label, marked});
    }
    all.push_back({{"name", series.name}, {"style", series.style}, {"points", points}});
  }
  const Json json{{"x", axis(chart.x)}, {"y", axis(chart.y)}, {"series", all}};
  add_figure(
      chart.title, chart.caption,
      std::format(
          R"(<div class="chart"><canvas role="img" aria-label="{}" data-chart="{}"></canvas></div>)",
          escape_markup(chart.title),
          escape_markup(json.dump(-1, ' ', false, Json::error_handler_t::replace))));
}

void Page::add_figure(std::string_view title, std::string_view caption, std::string_view svg) {
  // White space between two figures would keep them from sharing a row.
  body_ += std::format("<figure><figcaption><b>{}</b>{}</figcaption>\n{}</figure>",
                       escape_markup(title), escape_markup(caption), svg);
}

void Page::add_table(const Grid& grid, const std::vector<bool>& marked) {
  body_ += "<div class=\"scrolls\"><table><thead><tr>";
  for (const std::string& title : grid.headers) {
    body_ += std::format("<th tabindex=\"0\">{}</th>", escape_markup(title));
  }
  body_ += "</tr></thead><tbody>\n";
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    body_ += row < marked.size() && marked[row] ? "<tr class=\"marked\">" : "<tr>";
    for (const std::string& cell : grid.rows[row])
      body_ += std::format("<td>{}</td>", escape_markup(cell));
    body_ += "</tr>\n";
  }
  body_ += "</tbody></table></div>\n";
}

std::string Page::to_html() const {
  const std::span<const EmbeddedFile> files = embedded_web_files();
  return std::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
{2}
<script>{3}</script>
<script>{4}</script>
</body>
</html>
)",
                     escape_markup(title_), files[0].bytes, body_, files[1].bytes, files[2].bytes);
}

}  // namespace graft
