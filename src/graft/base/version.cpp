#include "graft/base/version.hpp"

namespace graft {

std::string_view version() { return GRAFT_VERSION; }

}  // namespace graft
