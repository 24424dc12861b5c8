#pragma once

#include <string>

namespace graft::flatzinc {

// MiniZinc does not tell a solver where the model or a parameter file lies. So these read it from
// the command line that names them: this process's own, or else that of its parent.

/// The file that a `learned_search` names: beside the model or, failing that, as it is written.
std::string resolve_annotation_policy_path(const std::string& path);

/// The file of `--policy`. One that was typed is looked for in the working folder and then beside
/// the model. One from an .mpc file is looked for beside that file first.
std::string resolve_option_policy_path(const std::string& path);

}  // namespace graft::flatzinc
