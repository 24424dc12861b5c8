#pragma once

#include <string_view>

namespace graft {

/// The version of graft, such as "0.1.0".
std::string_view version();

}  // namespace graft
