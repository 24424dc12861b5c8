#include "tsp/candidate_graph.hpp"

namespace graft::tsp {

CandidateGraph shrink_paths(std::shared_ptr<const Sites> sites, std::vector<Link> kept) {
  CandidateGraph candidates;
  candidates.sites = std::move(sites);
  candidates.kept = std::move(kept);
  const int size = candidates.sites->size();
  const std::vector<std::array<int, 2>> neighbours = compute_link_adjacency(size, candidates.kept);
  candidates.possible = length(neighbours) == size;
  if (!candidates.possible || size == 0) return candidates;

  // `walk` follows a path from `start` until it ends or closes, counts its sites in `covered`, and
  // returns the last one.
  int covered = 0;
  const auto walk = [&](int start) {
    for (int site = start, previous = -1;; ++covered) {
      const int next = neighbours[site][neighbours[site][0] == previous ? 1 : 0];
      if (next < 0 || next == start) return ++covered, site;
      previous = std::exchange(site, next);
    }
  };
  std::vector<bool> reached(size);
  for (int site = 0; site < size; ++site) {
    if (neighbours[site][1] >= 0 || reached[site]) continue;
    const int end = walk(site);
    reached[end] = true;
    const int node = candidates.nodes();
    candidates.node_to_site.push_back(site);
    candidates.other_end.push_back(end == site ? node : node + 1);
    if (end == site) continue;
    candidates.node_to_site.push_back(end);
    candidates.other_end.push_back(node);
    candidates.edges.push_back({node, node + 1, 0});
  }
  candidates.paths = length(candidates.edges);
  if (candidates.nodes() == 0) walk(0);
  candidates.possible = covered == size;

  // With two nodes or fewer there is only one way to close the tour.
  if (candidates.possible && candidates.nodes() > 0 && candidates.nodes() <= 2) {
    const Link closing{candidates.node_to_site.front(), candidates.node_to_site.back()};
    candidates.kept.insert(candidates.kept.end(), candidates.nodes() - candidates.paths, closing);
    candidates.node_to_site.clear();
    candidates.edges.clear();
    candidates.paths = 0;
  }
  for (const auto& [u, v] : candidates.kept) candidates.kept_cost += candidates.sites->cost(u, v);
  candidates.bound = candidates.kept_cost;
  return candidates;
}

}  // namespace graft::tsp
