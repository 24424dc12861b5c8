#pragma once

// What a program may add to its spaces, and those spaces as a Problem for graft's other library
// calls: solve(), train(), compare(), embed() and explain().

#include "graft/search/problem.hpp"
#include "graft/spaces/factory.hpp"

namespace graft {

/// Every member is optional.
struct Refinements {
  /// Generates an instance of a family as the text of a file. It enables `generate`, and `--family`
  /// for `train` and `compare`; graph/family.hpp parses a family's parameters.
  std::function<std::string(const std::string& family, Random& random)> generate = {};
  /// The extension of generated files. If set, training reads only such files from a directory.
  std::string extension = {};
  /// Checks a solved space against the input without Gecode. A rejected solution fails the run.
  std::function<bool(const Gecode::Space& solved)> check = {};
  /// The hand rule, in place of the general one.
  Scorer rule = {};
  /// The encoding to train on, in place of the general one.
  std::optional<Encoding> encoding = std::nullopt;
  /// Replaces the general search by LNS on these neighbourhoods, given a root to clone. They must
  /// implement Neighbourhoods::space().
  std::function<std::unique_ptr<Neighbourhoods>(SubproblemPtr root)> neighbourhoods = {};
};

/// The features of its encoding, and any policy of its own, are known once an instance has been
/// read or generated.
std::shared_ptr<const Problem> problem_of(Factory factory, Refinements refinements = {},
                                          std::string name = "model");

}  // namespace graft
