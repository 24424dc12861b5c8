#pragma once

#include "graft/search/problem.hpp"

namespace graft::cli {

/// Every command, over a list of problems: `PROGRAM solve PROBLEM FILE`. Returns the exit status.
/// Only `train` loads libtorch.
int main(const Problems& problems, int argc, char** argv);

/// Every command, for one problem that need not be named: `PROGRAM solve FILE`.
int main_for(std::shared_ptr<const Problem> problem, int argc, char** argv);

}  // namespace graft::cli
