#pragma once

// Gecode finds the middle of a domain as (min + max) / 2 in 32 bits. Beyond +-2^30 that overflows,
// the choice leaves the domain as it was, and the search descends for ever.

#include "graft/minizinc/space.hpp"

namespace graft::flatzinc {

/// INT_VAL_SPLIT_MIN, or else INT_VAL_SPLIT_MAX, for any domain.
Gecode::IntValBranch make_wide_split(bool lower_half_first);

/// Whether the annotation is an int_search that takes the middle of such a domain.
bool is_wide_search(const FlatSpace& space, const Annotation& search);

/// Posts the brancher of such an annotation.
void post_wide_search(FlatSpace& space, const Annotation& search,
                      const Gecode::FlatZinc::FlatZincOptions& options);

}  // namespace graft::flatzinc
