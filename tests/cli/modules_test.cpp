// libtorch and MPI are loaded for training only, and their absence is explained.

#include "support/shell.hpp"

namespace graft::test {
namespace {

const std::string train_clique = "bin/graft train clique --family er:n=30,p=0.5 --updates 2 -o p";

/// An installation of the program alone.
struct WithoutModules : TemporaryDirectory {
  WithoutModules() {
    run_successfully(*this, "mkdir -p bin lib/graft && cp $(command -v graft) bin");
  }
};

}  // namespace

TEST_CASE("modules: solving loads neither libtorch, MPI nor Qt") {
  for (const std::string command : {"graft solve clique", "own_problem solve"}) {
    const ProcessResult run = run_successfully(
        TemporaryDirectory(), "echo a b >a.edges && LD_DEBUG=files " + command + " a.edges");
    CHECK(run.has_error_text("libgecodeint"));
    for (const char* library : {"libtorch", "libmpi", "libQt"})
      CHECK_FALSE(run.has_error_text(library));
  }
}

TEST_CASE("modules: training says what to do if libtorch's is missing or does not load") {
  const WithoutModules directory;
  const ProcessResult missing = run_shell(directory, train_clique);
  CHECK(missing.status == 1);
  CHECK(missing.has_error_text("Install libtorch"));
  CHECK(missing.has_error_text("-DGRAFT_TRAINER=ON"));

  const ProcessResult damaged = run_shell(
      directory,
      "cp " GRAFT_BUILD "/lib/graft/* lib/graft && truncate -s 9 lib/graft/* && " + train_clique);
  CHECK(damaged.status == 1);
  CHECK(damaged.has_error_text("cannot load"));
  CHECK(damaged.has_error_text("It needs libtorch"));
  CHECK(run_successfully(directory, "ls").out == "bin\nlib\n");

  run_successfully(directory, "LD_LIBRARY_PATH=" GRAFT_BUILD "/lib/graft " + train_clique);
}

TEST_CASE("modules: without MPI's, one launched process trains, and several are refused") {
  const WithoutModules directory;
  run_successfully(directory, "cp " GRAFT_BUILD "/lib/graft/graft-torch-* lib/graft");
  const ProcessResult several = run_shell(directory, "PMI_RANK=1 PMI_SIZE=2 " + train_clique);
  CHECK(several.status == 2);
  CHECK(several.has_error_text("cannot train together"));
  CHECK(several.has_error_text("Install MPI"));
  run_successfully(directory, "OMPI_COMM_WORLD_RANK=0 OMPI_COMM_WORLD_SIZE=1 " + train_clique);
}

}  // namespace graft::test
