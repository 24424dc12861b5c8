// Users' own Gecode spaces: the examples in experiments/, and tests/package/own_factories.cpp.

#include <format>
#include <regex>
#include <sstream>

#include "graft/network/policy.hpp"
#include "support/shell.hpp"

namespace graft::test {
namespace {

/// A directory with six small job shops in shops/.
struct JobShops : TemporaryDirectory {
  JobShops() {
    run_successfully(*this, "$SOURCE/experiments/job-shop/generate.py 4 4 shops --count 6");
  }
};

void check_refusal(const TemporaryDirectory& directory, const std::string& command,
                   std::string_view reason) {
  const ProcessResult run = run_shell(directory, command);
  INFO(command, ": ", run.err);
  CHECK(run.status == 2);
  CHECK(run.has_error_text(reason));
}

}  // namespace

TEST_CASE("three lines: every search and brancher finds a job shop's optimum, and prints it") {
  const TemporaryDirectory directory;
  // The second machine has 6 units of work, and can start at once.
  directory.file("shop.txt", "2 2\n0 3 1 2\n1 4 0 1\n");
  for (const char* search : {"auto", "bab", "lds", "lns"}) {
    for (const char* brancher : {"own", "rule", "untrained", "afc"}) {
      INFO(search, " ", brancher);
      const nlohmann::json result =
          run_successfully(
              directory,
              std::format(
                  "jobshop solve shop.txt --search {} --brancher {} --threads 2 --json -o best",
                  search, brancher))
              .json();
      CHECK(result["status"] == "optimal");
      CHECK(result["objective"] == 6);
      CHECK(result["printed"] == read_file(directory / "best"));
      std::istringstream printed(result["printed"].get<std::string>());
      for (int step = 0, start = 0; step < 4; ++step) {
        printed >> start;
        CHECK(result["solution"][std::format("x[{}]", step)] == start);
      }
    }
  }
}

TEST_CASE("three lines: solving with a network loads no libtorch") {
  const ProcessResult run = run_successfully(
      JobShops(), "LD_DEBUG=files jobshop solve shops/*01.txt --brancher untrained --search dive");
  CHECK(run.has_error_text("libgecodekernel"));
  CHECK_FALSE(run.has_error_text("libtorch"));
}

TEST_CASE("three lines: a job shop trains, and every command takes the policy") {
  const JobShops directory;
  CHECK(run_successfully(directory, "jobshop train --instances shops --updates 5 --threads 1 -o p")
            .has_error_text("\nown "));
  CHECK(Policy::load(directory / "p").schema.name == "general");
  const ProcessResult compared =
      run_successfully(directory, "jobshop compare shops/* --policy p --search dive");
  CHECK(compared.has_output_text("\nlearned "));
  CHECK(compared.has_output_text("\nown "));
  CHECK(run_successfully(directory, "jobshop solve --help")
            .has_output_text("own, for the branchers"));
  CHECK(run_successfully(directory, "jobshop embed shops/*01.txt --policy p")
            .has_output_text("\nx[15],"));
  run_successfully(directory, "jobshop explain shops/*0[12].txt --policy p --terms 2 -o f");
  CHECK(run_successfully(directory, "jobshop solve shops/*01.txt --brancher f --json")
            .json()["objective"] ==
        run_successfully(directory, "jobshop solve shops/*01.txt --brancher own --json")
            .json()["objective"]);
}

TEST_CASE("three lines: with no options a job shop trains the whole search, for that class") {
  const JobShops directory;
  CHECK(run_successfully(directory, "jobshop train --instances shops --minutes 0.03 -o p")
            .has_error_text("\nas-written "));
  CHECK(Policy::load(directory / "p").search);
  const ProcessResult same = run_successfully(directory, "jobshop solve shops/*01.txt --policy p");
  CHECK(same.has_output_text("optimal"));
  CHECK(same.err.empty());
  CHECK(run_successfully(directory, "own_factories knapsack solve 7 --policy p")
            .has_error_text("has no class"));
}

TEST_CASE("three lines: with three held-out instances, the summary has confidence intervals") {
  const ProcessResult run =
      run_successfully(TemporaryDirectory(),
                       "$SOURCE/experiments/job-shop/generate.py 3 3 shops --count 14 && "
                       "jobshop train --instances shops --minutes 0.1 --time-limit 0.02 -o p");
  INFO(run.err);
  CHECK(run.has_error_text("On 3 held-out instances"));
  CHECK(run.has_error_text("The policy is "));
  CHECK(std::regex_search(run.err, std::regex(R"(\nrule +[0-9.]+ +[0-9.]+ to [0-9.]+ )")));
}

TEST_CASE("three lines: bad input and incomplete models are refused with the reason") {
  const TemporaryDirectory directory;
  directory.file("empty.txt", "");
  check_refusal(directory, "jobshop solve missing.txt", "cannot read missing.txt");
  check_refusal(directory, "jobshop solve empty.txt", "empty.txt: expected a number of jobs");
  check_refusal(directory, "jobshop solve .", "is a directory");
  check_refusal(directory, "jobshop solve empty.txt --unweighted", "takes no --unweighted");
  check_refusal(directory, "jobshop generate --family any -o g", "has no generator");
  check_refusal(directory, "own_factories unbranched solve 1", "call graft::branch(*this, x)");
  check_refusal(directory, "own_factories knapsack solve empty.txt", "from seeds");
  check_refusal(directory, "own_factories knapsack solve 1 --brancher own",
                "no branchers of its own");
  const ProcessResult refused = run_shell(directory, "own_factories refused solve 1");
  CHECK(refused.status == 1);
  CHECK(refused.has_error_text("fails its check"));
  CHECK(refused.out.empty());
}

TEST_CASE("three lines: a Script from a factory is satisfied or refuted") {
  const TemporaryDirectory directory;
  CHECK(run_successfully(directory, "own_factories queens solve 6 --brancher own")
            .has_output_text("{1, 3, 5, 0, 2, 4}"));
  CHECK(run_successfully(directory, "own_factories queens solve 3 --json").json()["status"] ==
        "infeasible");
}

TEST_CASE("three lines: commands and library calls reach the maximum that Gecode's engine does") {
  const TemporaryDirectory directory;
  const int best =
      run_successfully(directory, "own_factories knapsack solve 7 --json").json()["objective"];
  CHECK(run_successfully(directory, "own_factories library").out ==
        std::format("{0} {0} {0}\n", best));
  run_successfully(directory, "own_factories knapsack generate --family random --count 2 -o g");
  const ProcessResult compared =
      run_successfully(directory, "own_factories knapsack compare g/* --search dive");
  CHECK(compared.has_output_text("2/2"));
  CHECK_FALSE(compared.has_output_text("\nown "));
}

TEST_CASE("three lines: refinements keep the optimum, and add names, drawings and features") {
  const TemporaryDirectory directory;
  run_successfully(
      directory,
      "dominate-refined generate --family er:n=20,p=0.15,vertex-weights=1-9 --count 6 -o g");
  const nlohmann::json plain =
      run_successfully(directory, "dominate solve g/*1.dimacs --json").json();
  const nlohmann::json refined =
      run_successfully(directory, "dominate-refined solve g/*1.dimacs --json --draw best.svg")
          .json();
  CHECK(refined["status"] == "optimal");
  CHECK(refined["objective"] == plain["objective"]);
  CHECK(refined["solution"].contains("chosen[0]"));
  CHECK(read_file(directory / "best.svg").find("<circle") != std::string::npos);

  run_successfully(directory, "dominate-refined train --instances g --updates 5 --threads 1 -o p");
  CHECK(Policy::load(directory / "p").schema.move_features.back() == "gain");
  check_refusal(directory, "dominate solve g/*1.dimacs --policy p", "'gain'");

  // A policy of another encoding still fits, and so does its formula.
  run_successfully(
      directory,
      "DOMINATE_VERTEX_STATES=1 dominate-refined train --instances g --updates 5 --threads 1 -o v");
  run_successfully(directory, "dominate-refined explain g/*[12].dimacs --policy v --terms 2 -o f");
  CHECK(run_successfully(directory, "dominate-refined solve g/*1.dimacs --brancher f --json")
            .json()["objective"] == plain["objective"]);
}

}  // namespace graft::test
