#include "graft/report/drawing.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <numeric>

#include "graft/base/error.hpp"
#include "graft/report/page.hpp"

namespace graft {
namespace {

constexpr int max_drawn_vertices = 20'000;
constexpr int max_drawn_edges = 500'000;
constexpr double side = 800;
constexpr double margin = 40;

/// Fits the positions into the image, with the same scale on both axes and north at the top.
std::vector<Place> fit_to_image(const std::vector<Drawing::Dot>& dots) {
  std::vector<Place> positions(dots.size());
  if (dots.empty()) return positions;
  Place middle{};
  double extent = std::numeric_limits<double>::min();
  for (const int axis : {0, 1}) {
    const auto [low, high] =
        std::ranges::minmax(dots, {}, [&](const Drawing::Dot& dot) { return dot.position[axis]; });
    middle[axis] = std::midpoint(low.position[axis], high.position[axis]);
    extent = std::max(extent, high.position[axis] - low.position[axis]);
  }
  for (int v = 0; v < length(dots); ++v) {
    for (const int axis : {0, 1}) {
      const double offset =
          (dots[v].position[axis] - middle[axis]) / extent * (side - (2 * margin));
      positions[v][axis] = (side / 2) + (axis == 0 ? offset : -offset);
    }
  }
  return positions;
}

/// Hues a golden angle apart stay distinct however many there are.
std::string make_colour(int index) {
  const double hue = (3.6 + (2.39996 * index));
  const double light = 150 + (35 * ((index % 3) - 1));
  const auto channel = [&](double turn) {
    return static_cast<int>(std::clamp(light + (100 * std::cos(hue - turn)), 0.0, 255.0));
  };
  return std::format("#{:02x}{:02x}{:02x}", channel(0), channel(2.094), channel(4.189));
}

}  // namespace

std::string Drawing::to_svg(std::string_view caption) const {
  const std::vector<Place> positions = fit_to_image(dots);
  const double radius = std::clamp(70 / std::sqrt(1.0 + length(dots)), 1.2, 9.0);
  std::string text = std::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}" font-family="sans-serif">)"
      "\n<rect width=\"{0}\" height=\"{0}\" fill=\"white\"/>\n",
      side);
  const double opacity = std::clamp(20 / std::sqrt(1.0 + length(lines)), 0.05, 1.0);
  const bool all_strong = std::ranges::all_of(lines, &Line::strong);
  for (const bool strong : {false, true}) {
    text += std::format("<g stroke=\"{}\" stroke-width=\"{}\" stroke-opacity=\"{:.2f}\">\n",
                        strong ? "#0072b2" : "#9aa3ad", strong ? 1.6 : 1, all_strong ? 1 : opacity);
    for (const Line& line : lines) {
      if (line.strong != strong) continue;
      text += std::format("<line x1=\"{:.1f}\" y1=\"{:.1f}\" x2=\"{:.1f}\" y2=\"{:.1f}\"/>\n",
                          positions[line.from][0], positions[line.from][1], positions[line.to][0],
                          positions[line.to][1]);
    }
    text += "</g>\n";
  }
  text += std::format("<g stroke=\"#1c2430\" stroke-width=\"{:.2f}\">\n", radius / 8);
  for (int v = 0; v < length(dots); ++v) {
    text += std::format(
        "<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.1f}\" fill=\"{}\"><title>{}</title></circle>\n",
        positions[v][0], positions[v][1], radius, dots[v].fill, escape_markup(dots[v].name));
  }
  text += "</g>\n";
  for (int v = 0; v < length(dots); ++v) {
    if (dots[v].label.empty()) continue;
    text += std::format(
        "<text x=\"{:.1f}\" y=\"{:.1f}\" font-size=\"15\" text-anchor=\"middle\">{}</text>\n",
        positions[v][0], positions[v][1] - radius - 3, escape_markup(dots[v].label));
  }
  return text + std::format("<text x=\"8\" y=\"{}\" font-size=\"16\">{}</text>\n</svg>\n", side - 8,
                            escape_markup(caption));
}

void require_drawable(const Instance& instance) {
  const Facts& facts = instance.facts;
  const std::int64_t edges = facts.form->on_complete_graph() ? 0 : facts.edges;
  if (facts.vertices > max_drawn_vertices || edges > max_drawn_edges) {
    throw InputError("the limit for a drawing is {} vertices and {} edges; this has {} and {}",
                     max_drawn_vertices, max_drawn_edges, facts.vertices, edges);
  }
  if (!instance.sketch().graph) throw InputError("this problem has no graph to draw");
}

Drawing draw_solution(const Instance& instance, const Solution& solution) {
  constexpr int max_labelled_vertices = 60;
  const Facts& facts = instance.facts;
  const Sketch sketch = instance.sketch();
  const std::vector<Place> positions = compute_layout(sketch);
  Picture picture = facts.form->picture(facts, sketch, solution);
  Drawing drawing{{}, std::move(picture.lines)};
  for (int v = 0; v < facts.vertices; ++v) {
    const auto& [name, highlighted, colour] = picture.vertices.at(v);
    const std::string fill = colour ? make_colour(*colour) : highlighted ? "#d55e00" : "#ffffff";
    drawing.dots.push_back(
        {positions[v], fill, name, facts.vertices <= max_labelled_vertices ? name : ""});
  }
  return drawing;
}

}  // namespace graft
