#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "graft/graph/graph.hpp"
#include "tsp/one_tree.hpp"
#include "tsp/sites.hpp"

namespace graft::tsp {

/// The graph of a tour model. Each path of kept links is contracted to one edge between its ends. A
/// sparse set of candidate edges joins those paths into a tour.
struct CandidateGraph {
  std::shared_ptr<const Sites> sites;
  std::vector<Link> kept;
  /// False if the kept links are in no tour. If true and there are no edges, they are a tour.
  bool possible = true;
  std::int64_t kept_cost = 0;

  std::vector<int> node_to_site;  ///< For each node.
  std::vector<int> other_end;     ///< For each node, the far end of its path, or itself.
  std::vector<CostedEdge> edges;  ///< The paths first, at no cost, then the candidate edges.
  int paths = 0;
  Graph graph;  ///< The candidate edges. The weight of each is its index in `edges`.

  std::vector<FixedPoint> multipliers;  ///< For each node, a Lagrange multiplier to start from.
  std::int64_t bound = 0;  ///< A lower bound on all tours with the kept links, over any edges.
  bool complete = true;    ///< Whether it has every edge that a tour within the limit could use.

  std::function<void()> check_clock = [] {};  ///< Used when a dive reselects candidates.

  int nodes() const { return length(node_to_site); }
};

struct CandidateOptions {
  /// If given, edges that are in no tour of at most this cost are omitted.
  std::optional<int> cost_limit;
  /// The number of remaining edges of lowest reduced cost that each node keeps.
  int per_node = 8;
  /// A multiplier for each site, or none. With good ones, one short ascent is enough.
  std::span<const FixedPoint> initial_multipliers;
  /// Links that become candidates whatever their reduced cost.
  std::span<const Link> always_included;
  std::function<void()> check_clock = [] {};  ///< See ModelOptions.
};

/// Shrinks the paths, and selects no candidate edges yet. A single path is closed into a tour.
CandidateGraph shrink_paths(std::shared_ptr<const Sites> sites, std::vector<Link> kept);

/// Adds the edges that raise the Held-Karp bound least (Helsgaun's alpha-nearness).
std::shared_ptr<const CandidateGraph> select_candidates(CandidateGraph candidates,
                                                        const CandidateOptions& options);

}  // namespace graft::tsp
