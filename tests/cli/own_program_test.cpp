// A user's program for one problem without a policy: tests/package/own_problem.cpp.

#include <format>

#include "graft/network/policy.hpp"
#include "support/shell.hpp"

namespace graft::test {
namespace {

/// A directory with the program, as ./mine, far from graft's modules, and six instances in g/.
struct OwnProgram : TemporaryDirectory {
  OwnProgram() {
    run_successfully(*this,
                     "cp $(command -v own_problem) mine && "
                     "./mine generate --family er:n=25,p=0.2 --count 6 -o g");
  }
};

const std::string advice = "train one with 'mine train --instances DIR -o P', and give --policy P";

}  // namespace

TEST_CASE("own program: help names the program, and no problem") {
  const OwnProgram directory;
  for (const char* command :
       {"solve", "train", "compare", "merge", "generate", "embed", "explain", "curves"}) {
    const ProcessResult help =
        run_successfully(directory, std::format("./mine {} --help", command));
    INFO(help.out);
    CHECK(help.has_output_text(std::format("Usage: mine {} ", command)));
    CHECK(help.has_output_text(std::format("Example: mine {} ", command)));
    CHECK_FALSE(help.has_output_text("PROBLEM"));
    CHECK_FALSE(help.has_output_text("graft"));
  }
}

TEST_CASE("own program: without a policy, solve and compare do without 'learned'") {
  const OwnProgram directory;
  const ProcessResult solved = run_successfully(directory, "./mine solve g/*1.dimacs --json");
  CHECK(solved.json()["status"] == "optimal");
  CHECK(solved.json()["network_calls"] == 0);
  CHECK(solved.err ==
        "cover comes with no policy, so the search uses --brancher rule; " + advice + "\n");
  CHECK(run_successfully(directory, "./mine solve g/*1.dimacs --brancher untrained").err.empty());

  for (const std::string instances : {"g/*", "--family er:n=20,p=0.2"}) {
    const ProcessResult compared =
        run_successfully(directory, "./mine compare --search dive " + instances);
    CHECK(compared.has_output_text("\nrule "));
    CHECK_FALSE(compared.has_output_text("learned"));
    CHECK(compared.has_error_text(advice));
  }
}

TEST_CASE("own program: what needs a policy says how to train one") {
  const OwnProgram directory;
  for (const std::string command :
       {"solve g/*1.dimacs --brancher learned", "compare g/* --branchers rule,learned",
        "embed g/*1.dimacs", "explain g/*", "explain --family er:n=20,p=0.2"}) {
    const ProcessResult run = run_shell(directory, "./mine " + command);
    INFO(command, ": ", run.err);
    CHECK(run.status == 2);
    CHECK(run.has_error_text(advice));
  }
}

TEST_CASE("own program: it trains, and every command takes the policy") {
  const OwnProgram directory;
  run_successfully(directory,
                   "./mine train --family er:n=25,p=0.2 --updates 5 --validation 5 -o first");
  run_successfully(directory, "./mine train --instances g --from first --updates 5 -o p");
  CHECK(Policy::load(directory / "p").command ==
        "mine train --instances g --from first --updates 5 -o p");

  const ProcessResult solved =
      run_successfully(directory, "./mine solve g/*1.dimacs --policy p --json");
  CHECK(solved.json()["network_calls"] > 0);
  CHECK(solved.err.empty());
  CHECK(run_successfully(directory, "./mine compare g/* --policy p --search dive")
            .has_output_text("\nlearned "));
  run_successfully(directory,
                   "./mine embed g/*1.dimacs --policy p && ./mine explain g/* --policy p -o f");
  run_successfully(directory, "./mine solve g/*1.dimacs --brancher f");
}

}  // namespace graft::test
