#pragma once

#include "graft/search/lns/neighbourhood_generator.hpp"
#include "graft/search/search_log.hpp"

namespace graft {

/// Selects a neighbourhood with a network. Each NeighbourhoodType proposes variables around one
/// centre, and their union is a small graph whose arcs follow the constraints. A variable's Q is
/// low if it is likely to change with the centre. Not thread-safe.
class RegionNetwork {
 public:
  static Schema schema();

  /// Throws InputError if `policy` has a different schema.
  RegionNetwork(const ModelAnalysis& analysis, NeighbourhoodGenerator& generator,
                std::vector<NeighbourhoodType> types, const Policy& policy, Random& random);

  /// See NeighbourhoodGenerator::generate().
  const Region& generate(const NeighbourhoodRequest& request);
  /// The training example of a move that changed `changed`. It has no outcomes if all are equal.
  SearchLog::Change make_example(const NeighbourhoodRequest& request,
                                 const std::vector<int>& changed);
  /// Call it after each LNS iteration, of any type.
  void record_iteration(std::span<const int> freed, std::span<const int> changed);

 private:
  struct Record {
    int last_change = -1'000'000;  ///< `moves_` at that time.
    int stall_count = 0;           ///< The iterations that have freed it since.
    std::optional<std::vector<int>> neighbours;
  };
  using Nearness = std::array<float, static_cast<int>(NeighbourhoodType::learned)>;

  auto make_row(int node, const Solution& solution, float mean_cost) const;
  void propose(const NeighbourhoodRequest& request, int centre);
  void encode(const NeighbourhoodRequest& request, int centre);

  const ModelAnalysis& analysis_;
  NeighbourhoodGenerator& generator_;
  std::vector<NeighbourhoodType> types_;
  Weights weights_;
  Random& random_;
  std::vector<Record> records_;
  int moves_ = 0;

  // The last encoded graph. Node 0 is the centre.
  std::vector<int> variables_;
  std::vector<Nearness> nearness_;  ///< For each node and type, from its rank in the proposal.
  std::vector<int> node_of_;        ///< For each decision variable, or -1.
  Residual residual_;
  Buffer<float> q_;
};

}  // namespace graft
