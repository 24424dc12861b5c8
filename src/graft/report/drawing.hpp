#pragma once

#include "graft/search/problem.hpp"

namespace graft {

/// Points and lines, as an SVG image.
struct Drawing {
  struct Dot {
    Place position;
    std::string fill;
    std::string name;        ///< Shown under the pointer.
    std::string label = {};  ///< Written beside it.
  };
  using Line = Picture::Line;

  std::vector<Dot> dots;
  std::vector<Line> lines;

  std::string to_svg(std::string_view caption = "") const;
};

/// The instance's own coordinates, or else a force-directed layout of its graph.
std::vector<Place> compute_layout(const Sketch& sketch);

/// Throws InputError if the instance has no sketch, or one too large to draw.
void require_drawable(const Instance& instance);

/// Lays out and paints the picture that the solution's form gives. The solution may be empty.
Drawing draw_solution(const Instance& instance, const Solution& solution);

}  // namespace graft
