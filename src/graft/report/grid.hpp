#pragma once

#include <string>
#include <vector>

namespace graft {

/// A table of texts, for a terminal or a page.
struct Grid {
  std::vector<std::string> headers;
  std::vector<std::vector<std::string>> rows = {};
  bool is_left_aligned = false;  ///< Whether the columns have text rather than numbers.

  /// In aligned columns: the first and those of text to the left, and the others to the right.
  std::string to_text() const;
};

}  // namespace graft
