#pragma once

#include <string>
#include <vector>

#include "graft/encodings/heuristics.hpp"
#include "graft/model/value_costs.hpp"

namespace graft {

/// Writes the general encoding's rows for one node: the FeatureExtractor's columns, then bounds,
/// order and history, then the user's features.
class GeneralEncoder {
 public:
  /// `features` has, for each of the user's columns, its function in the node's phase or null.
  GeneralEncoder(const Node& node, const Heuristics& heuristics, const Heuristics::Scan& scan,
                 std::span<const UserFeature* const> features, std::span<const float> weights,
                 ValueCosts& costs);

  static Schema make_schema(const std::vector<std::string>& user_features);

  /// Adds every node. The extractor must have run estimate() and connect() at this search node.
  void add_nodes(Residual& residual) const;
  /// Adds the moves on the open `variable`, to be scored from the residual node `source_node`.
  void add_moves(int variable, int source_node, Residual& residual) const;

 private:
  auto make_node_row(int decision, const OpenModel::Constraint* constraint) const;
  auto make_variable_row(int variable) const;
  auto make_move_row(const Move& move, const Move& preferred) const;
  /// `costs` is set if the move's variable indexes a table.
  auto make_cost_row(const Move& move, int value,
                     const std::optional<ValueCosts::Range>& costs) const;
  /// 2 if `bound` equals `extreme`, falling towards 0 across the span of all bounds.
  float compute_proximity(int bound, int extreme) const;

  const Node& node_;
  const Heuristics& heuristics_;
  const Heuristics::Scan& scan_;
  std::span<const UserFeature* const> features_;
  std::span<const float> weights_;
  ValueCosts& costs_;
  float
      inverse_span_;  ///< 1 / the distance from the phase's lowest minimum to its highest maximum.
};

/// For each decision variable, how far its vertex's weight is above the mean, from -1 to 2.
std::vector<float> compute_relative_vertex_weights(const Subproblem& subproblem);

}  // namespace graft
