#pragma once

#include <memory>
#include <optional>
#include <string>

#include "graft/brancher/scorer.hpp"
#include "graft/graph/graph.hpp"
#include "graft/minizinc/space.hpp"

namespace graft::flatzinc {

/// What library/graft.mzn turns every form of learned_search into.
inline constexpr const char* annotation_name = "graft_learned_search";

/// Variables of a parsed model that graft branches on, as one phase.
// NOLINTNEXTLINE(bugprone-exception-escape): Gecode's argument arrays are copied, not moved.
struct Decisions {
  /// The encoding of a policy with `schema`. Throws InputError if there is none, or if it is a
  /// stock encoding and there is no graph, or the variables do not suit it.
  Encoding get_encoding(const Schema& schema) const;
  /// A message if `policy_name` is a file that does not exist, and otherwise "".
  std::string describe_missing_policy() const;

  /// One of the two is empty.
  Gecode::IntVarArgs ints;
  Gecode::BoolVarArgs bools;
  /// The Operand::variable of each. The Booleans for the elements of sets follow the model's own.
  std::vector<int> sources;

  // A learned_search may give these.
  std::shared_ptr<const Graph> graph;
  std::string policy_name;       ///< A file, or a shipped policy without its objective.
  std::optional<Policy> policy;  ///< None if that file does not exist, as before its training.
};

/// The model's search annotations as graft follows them. `int_assign` becomes the `int_search` with
/// the same first descent, because it discards solutions. The float brancher replaces
/// `float_search`.
std::vector<Annotation> list_search_annotations(const FlatModel& model);

/// Whether it is an int_search, bool_search or set_search.
bool is_variable_search(const Annotation& annotation);
bool is_warm_start(const Annotation& annotation);

/// The decisions of each learned_search. Throws InputError if edges or a policy's name are wrong.
std::vector<Decisions> read_learned_searches(FlatSpace& space);

/// For a model without one: those of each `int_search` and `bool_search` or, if it has none, all
/// integer and Boolean variables that the model declares and no constraint defines. The sets of a
/// `set_search`, or the declared ones, take part through a new Boolean for each possible element.
std::vector<Decisions> infer_decisions(FlatSpace& space);

/// The integer and Boolean variables of all `warm_start` annotations, each with its value.
std::vector<Operand> read_warm_start(const FlatModel& model);

}  // namespace graft::flatzinc
