#pragma once

#include <vector>

#include "graft/brancher/scorer.hpp"

namespace graft {

/// Whether the move splits the node in two: the node's phase may branch on its variable, and both
/// branches leave that a value.
bool splits(const Move& move, const Node& node);

/// Whether the move keeps the upper part of its variable's domain, rather than the lower.
bool raises(const Move& move, const Domains& x);

/// The index of the best move with a finite score that splits the node, or -1.
int best_move(const Ranking& ranking, const Node& node);

/// How many moves to take from one ranking. It is 1 up to about a thousand nodes; beyond that it
/// grows, so that a whole dive costs a fixed number of passes over the graph.
int moves_per_ranking(const Ranking& ranking);

/// Up to `count` good moves, best first, no two on the same or neighbouring nodes, so that taking
/// one leaves the scores of the others nearly as they were.
std::vector<Move> select_independent_moves(const Ranking& ranking, int count);

}  // namespace graft
