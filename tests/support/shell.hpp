#pragma once

#include <sys/wait.h>

#include <format>
#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace graft::test {

struct ProcessResult {
  int status = 0;
  std::string out;
  std::string err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
  bool has_error_text(std::string_view part) const { return err.find(part) != std::string::npos; }
  bool has_output_text(std::string_view part) const { return out.find(part) != std::string::npos; }
};

/// The build tree with the programs to test. GRAFT_PROGRAMS names another, such as a sanitized one.
inline std::string get_programs_directory() {
  const char* other = std::getenv("GRAFT_PROGRAMS");
  return other != nullptr ? other : GRAFT_BUILD;
}

/// Runs shell commands in the folder. The programs and the solver are found in the build tree, and
/// $SOURCE is the checkout.
inline ProcessResult run_shell(const TemporaryDirectory& directory, const std::string& commands) {
  const int status = std::system(
      std::format("cd '{0}' && export PATH='{1}/bin':$PATH SOURCE='{2}' "
                  "MZN_SOLVER_PATH='{1}/share/minizinc/solvers' && ({3}\n) >.out 2>.err </dev/null",
                  directory.path(), get_programs_directory(), GRAFT_SOURCE, commands)
          .c_str());
  ProcessResult run{WEXITSTATUS(status), read_file(directory / ".out"),
                    read_file(directory / ".err")};
  // A sanitizer's report must not pass for an expected failure.
  if (run.has_error_text("Sanitizer") || run.has_error_text("runtime error:"))
    FAIL_CHECK(commands, ": ", run.err);
  return run;
}

/// The same for commands that must succeed.
inline ProcessResult run_successfully(const TemporaryDirectory& directory,
                                      const std::string& commands) {
  ProcessResult run = run_shell(directory, commands);
  REQUIRE_MESSAGE(run.status == 0, commands, ": ", run.err);
  return run;
}

}  // namespace graft::test
