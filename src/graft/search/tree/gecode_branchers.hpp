#pragma once

#include <string_view>

#include "graft/model/subproblem.hpp"

namespace graft {

/// Posts a Gecode brancher on a phase's variables, after all others, replacing any earlier one from
/// this function. Returns its group. `name` is in gecode_brancher_names; `seed` is for "random".
///
/// A Model supplies the value order and tie-breaking. Other spaces use the smallest value, or the
/// largest with `largest_first`, and input order. Filtered variables come last.
Gecode::BrancherGroup post_selection(Subproblem& subproblem, int phase, std::string_view name,
                                     unsigned int seed, bool largest_first);

}  // namespace graft
