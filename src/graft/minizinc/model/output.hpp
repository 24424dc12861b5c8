#pragma once

#include "graft/minizinc/model/checker.hpp"

namespace graft::flatzinc {

/// The output variables in FlatZinc's solution format, after check_solution(). A float is the
/// shortest literal that reads back as the same double.
std::string format_checked_solution(const FlatModel& model, const Assignment& assignment);

}  // namespace graft::flatzinc
