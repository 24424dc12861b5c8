#pragma once

// Any Gecode model in three lines. docs/own-model.md has the whole story.
//
//     #include <graft/graft.hpp>
//     graft::branch(*this, start);   // in the constructor, before the model's own branchers
//     int main(int argc, char** argv) { return graft::main<JobShop>(argc, argv); }
//
// This header is kept light. The optional refinements are in graft/spaces/refinements.hpp.

#include "graft/branch/general.hpp"
#include "graft/search/options.hpp"
#include "graft/spaces/factory.hpp"
#include "graft/training/options.hpp"

namespace graft {

struct Refinements;

/// Runs the command that the arguments name, such as `solve FILE` or `train --instances DIR -o P`,
/// on the factory's spaces. Returns the exit status.
int main(int argc, char** argv, Factory factory);
int main(int argc, char** argv, Factory factory, const Refinements& refinements);

/// The same for a class whose constructor takes the path of an instance file.
template <class Space>
int main(int argc, char** argv) {
  return graft::main(argc, argv,
                     [](const std::string& path) { return std::make_unique<Space>(path); });
}
template <class Space>
int main(int argc, char** argv, const Refinements& refinements) {
  return graft::main(
      argc, argv, [](const std::string& path) { return std::make_unique<Space>(path); },
      refinements);
}
/// The class may be named beside a factory too, though the factory's result says it already.
template <class Space, class Make>
  requires std::is_constructible_v<Factory, Make>
int main(int argc, char** argv, Make make) {
  return graft::main(argc, argv, Factory(std::move(make)));
}

/// Searches one space, and returns the best solved clone in Result::space. `brancher` is a name
/// that `--brancher` takes; by default it is the policy that graft::branch() was given, or else the
/// general policy.
Result solve(std::unique_ptr<Gecode::Space> space, const SolveOptions& options = {},
             const std::string& brancher = "");
Result solve(std::unique_ptr<Gecode::Space> space, const Policy& policy,
             const SolveOptions& options = {});

/// Trains on spaces that the factory draws from seeds, or reads from the files in `options.folder`.
/// Without `options.output`, no file is left behind. Only this loads libtorch.
Policy train(Factory factory, TrainOptions options = {});

}  // namespace graft
