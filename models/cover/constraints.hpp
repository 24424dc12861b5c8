#pragma once

// The constraints of a vertex cover. `x[v]` is 1 if vertex v is in the cover. Vertex weights must
// be non-negative integers.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <gecode/int.hh>
#include <limits>
#include <memory>

#include "graft/graph/graph.hpp"
#include "graft/model/local_array.hpp"
#include "graft/search/problem.hpp"

namespace graft::cover {

/// The clique in which the bound last put an open vertex. The proof encoding reads it.
struct CliqueMembership {
  int degree = 0;  ///< Among the open vertices.
  std::int16_t clique_size = 1;
  std::int16_t cliques_after = 0;  ///< How many cliques were started after this one.
  bool in_conflict = false;        ///< Whether the clique is in a group that lowered the bound.

  /// Counts that do not fit in 16 bits are capped.
  static CliqueMembership make(int degree, int clique_size, int cliques_after, bool in_conflict) {
    constexpr int max_count = std::numeric_limits<std::int16_t>::max();
    return {degree, static_cast<std::int16_t>(std::min(max_count, clique_size)),
            static_cast<std::int16_t>(std::min(max_count, cliques_after)), in_conflict};
  }
};

/// Posts that `x` covers every edge, and returns each open vertex's number of open neighbours.
///
/// `reductions` enables dominance rules, which are valid only without side constraints: exclude a
/// vertex at least as heavy as its open neighbours together, and include a vertex whose
/// neighbourhood contains that of a neighbour of at least its weight.
LocalArray<int> post_edge_covering(Gecode::Home home, const Gecode::BoolVarArgs& x,
                                   const std::shared_ptr<const Graph>& graph,
                                   Reductions reductions);

/// The options of the exact search in post_cover_size().
struct ExactSearchOptions {
  /// Leaves `offer` empty.
  static ExactSearchOptions from_model_options(const ModelOptions& options) {
    return {options.brancher_only ? Reductions::off : options.reductions};
  }

  Reductions reductions = Reductions::off;
  /// If given, it gets each better cover that the search finds; see ModelOptions::offer.
  std::function<void(CostedSolution)> offer = {};
};

/// Posts that the weight of the cover equals `size`. The lower bound is a clique cover of the open
/// vertices, since each clique has at most one excluded vertex. `degrees` is the result of
/// post_edge_covering().
///
/// Unless reductions are off, an exact bitset search runs on small or dense open subgraphs. Under
/// Reductions::all and without `search.offer`, the optimal cover that it finds is assigned.
LocalArray<CliqueMembership> post_cover_size(Gecode::Home home, const Gecode::BoolVarArgs& x,
                                             const std::shared_ptr<const Graph>& graph,
                                             const LocalArray<int>& degrees,
                                             const Gecode::IntVar& size, ExactSearchOptions search);

}  // namespace graft::cover
