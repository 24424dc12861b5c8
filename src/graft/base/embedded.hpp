#pragma once

#include <string_view>

namespace graft {

/// A file compiled into the program.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

}  // namespace graft
