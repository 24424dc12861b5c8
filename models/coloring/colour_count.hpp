#pragma once

#include <gecode/int.hh>

namespace graft::coloring {

/// Posts that `x` uses the colours 0 to `count` - 1, with dynamic symmetry breaking: removing the
/// first unused colour from a domain removes all unused colours. Branchers must try no unused
/// colour but the first, and all other constraints must be symmetric in the unused colours.
void post_colour_count(Gecode::Home home, const Gecode::IntVarArgs& x, const Gecode::IntVar& count);

}  // namespace graft::coloring
