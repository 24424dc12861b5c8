#pragma once

#include "graft/minizinc/instance.hpp"

namespace graft::flatzinc {

/// A MiniZinc model, as a problem of that name whose instances are its data files. Its encoding and
/// policy depend on its annotations, so they are known only
/// once an instance has been read.
std::shared_ptr<const Problem> make_minizinc_problem(
    const std::string& model, std::optional<NamedPolicy> named = std::nullopt);

/// The problems, and one for each argument that names a MiniZinc model.
Problems add_minizinc_models(Problems problems, int argc, char** argv);

}  // namespace graft::flatzinc
