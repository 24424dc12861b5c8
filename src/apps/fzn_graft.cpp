#include <iostream>

#include "graft/cli/common.hpp"
#include "graft/cli/main.hpp"
#include "graft/minizinc/problem.hpp"
#include "graft/minizinc/solver.hpp"
#include "graft/search/engines.hpp"

// Gecode's DFS, BAB and RBS classes ask these two functions for their engine. A program's
// definitions come before those of a shared library, so they get the patched engines.
namespace Gecode::Search {
Engine* dfsengine(Space* s, const Options& o) { return graft::dfs_engine(s, o).release(); }
Engine* babengine(Space* s, const Options& o) { return graft::bab_engine(s, o).release(); }
}  // namespace Gecode::Search

int main(int argc, char** argv) {
  if (argc == 2 && std::string_view(argv[1]) == "--version")
    return graft::cli::main({}, argc, argv);
  // `graft` hands over its commands on a MiniZinc model; MiniZinc itself passes only FlatZinc.
  const graft::Problems models = graft::flatzinc::add_minizinc_models({}, argc, argv);
  if (!models.empty() && argv[1][0] != '-') return graft::cli::main(models, argc, argv);
  return graft::cli::run_guarded([&] {
    graft::flatzinc::run_solver(argc, argv, std::cout, graft::cli::catch_interrupts);
    return 0;
  });
}
