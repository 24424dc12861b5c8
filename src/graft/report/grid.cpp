#include "graft/report/grid.hpp"

#include <algorithm>
#include <format>

namespace graft {

std::string Grid::to_text() const {
  std::vector<std::vector<std::string>> lines{headers};
  lines.insert(lines.end(), rows.begin(), rows.end());
  std::vector<std::size_t> widths(headers.size());
  for (const auto& line : lines) {
    for (std::size_t c = 0; c < line.size(); ++c) widths[c] = std::max(widths[c], line[c].size());
  }
  std::string text;
  for (const auto& line : lines) {
    text += std::format("{:<{}}", line[0], widths[0]);
    for (std::size_t c = 1; c < line.size(); ++c) {
      text += is_left_aligned
                  ? std::format("  {:<{}}", line[c], c + 1 < line.size() ? widths[c] : 1)
                  : std::format("  {:>{}}", line[c], widths[c]);
    }
    text += '\n';
  }
  return text;
}

}  // namespace graft
