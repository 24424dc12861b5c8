// Makes Highway compile HWY_TARGET_INCLUDE once for each instruction set. Vectors of unknown size
// cannot be kept in arrays, which the blocked loops need.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>
