#pragma once

#include <algorithm>
#include <format>

#include "graft/base/text.hpp"
#include "support/shell.hpp"

namespace graft::test {

/// One version of MiniZinc: the `minizinc` on the PATH, or a WebAssembly build from npm.
struct MiniZinc {
  std::string package;  ///< The build's folder; empty for the one on the PATH.

  std::string name() const { return package.empty() ? "minizinc" : package; }

  /// Flattens NAME.mzn to NAME.fzn for each name. A failure leaves that empty, and NAME.log says
  /// why.
  void flatten(const TemporaryDirectory& directory, const std::vector<std::string>& names,
               const std::string& flags = "") const {
    run_successfully(
        directory,
        package.empty()
            ? std::format("for m in {}; do minizinc --solver graft -c --no-output-ozn {} $m.mzn "
                          "2>$m.log || : >$m.fzn; done",
                          join(names, " "), flags)
            : std::format("node $SOURCE/tests/minizinc/flatten_in_node.js '{}' "
                          "$MZN_SOLVER_PATH/graft.msc {} {}.mzn",
                          package, flags, join(names, ".mzn ")));
  }
};

/// The one on the PATH, and those in the folder GRAFT_MINIZINC_BUILDS, which .ci/run sets.
inline std::vector<MiniZinc> list_minizinc_versions() {
  std::vector<MiniZinc> versions(1);
  const char* builds = std::getenv("GRAFT_MINIZINC_BUILDS");
  if (builds == nullptr) return versions;
  for (const auto& entry : std::filesystem::directory_iterator(builds)) {
    if (entry.is_directory()) versions.push_back({entry.path()});
  }
  REQUIRE_MESSAGE(versions.size() > 1, "no build of MiniZinc in ", builds);
  return versions;
}

}  // namespace graft::test
