// The residual literal graph and its features. They are relative to the instance's own costs and
// degrees, so that a network carries over to larger instances.

#include <cmath>
#include <numeric>

#include "graft/encodings/literal_graph.hpp"

namespace graft {

class LiteralGraph::Observer {
 public:
  Observer(const LiteralGraph& graph, const Subproblem& node, const ValueNetwork& network)
      : graph_(graph), x_(node.observed()), node_of_(graph.vertices_.size(), unvisited) {
    for (const std::string& type : graph.types_) types_.push_back(network.find_type(type));
    for (const Decision& decision : graph.decisions_) add_decision(decision);
    result.literal_offsets.push_back(length(result.literals));
    for (const int v : graph.auxiliary_variables_) {
      if (x_.open(v) && !graph.vertices_[v].links.empty()) add_variable(v, get_range(v));
    }
    scale_costs();
    add_arcs();
    set_degree_features(length(network.types));
  }

  LiteralObservation result;

 private:
  /// The order is part of the policy format.
  enum Feature : std::uint8_t {
    log_cost,
    clipped_cost,
    inverse_rank,
    inverse_size,
    relative_min,
    relative_range,
    relative_slack,
    log_slack,
    relative_degree,
    inverse_degree,
    log_degree
  };
  static constexpr int unvisited = -2;
  static constexpr int absent = -1;
  static constexpr int max_candidate_count = 10;

  float& get_feature(int node, Feature feature) {
    return result.features[(node * LiteralObservation::feature_count) + feature];
  }
  float get_range(int v) const { return static_cast<float>(1.0 * x_.max(v) - x_.min(v)); }

  /// `scale` multiplies the weights of its links, and `cost` is relative to the cheapest value.
  int add_node(int vertex, float cost = 0, float scale = 1) {
    const int node = node_of_[vertex] = length(vertices_);
    vertices_.push_back(vertex);
    scales_.push_back(scale);
    result.node_types.push_back(types_[graph_.vertices_[vertex].type]);
    result.features.resize(result.features.size() + LiteralObservation::feature_count);
    get_feature(node, log_cost) = cost;
    return node;
  }

  int add_variable(int v, float scale) {
    const int node = add_node(v, graph_.vertices_[v].cost * scale, scale);
    const auto [min, max] = graph_.root_bounds_[v];
    get_feature(node, relative_min) =
        (static_cast<float>(x_.min(v)) - min) / std::max(1.F, max - min);
    get_feature(node, relative_range) = get_range(v) / std::max(1.F, max - min);
    return node;
  }

  void add_regret(float regret) {
    regret_total_ += std::abs(regret);
    regret_count_ += regret != 0 ? 1 : 0;
  }

  void add_decision(const Decision& decision) {
    if (!x_.open(decision.variable)) return;
    const int first = length(result.literals);
    result.literal_offsets.push_back(first);
    const int variable_node = add_variable(decision.variable, 1);
    if (decision.first_literal < 0) {
      result.literals.push_back({decision.index, decision.values[0]});
      result.literals.push_back({decision.index, decision.values[1], variable_node});
      return add_regret(graph_.vertices_[decision.variable].cost);
    }
    const bool has_costs = !decision.by_cost.empty();
    const int size = std::min(x_.count(decision.variable), max_candidate_count);
    float min_cost = 0;
    for (int position = 0; position < length(decision.values); ++position) {
      const int i = has_costs ? decision.by_cost[position] : position;
      const int rank = has_costs ? length(result.literals) - first : 0;
      if (rank == max_candidate_count) break;
      if (!x_.contains(decision.variable, decision.values[i])) continue;
      const float cost = graph_.vertices_[decision.first_literal + i].cost;
      if (rank == 0) min_cost = cost;
      if (rank < 4) add_regret(cost - min_cost);
      const int node = add_node(decision.first_literal + i, cost - min_cost);
      get_feature(node, inverse_rank) = 1.F / static_cast<float>(1 + rank);
      get_feature(node, inverse_size) = 1.F / static_cast<float>(size);
      result.literals.push_back({decision.index, decision.values[i], node});
    }
  }

  /// Expresses the costs in units of the mean regret.
  void scale_costs() {
    const double unit = regret_count_ > 0 ? regret_total_ / regret_count_ : 1;
    for (int node = 0; node < length(vertices_); ++node) {
      const auto cost = static_cast<float>(get_feature(node, log_cost) / unit);
      if (cost == 0) continue;
      get_feature(node, log_cost) = std::copysign(std::log1p(std::abs(cost)), cost);
      get_feature(node, clipped_cost) = std::clamp(cost, -6.F, 6.F) / 2;
    }
  }

  /// The node of a link's target, which is added on first use unless it is assigned or entailed.
  int visit_target(int vertex) {
    if (node_of_[vertex] != unvisited) return node_of_[vertex];
    node_of_[vertex] = absent;
    const int c = vertex - x_.size();
    if (c < 0) return x_.open(vertex) ? add_variable(vertex, get_range(vertex)) : absent;
    if (c >= length(graph_.graph_.constraints)) return add_node(vertex);
    const ModelGraph::Constraint& constraint = graph_.graph_.constraints[c];
    if (constraint.kind != Kind::at_most && constraint.kind != Kind::equal) return add_node(vertex);
    double slack = constraint.limit;
    double range = 0;
    for (const auto& [v, coefficient, shift] : constraint.terms) {
      slack -= 1.0 * coefficient * (coefficient > 0 ? x_.min(v) : x_.max(v));
      range += 1.0 * std::abs(coefficient) * get_range(v);
    }
    if (constraint.kind == Kind::at_most && slack >= range) return absent;
    const int node = add_node(vertex);
    get_feature(node, log_slack) = static_cast<float>(std::max(slack, 0.0));
    return node;
  }

  void add_arcs() {
    struct Edge {
      int source;
      int target;
      int type;
      float weight;
    };
    std::vector<Edge> edges;
    for (int node = 0, count = length(vertices_); node < count; ++node) {
      for (const auto& [vertex, type, weight] : graph_.vertices_[vertices_[node]].links) {
        const int target = visit_target(vertex);
        if (target != absent)
          edges.emplace_back(node, target, types_[type], weight * scales_[node]);
      }
    }
    std::vector<int>& offsets = result.arc_offsets;
    offsets.assign(vertices_.size() + 1, 0);
    std::vector<float> totals(vertices_.size(), 1e-9F);  // Of the magnitudes of the coefficients.
    for (const Edge& edge : edges) {
      ++offsets[edge.source];
      ++offsets[edge.target];
      totals[edge.target] += std::abs(edge.weight);
    }
    std::vector<float> means(totals.size());
    for (int node = 0; node < length(totals); ++node) {
      means[node] = totals[node] / static_cast<float>(std::max(1, offsets[node]));
      const float slack = get_feature(node, log_slack);
      if (slack == 0) continue;
      get_feature(node, relative_slack) = std::min(slack / totals[node], 2.F);
      get_feature(node, log_slack) = std::min(std::log1p(slack / means[node]), 3.F) / 2;
    }
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    result.arcs.resize(2 * edges.size());
    for (const auto& [source, target, type, weight] : edges) {
      const float relative = std::clamp(weight / means[target], -4.F, 4.F);
      result.arcs[--offsets[target]] = {source, 2 * type, relative};
      result.arcs[--offsets[source]] = {target, (2 * type) + 1, relative};
    }
  }

  void set_degree_features(int type_count) {
    const auto get_degree = [&](int node) {
      return static_cast<float>(result.arc_offsets[node + 1] - result.arc_offsets[node]);
    };
    std::vector<float> totals(type_count);
    std::vector<float> counts(type_count);
    for (int node = 0; node < length(vertices_); ++node) {
      totals[result.node_types[node]] += get_degree(node) + 1;
      counts[result.node_types[node]] += 1;
    }
    for (int type = 0; type < type_count; ++type)
      totals[type] = std::log(std::max(1.F, totals[type]) / std::max(1.F, counts[type]));
    for (int node = 0; node < length(vertices_); ++node) {
      const float logarithm = std::log(get_degree(node) + 1);
      get_feature(node, relative_degree) = logarithm - totals[result.node_types[node]];
      get_feature(node, inverse_degree) = 1 / std::max(1.F, get_degree(node));
      get_feature(node, log_degree) = std::min(logarithm, 3.5F) / 2;
    }
  }

  const LiteralGraph& graph_;
  Domains x_;
  std::vector<int> types_;     ///< The network's index for each of the graph's types.
  std::vector<int> node_of_;   ///< For each vertex.
  std::vector<int> vertices_;  ///< For each node.
  std::vector<float> scales_;
  double regret_total_ = 0;
  int regret_count_ = 0;
};

LiteralObservation LiteralGraph::observe(const Subproblem& node,
                                         const ValueNetwork& network) const {
  return std::move(Observer(*this, node, network).result);
}

}  // namespace graft
