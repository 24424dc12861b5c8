#include "graft/search/lns/region_network.hpp"

#include <cmath>
#include <numeric>

#include "graft/encodings/squash.hpp"
#include "graft/network/inference.hpp"
#include "graft/search/settings.hpp"

namespace graft {

auto RegionNetwork::make_row(int node, const Solution& solution, float mean_cost) const {
  const int variable = variables_[node];
  const int centre = variables_[0];
  const Domains x = analysis_.root.domains();
  const Record& record = records_[variable];
  const auto by = [&](NeighbourhoodType type) { return nearness_[node][static_cast<int>(type)]; };
  const double position = analysis_.get_position(variable);
  const bool same_array = analysis_.array_of[variable] == analysis_.array_of[centre];
  const double range = 1.0 * x.max(variable) - x.min(variable);
  const double above = (1.0 * solution[variable] - solution[centre]) / range;
  return Row{
      column<"centre">(node == 0 ? 3 : 0),
      column<"in_stretch">(by(NeighbourhoodType::segments)),
      column<"near_value">(by(NeighbourhoodType::near_values)),
      column<"in_value_group">(by(NeighbourhoodType::equal_values)),
      column<"model_neighbour">(by(NeighbourhoodType::constraints)),
      column<"in_chain">(by(NeighbourhoodType::chains)),
      column<"graph_neighbour">(by(NeighbourhoodType::user_graph)),
      column<"same_array">(same_array),
      column<"same_value">(same_array && above == 0),
      column<"value_above_centre">(same_array ? 2 * squash(static_cast<float>(10 * above)) : 0),
      column<"place_near_centre">(2 /
                                  (1 + (20 * std::abs(position - analysis_.get_position(centre))))),
      column<"place">((2 * position) - 1),
      column<"value">((2 * (1.0 * solution[variable] - x.min(variable)) / range) - 1),
      column<"value_cost">(2 *
                           squash(analysis_.costs.of(variable, solution[variable]) / mean_cost)),
      column<"changed_lately">(6.0 / (2 + moves_ - record.last_change)),
      column<"freed_in_vain">(3 * squash(static_cast<float>(record.stall_count) / 10) - 1)};
}

Schema RegionNetwork::schema() {
  const std::vector<std::string> names = column_names(&RegionNetwork::make_row);
  return {"regions", names, names};
}

RegionNetwork::RegionNetwork(const ModelAnalysis& analysis, NeighbourhoodGenerator& generator,
                             std::vector<NeighbourhoodType> types, const Policy& policy,
                             Random& random)
    : analysis_(analysis),
      generator_(generator),
      types_(std::move(types)),
      weights_(policy.adapt_to_schema(schema()).weights),
      random_(random),
      records_(analysis.array_of.size()),
      node_of_(records_.size(), -1) {}

void RegionNetwork::propose(const NeighbourhoodRequest& request, int centre) {
  for (const int variable : variables_) node_of_[variable] = -1;
  variables_.assign(1, centre);
  nearness_.assign(1, {});
  node_of_[centre] = 0;
  for (const NeighbourhoodType type : types_) {
    if (type == NeighbourhoodType::costly) continue;  // It ignores `centre`.
    const std::vector<int>& region = generator_.generate(type, request, centre).vertices();
    for (int rank = 0; rank < length(region); ++rank) {
      int& node = node_of_[region[rank]];
      if (node < 0) {
        node = length(variables_);
        variables_.push_back(region[rank]);
        nearness_.emplace_back();
      }
      nearness_[node][static_cast<int>(type)] =
          static_cast<float>(2 - (1.0 * rank / length(region)));
    }
  }
}

void RegionNetwork::encode(const NeighbourhoodRequest& request, int centre) {
  propose(request, centre);
  float mean_cost = 1e-12F;
  for (const int variable : variables_)
    mean_cost += std::abs(analysis_.costs.of(variable, request.solution[variable])) /
                 static_cast<float>(variables_.size());
  residual_.clear();
  for (int node = 0; node < length(variables_); ++node) {
    const int variable = variables_[node];
    std::optional<std::vector<int>>& neighbours = records_[variable].neighbours;
    if (!neighbours) neighbours = generator_.sample_neighbours(variable, settings::region_walks);
    for (const int other : *neighbours) {
      // The sign tells the network whether the two have the same value.
      const float scale = request.solution[other] == request.solution[variable] ? -0.4F : 0.4F;
      if (node_of_[other] >= 0) residual_.add_arc(node_of_[other], scale);
    }
    const auto features = make_row(node, request.solution, mean_cost);
    residual_.add_node(features);
    if (node > 0) residual_.add_move({variable, request.solution[variable], node}, features);
  }
}

const Region& RegionNetwork::generate(const NeighbourhoodRequest& request) {
  if (request.candidates.empty()) return generator_.generate_from({}, request);
  const bool by_cost =
      std::ranges::count(types_, NeighbourhoodType::costly) > 0 && random_.draw_bernoulli(0.5);
  const NeighbourhoodType type = by_cost ? NeighbourhoodType::costly : NeighbourhoodType::random;
  const NeighbourhoodRequest single{request.root, request.candidates, request.solution, 1};
  const int centre = generator_.generate(type, single).vertices()[0];
  encode(request, centre);
  std::vector<int> ranked = variables_;
  if (ranked.size() > 2) {
    evaluate(weights_, residual_, q_);
    for (float& q : q_)
      q = std::isfinite(q) ? q + static_cast<float>(settings::region_noise * random_.normal()) : 0;
    std::ranges::sort(ranked.begin() + 1, ranked.end(), {},
                      [&](int variable) { return q_[node_of_[variable] - 1]; });
  }
  return generator_.generate_from(ranked, request);
}

SearchLog::Change RegionNetwork::make_example(const NeighbourhoodRequest& request,
                                              const std::vector<int>& changed) {
  encode(request, random_.draw_element(changed));
  std::vector<float> outcomes(residual_.moves.size(), 1);
  for (const int variable : changed) {
    if (node_of_[variable] > 0) outcomes[node_of_[variable] - 1] = 0;
  }
  if (std::ranges::adjacent_find(outcomes, std::not_equal_to()) == outcomes.end()) return {};
  return {residual_, std::move(outcomes)};
}

void RegionNetwork::record_iteration(std::span<const int> freed, std::span<const int> changed) {
  for (const int variable : freed) ++records_[variable].stall_count;
  if (!changed.empty()) ++moves_;
  for (const int variable : changed) {
    records_[variable].last_change = moves_;
    records_[variable].stall_count = 0;
  }
}

}  // namespace graft
