#pragma once

#include "graft/minizinc/annotation.hpp"
#include "graft/minizinc/guards/overflow.hpp"

namespace graft::flatzinc {

/// When graft's search, rather than Gecode's, is to search a model.
enum class FreeSearch : std::uint8_t { never, unless_annotated, always };

/// A space with its constraints, but without branchers yet.
struct BuiltSpace {
  std::unique_ptr<FlatSpace> space;
  /// Null unless variables may exceed Gecode's limits.
  std::shared_ptr<const OverflowAnalysis> overflow = {};
  /// Whether it is prepared for graft's search. It never is for a float objective.
  bool is_free = false;
  /// The learned searches or, for a free search without any, infer_decisions(). They are also the
  /// phases of the space's attached subproblem.
  std::vector<Decisions> phases = {};
};

/// `model` must outlive the result. Throws InputError if its numbers are too large.
BuiltSpace build_space(const FlatModel& model, FreeSearch free, int seed = 1);

/// Posts the branchers of all annotations in order, then those for the remaining variables. For the
/// nth learned search it calls post_learned(n). With `enumerates`, the branchers leave variables
/// that are not printed to format_solution(), so that each printed assignment is one leaf.
void post_search(const BuiltSpace& built, const std::function<void(int)>& post_learned,
                 Gecode::FlatZinc::FlatZincOptions& options, bool enumerates = false);

}  // namespace graft::flatzinc
