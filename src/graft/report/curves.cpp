#include "graft/report/curves.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "graft/base/buffer.hpp"
#include "graft/base/files.hpp"
#include "graft/base/tables/table.hpp"
#include "graft/report/page.hpp"

namespace graft {
namespace {

void add_log(const std::string& path, Page& page) {
  const std::string text = read_file(path);
  Table table(Lines(path, text));
  Grid grid;
  if (table.next()) grid.headers.assign(table.fields().begin(), table.fields().end());
  const auto find_column = [&](std::string_view title) {
    const auto found = std::ranges::find(grid.headers, title);
    if (found == grid.headers.end()) {
      throw InputError("{} is not a log of 'train': it has no column '{}'", path, title);
    }
    return static_cast<int>(found - grid.headers.begin());
  };
  const auto number = [&](std::string_view title) {
    return table.number(find_column(title), title);
  };
  Chart chart{"Validation over time",
              "The policy file holds the best point. Baselines are measured on the same instances.",
              {"seconds of training"},
              {},
              {{"learned", "line", {}},
               {"rule", "dashes", {}},
               {"untrained", "dashes", {}},
               {"Gecode's best", "dashes", {}}}};
  find_column("validation");
  // Training on the whole search has only the rule as its baseline.
  const bool has_gecode = std::ranges::count(grid.headers, "gecode") > 0;
  if (!has_gecode) chart.series.resize(2);
  bool is_higher_better = false;
  while (table.next()) {
    const std::array headers{"validation", "rule", "untrained", "gecode"};
    for (int i = 0; i < length(chart.series); ++i) {
      chart.series[i].points.push_back({number("seconds"), number(headers[i])});
    }
    if (has_gecode) {
      chart.series[3].name =
          std::format("Gecode's {}", table.text(find_column("gecode_brancher"), "a name"));
    }
    chart.y.title = table.text(find_column("measure"), "the measure");
    is_higher_better = table.text(find_column("better"), "the direction") == "higher";
    grid.rows.emplace_back(table.fields().begin(), table.fields().end());
  }
  if (grid.rows.empty()) throw InputError("{} has no validation yet", path);

  const auto loss = [&](const Chart::Point& point) {
    return is_higher_better ? -point.y : point.y;
  };
  const Chart::Point best = std::ranges::min(chart.series[0].points, {}, loss);
  const auto describe_against = [&](const Chart::Series& other) {
    return std::format("{} than {} ({:.6g})",
                       loss(best) < loss(other.points.back()) ? "better" : "NOT better", other.name,
                       other.points.back().y);
  };
  page.add_heading(path);
  page.add_conclusion(
      std::format("At its best, after {:.0f} s, the policy validates at {:.6g} ({}): {}{}.", best.x,
                  best.y, chart.y.title, describe_against(chart.series[1]),
                  has_gecode ? ", and " + describe_against(chart.series[3]) : ""));
  page.add_chart(chart);
  chart.title = "Close up";
  chart.caption = "The same beside the rule alone, without the start.";
  chart.series.resize(2);
  for (Chart::Series& series : chart.series) {
    if (series.points.size() > 2) series.points.erase(series.points.begin());
  }
  page.add_chart(chart);
  page.add_table(grid);
}

}  // namespace

std::string render_training_report(const std::vector<std::string>& paths) {
  Page page("Training");
  for (const std::string& path : paths) {
    add_log(extension_of(path) == "csv" ? path : path + ".log.csv", page);
  }
  return page.to_html();
}

}  // namespace graft
