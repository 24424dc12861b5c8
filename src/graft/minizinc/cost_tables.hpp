#pragma once

#include <memory>
#include <span>

#include "graft/minizinc/merged_variables.hpp"
#include "graft/model/cost_network.hpp"

namespace graft::flatzinc {

/// SharedModelData::tabulate for parsed constraints. `objective` is a variable of the model graph.
std::unique_ptr<CostNetwork> tabulate_costs(std::span<const FlatZincConstraint* const> constraints,
                                            const MergedVariables& merged, int objective,
                                            const Subproblem& root,
                                            const std::vector<std::vector<int>>& arrays,
                                            double max_work);

}  // namespace graft::flatzinc
