#pragma once

#include <memory>
#include <optional>

#include "graft/brancher/scorer.hpp"
#include "graft/model/subproblem.hpp"

namespace graft {

/// How a phase's brancher chooses. With neither a scorer nor a delegate it is skipped.
struct Strategy {
  /// The brancher takes the scorer's best move. Without a usable one it takes the first open
  /// variable and its smallest value, so the search is always complete.
  std::shared_ptr<const Scorer> scorer = nullptr;
  /// A group with one later brancher, which chooses in place of this one: Gecode cannot insert a
  /// brancher before existing ones. The scorer, if any, continues when it is done.
  std::optional<Gecode::BrancherGroup> delegate = std::nullopt;
  /// The seed of the score noise that keeps a Gecode engine's restarts from repeating the same
  /// tree.
  std::optional<std::uint64_t> restart_seed = std::nullopt;
  /// Calls the scorer once in the first status(), which for the root is in the engine's
  /// constructor. An exception on a thread of Gecode's parallel engines would terminate the
  /// program.
  bool try_first = false;
};

/// Posts a brancher for one phase of the subproblem. Each choice is a move, then its opposite. A
/// malformed scorer makes the search throw InputError.
void post_brancher(Gecode::Home home, Subproblem& subproblem, int phase, const Strategy& strategy);

/// Gives each phase's brancher the strategy that `get_strategy` returns for that phase. In a space
/// that has no such branchers yet, it posts them.
void set_strategies(Subproblem& subproblem, const std::function<Strategy(int phase)>& get_strategy);

/// The subproblem of the space's first brancher from post_brancher() that `predicate` accepts, or
/// null.
Subproblem* find_subproblem(const Gecode::Space& space, bool (*predicate)(const Subproblem&));

/// The no-good literal of a move that splits its variable.
Gecode::NGL* literal_of(Gecode::Space& home, const Domains& x, const Move& move);

/// Whether the brancher is one from post_brancher().
bool is_graft_brancher(const Gecode::Brancher& brancher);

/// Branches on `x` alone with a scorer of your own, under any engine.
void branch(Gecode::Home home, const Gecode::BoolVarArgs& x, std::shared_ptr<const Scorer> scorer);
void branch(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Scorer> scorer);

}  // namespace graft
