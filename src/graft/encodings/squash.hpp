#pragma once

#include <cmath>

namespace graft {

/// x / (1 + |x|): keeps a feature's sign and order, and bounds it on instances of any size.
inline float squash(float x) { return x / (1 + std::abs(x)); }

}  // namespace graft
