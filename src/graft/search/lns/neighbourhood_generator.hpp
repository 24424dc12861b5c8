#pragma once

#include "graft/search/model_analysis.hpp"

namespace graft {

/// How the variables of a neighbourhood relate to its centre.
enum class NeighbourhoodType : std::uint8_t {
  random,
  segments,      ///< One or two index ranges of an array.
  near_values,   ///< Such as the tasks in a time window.
  equal_values,  ///< Such as the items in a few bins.
  constraints,   ///< Neighbours in the model graph.
  costly,        ///< Neighbours of an objective term that is above its lower bound.
  chains,        ///< Successor chains around the values that are cheap for the centre.
  user_graph,    ///< Neighbours in the phase's graph.
  learned,       ///< A RegionNetwork's selection from all of the above.
};

/// Its key in Priors.
std::string get_name(NeighbourhoodType type);

/// Asks for about `size` of the `candidates`.
struct NeighbourhoodRequest {
  const Subproblem& root;  ///< The node that the neighbourhood restricts; it observes the graph.
  const std::vector<int>& candidates;
  const Solution& solution;
  int size = 0;
};

/// Selects the variables that a neighbourhood frees. Each call overwrites the last returned Region.
class NeighbourhoodGenerator {
 public:
  NeighbourhoodGenerator(const ModelAnalysis& analysis, Random& random);

  /// The types that suit `arrays`, given any solution.
  std::vector<NeighbourhoodType> list_types(const std::vector<int>& arrays,
                                            const Solution& solution) const;
  /// The centre is random if `centre` is no candidate.
  const Region& generate(NeighbourhoodType type, const NeighbourhoodRequest& request,
                         int centre = -1);
  /// Takes a prefix of `ranked`, with the variables that are coupled to it.
  const Region& generate_from(std::span<const int> ranked, const NeighbourhoodRequest& request);
  /// The decision variables that short random walks in the model graph reach from `variable`.
  std::vector<int> sample_neighbours(int variable, int walk_count);

  /// Call it when the solution changes; `costs_` is refreshed after a few calls.
  void record_move() { ++move_count_; }
  /// Invalidates `costs_`; call it when the requests' `root` changes.
  void invalidate_costs() { costs_.clear(); }

 private:
  void start(const NeighbourhoodRequest& request);
  const Region& finish();
  bool is_full() const { return region_.size() >= size_; }
  bool is_available(int variable) const {
    return variable >= 0 && is_candidate_[variable] && !region_.contains(variable);
  }
  void add(int variable);
  /// Adds the candidates with the lowest keys.
  template <class Key>
  void add_lowest(Key key);
  void add_equal_values(int centre);
  void add_chains(int centre);
  void add_costly();
  void add_user_neighbours(int centre);
  void grow_along_constraints();
  /// A short random walk from a graph variable to a candidate, or -1.
  int walk_from(int id);
  int pick_adjacent_candidate(int id);
  void measure_costs();
  const std::vector<int>& get_coupled(int variable);

  const ModelAnalysis& analysis_;
  Random& random_;
  Region region_;
  std::vector<bool> is_candidate_;
  std::vector<std::optional<std::vector<int>>> coupled_;
  std::vector<int> failed_probes_;  ///< For each array, since a probe last found a coupling.
  std::vector<int> terms_;          ///< The graph variables in the objective,
  std::vector<double> costs_;       ///< and the prefix sums of their costs in a recent solution.
  int move_count_ = 0;
  const NeighbourhoodRequest* request_ = nullptr;  ///< That of the current call.
  int size_ = 0;
};

}  // namespace graft
