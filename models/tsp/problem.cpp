#include "tsp/problem.hpp"

#include <algorithm>

#include "graft/policies/shipped.hpp"
#include "tsp/distance_key.hpp"
#include "tsp/model.hpp"
#include "tsp/neighbourhoods.hpp"
#include "tsp/scoring.hpp"

namespace graft::tsp {
namespace {

/// The diagonal of a matrix may hold any value, which must not be used as a distance.
Cities clear_diagonal(Cities cities) {
  for (std::size_t at = 0; at < cities.matrix.size(); at += cities.count + 1) cities.matrix[at] = 0;
  return cities;
}

class TourInstance : public Instance {
 public:
  explicit TourInstance(Cities cities)
      : TourInstance(std::make_shared<const Cities>(clear_diagonal(std::move(cities))), {}) {}

  /// Costs are scaled to suit the `known` tour or, if that is empty, the nearest-neighbour tour.
  TourInstance(std::shared_ptr<const Cities> cities, const Solution& known)
      : cities_(std::move(cities)) {
    const Locations locations(cities_, true);
    const Locations proof_locations =
        locations.preserves_optimum() ? locations : Locations(cities_, false);
    const std::vector<int> tour = proof_locations.to_location_tour(
        known.empty()
            ? locations.to_city_tour(compute_nearest_neighbour_tour(locations.get_distinct()))
            : known);
    const CostScale scale(proof_locations.get_distinct(), tour);
    quick_tour_ = proof_locations.to_city_tour(tour);
    sites_ = std::make_shared<const Sites>(locations, scale);
    proof_sites_ = &proof_locations.get_distinct() == &locations.get_distinct()
                       ? sites_
                       : std::make_shared<const Sites>(proof_locations, scale);
    facts.form = Form::tour;
    facts.vertices = cities_->count;
    facts.edges = std::int64_t{cities_->count} * (cities_->count - 1) / 2;
    facts.names = cities_->names;
    facts.scale = scale.fit.factor;
    facts.slack = scale.fit.exact ? 0 : proof_sites_->get_locations().get_distinct().count;
    facts.capped_cost = scale.cap.capped_cost(facts.scale);
    facts.notes = cities_->notes;
    facts.reading = cities_->reading;
    if (cities_->metric == Metric::great_circle) {
      facts.notes.emplace_back("distances are kilometres on the Earth's surface");
    }
  }

  std::unique_ptr<Model> model(const ModelOptions& options) const override {
    // To prove a cost limit, keep every edge within it, up to this total.
    constexpr int edges_for_proofs = 24'000;
    // A dive that has too few candidates may find only very long edges out of a cluster.
    constexpr int edges_for_dives = 10'000;
    const std::shared_ptr<const Sites>& sites = options.cost_limit ? proof_sites_ : sites_;
    const int nodes = sites->size() + 1;
    CandidateOptions selection;
    selection.cost_limit = options.cost_limit;
    selection.per_node =
        std::max(selection.per_node, options.cost_limit ? edges_for_proofs / nodes
                                                        : std::min(24, edges_for_dives / nodes));
    selection.check_clock = options.check_clock;
    auto model = std::make_unique<TourModel>(
        select_candidates(shrink_paths(sites, sites->get_fixed_links()), selection),
        options.reductions);
    if (sites != proof_sites_) {
      model->exhaustive = false;
      model->instance_bound = Gecode::Int::Limits::min;
    }
    return model;
  }

  std::optional<CostedSolution> quick_solution() const override {
    if (quick_tour_.empty()) return std::nullopt;
    return CostedSolution{quick_tour_, proof_sites_->cost(proof_sites_->links(quick_tour_))};
  }

  std::unique_ptr<SolvableInstance> rescaled(const Solution& tour) const override {
    auto finer = std::make_unique<TourInstance>(cities_, tour);
    return finer->facts.scale > 100 * facts.scale ? std::move(finer) : nullptr;
  }

  std::unique_ptr<Neighbourhoods> neighbourhoods(const ModelOptions& options) const override {
    return make_tour_neighbourhoods(sites_, options);
  }

  std::optional<double> check(const Solution& tour) const override {
    return cities_->is_tour(tour) ? std::optional(cities_->compute_tour_length(tour))
                                  : std::nullopt;
  }

  Sketch sketch() const override {
    std::vector<Edge> near =
        build_nearest_neighbour_graph(cities_->count, DistanceKey(*cities_)).edges();
    for (Edge& edge : near) edge.weight = cities_->distance(edge.u, edge.v);
    Sketch sketch{std::make_shared<const Graph>(cities_->count, near)};
    const bool latitude_first =
        cities_->metric == Metric::geographic || cities_->metric == Metric::great_circle;
    for (const auto& [x, y, z] : cities_->points) {
      sketch.places.push_back(latitude_first ? Place{y, x} : Place{x, y});
    }
    return sketch;
  }

  std::string text() const override { return format_tsplib(*cities_); }

 private:
  std::shared_ptr<const Cities> cities_;
  std::shared_ptr<const Sites> sites_;  ///< With coincident cities merged.
  /// Equal to `sites_`, or unmerged if merging might lose the optimum.
  std::shared_ptr<const Sites> proof_sites_;
  Solution quick_tour_;  ///< Empty if the fixed edges allow no tour.
};

class TourProblem : public Problem {
 public:
  std::string name() const override { return "tsp"; }
  std::unique_ptr<Instance> read(const std::string& path,
                                 const std::string& format) const override {
    return read_with(path, {.format = format});
  }
  std::unique_ptr<Instance> read_with(const std::string& path,
                                      const ReadOptions& options) const override {
    return std::make_unique<TourInstance>(read_cities(path, options));
  }
  std::unique_ptr<Instance> generate(const std::string& family, Random& random) const override {
    return std::make_unique<TourInstance>(generate_cities(family, random));
  }
  std::string extension() const override { return "tsp"; }
  Encoding encoding(Objective objective) const override { return make_edge_encoding(objective); }
  Scorer rule(Objective objective) const override { return make_tour_rule(objective); }
  std::optional<Policy> policy(Objective objective) const override {
    return find_shipped_policy("tsp", objective);
  }
};

}  // namespace

std::shared_ptr<const Problem> problem() { return std::make_shared<TourProblem>(); }

}  // namespace graft::tsp
