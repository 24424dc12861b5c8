#pragma once

// Checks on what a user's encoding or scorer has filled in. Each throws InputError with the cause.

#include "graft/brancher/scorer.hpp"

namespace graft {

/// Checks that the rows have the schema's widths, and that arcs and moves refer to existing nodes
/// and variables. It takes one vectorised pass over the arcs, so it runs at every node.
void check_residual(const Residual& residual, const Schema& schema, const Domains& x);

/// The part of that check that concerns arcs and the nodes of moves, for a scorer's residual, which
/// has no schema. Its moves may have the node -1.
void check_scorer_graph(const Residual& residual);

/// Checks that every feature and scale is finite. Training needs that; a search just skips scores
/// that are not finite.
void check_finite(const Residual& residual, const Schema& schema);

/// For an encoding that reads a variable for each vertex of a graph.
void check_variable_count(int vertices, const Domains& x);

}  // namespace graft
