#include "tsp/neighbourhoods.hpp"

#include <algorithm>

#include "tsp/distance_key.hpp"
#include "tsp/model.hpp"

namespace graft::tsp {
namespace {

class TourNeighbourhoods : public Neighbourhoods {
 public:
  TourNeighbourhoods(std::shared_ptr<const Sites> sites, const ModelOptions& options)
      : sites_(std::move(sites)),
        reductions_(options.reductions),
        fixed_(compute_link_adjacency(sites_->size(), sites_->get_fixed_links())),
        multipliers_(sites_->size()),
        freed_(sites_->size()) {
    options.should_stop() ? connect_nearest(options.check_clock)
                          : connect_candidates(options.check_clock);
  }

  // The solution may visit a location twice, so its cost can differ from that of the links.
  void restart(const Solution& solution, int /*cost*/) override {
    links_ = sites_->links(solution);
    cost_ = sites_->cost(links_);
  }

  Relaxed relax(int size, Random& random) override {
    // Both ends of a link seed the region, so that a long link frees two distant areas.
    const Link centre = std::ranges::max(
        {random.draw_element(links_), random.draw_element(links_)}, {}, [&](const Link& link) {
          return is_fixed(link)
                     ? -OneTree::infinite
                     : FixedPoint{sites_->cost(link.first, link.second)} * fixed_point_one +
                           multipliers_[link.first] + multipliers_[link.second];
        });
    freed_.clear();
    freed_.add(centre.first);
    freed_.add(centre.second);
    freed_.grow(near_, size, random);
    std::vector<Link> kept;
    std::vector<Link> cut;
    for (const Link& link : links_) {
      const bool inside = freed_.contains(link.first) || freed_.contains(link.second);
      (inside && !is_fixed(link) ? cut : kept).push_back(link);
    }
    CandidateOptions selection;
    selection.cost_limit = cost_;
    selection.per_node = 6;
    selection.initial_multipliers = multipliers_;
    selection.always_included = cut;
    const std::shared_ptr<const CandidateGraph> candidates =
        select_candidates(shrink_paths(sites_, std::move(kept)), selection);
    Relaxed relaxed{std::make_unique<TourModel>(candidates, reductions_), cost_, std::nullopt};
    for (int e = candidates->paths; e < length(candidates->edges); ++e) {
      if (std::minmax(candidates->node_to_site[candidates->edges[e].u],
                      candidates->node_to_site[candidates->edges[e].v]) ==
          std::minmax(centre.first, centre.second)) {
        relaxed.centre = {e, 1};
      }
    }
    return relaxed;
  }

  void move_to(SubproblemPtr solved) override {
    links_ = static_cast<const TourModel&>(solved->space()).links();
    cost_ = solved->cost().val();
  }

  Solution solution() const override { return sites_->tour(links_); }
  int cost() const override { return cost_; }

 private:
  /// Regions grow along the edges that the Held-Karp bound favours, and start from its multipliers.
  void connect_candidates(const std::function<void()>& check_clock) {
    CandidateOptions selection;
    selection.check_clock = check_clock;
    const std::shared_ptr<const CandidateGraph> candidates =
        select_candidates(shrink_paths(sites_, sites_->get_fixed_links()), selection);
    std::vector<Edge> near;
    for (const CostedEdge& edge : candidates->edges)
      near.push_back({candidates->node_to_site[edge.u], candidates->node_to_site[edge.v]});
    near_ = Graph(sites_->size(), near);
    for (int v = 0; v < candidates->nodes(); ++v)
      multipliers_[candidates->node_to_site[v]] = candidates->multipliers[v];
  }

  /// Regions grow towards the nearest sites, which takes a tenth of the time to prepare.
  void connect_nearest(const std::function<void()>& check_clock) {
    const Cities& locations = sites_->get_locations().get_distinct();
    const DistanceKey distance_key(locations);
    near_ = build_nearest_neighbour_graph(sites_->size(), [&](int u, int v) -> double {
      if (v == 0) check_clock();
      if (locations.symmetric) return distance_key(u, v);
      return sites_->is_linkable(u, v) ? sites_->cost(u, v) : INFINITY;
    });
  }

  bool is_fixed(const Link& link) const {
    return std::ranges::count(fixed_[link.first], link.second) > 0;
  }

  std::shared_ptr<const Sites> sites_;
  Reductions reductions_;
  std::vector<std::array<int, 2>> fixed_;
  Graph near_;  ///< The candidate edges between sites.
  std::vector<FixedPoint> multipliers_;
  std::vector<Link> links_;
  int cost_ = 0;
  Region freed_;
};

}  // namespace

std::unique_ptr<Neighbourhoods> make_tour_neighbourhoods(std::shared_ptr<const Sites> sites,
                                                         const ModelOptions& options) {
  return std::make_unique<TourNeighbourhoods>(std::move(sites), options);
}

}  // namespace graft::tsp
