#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "tsp/blossoms.hpp"
#include "tsp/clusters.hpp"

namespace graft::tsp {

/// The Held-Karp bound. A 1-tree is a spanning tree on the nodes other than 0, plus two edges at
/// node 0; every tour is a 1-tree. Lagrange multipliers on the degree constraints and on blossom
/// clauses are optimised by subgradient ascent with momentum. Reusable, to avoid allocations.
class OneTree {
 public:
  static constexpr int max_edges = 1 << 20;
  static constexpr FixedPoint infinite = FixedPoint{1} << 50;

  /// Starts a problem with no edges. Follow with add_required_edge() and add_open_edge(), then
  /// ascend().
  void reset(int nodes);
  /// Adds an edge that every tour has.
  void add_required_edge(const CostedEdge& edge);
  /// Adds an open edge, with an estimate of its frequency.
  void add_open_edge(const CostedEdge& edge, float frequency);

  /// Clauses over the open edges, numbered in the order of add_open_edge().
  Clauses& clauses() { return clauses_; }
  /// After ascend(): adds clauses that the frequencies violate, and returns how many.
  int add_clauses() { return add_blossoms(edges_, frequencies_, missing_, clauses_); }

  /// The settings of one subgradient ascent.
  struct Ascent {
    int iterations = 0;
    double first_step = 0;         ///< As a fraction of the mean edge's cost.
    FixedPoint cutoff = infinite;  ///< Stops at a bound above this.
    bool cold_start = false;       ///< Whether to ignore the frequencies given to add_open_edge().
  };

  /// Improves `multipliers` and returns the best bound, or `infinite` if there is no 1-tree.
  /// `check_clock`, if given, is called before each step.
  FixedPoint ascend(std::span<FixedPoint> multipliers, const Ascent& ascent,
                    const std::function<void()>& check_clock = {});

  /// After ascend(): whether the 1-tree is a tour whose cost equals the bound, and so optimal.
  bool is_tour() const { return is_tour_; }
  /// After ascend(): the increase of the bound, in units of the mean edge cost.
  double get_bound_increase() const { return bound_increase_; }

  /// After ascend(), for the open edges in the order of add_open_edge():
  bool in_tree(int edge) const { return in_tree_[edge] != 0; }
  /// How often recent 1-trees had the edge, which estimates its value in the subtour relaxation.
  float frequency(int edge) const { return frequencies_[edge]; }
  /// For each edge, how much the bound rises if it leaves the tree or, if it is not in it, enters.
  const Buffer<FixedPoint>& compute_reduced_costs(std::span<const FixedPoint> multipliers);

 private:
  /// An open edge between two components of the required edges.
  struct Connector {
    FixedPoint key;  ///< The weight, with the edge index in the low bits.
    int a;
    int b;
  };

  void prepare();
  FixedPoint compute_weight(int edge, std::span<const FixedPoint> multipliers) const {
    return adjusted_costs_[edge] + multipliers[edges_[edge].u] + multipliers[edges_[edge].v];
  }
  /// Fills `adjusted_costs_`, given the clauses' multipliers.
  void adjust_costs(std::span<const FixedPoint> clause_multipliers);
  /// Fills `chosen_` with the open edges of the cheapest 1-tree; false if there is none.
  bool find_min_one_tree(std::span<const FixedPoint> multipliers);
  bool connect_components();
  /// The bound of `chosen_` under `trial_`. Fills `excess_`, and sets `is_tour_`.
  FixedPoint evaluate();
  /// `step_fraction` is the step size in units of `mean_edge_`.
  void take_step(double step_fraction, float momentum);
  void root_tree();

  Buffer<CostedEdge> edges_;
  Buffer<FixedPoint> adjusted_costs_;  ///< Each edge's cost with the clauses' multipliers.
  Clauses clauses_;
  Buffer<float> frequencies_;
  Buffer<char> in_tree_;
  Buffer<int> missing_;  ///< For each node, 2 minus its required edges.
  FixedPoint required_cost_ = 0;
  bool infeasible_ = false;
  bool is_tour_ = false;
  double bound_increase_ = 0;
  double mean_edge_ = 0;  ///< The mean cost of the 1-tree's edges inside clusters.
  Clusters clusters_;

  Buffer<int> forest_;     ///< A union-find forest of the required edges.
  Buffer<int> component_;  ///< For each node, the index of its tree in that forest.
  int components_ = 0;
  Buffer<int> root_edges_;        ///< The open edges at node 0.
  Buffer<int> connecting_edges_;  ///< The other open edges between two components.
  Buffer<int> active_;            ///< The nodes with an edge missing.
  bool prepared_ = false;

  // The state of a round of Borůvka's algorithm. All but the first have an entry for each
  // component.
  Buffer<Connector> connectors_;
  Buffer<FixedPoint> cheapest_;  ///< The key of its cheapest connector.
  Buffer<int> hook_;             ///< The component that it merges into.
  Buffer<int> label_;            ///< Its index in the next round.

  Buffer<int> chosen_;
  Buffer<int> best_chosen_;
  Buffer<char> is_chosen_;
  // One entry for each node, then one for each clause.
  Buffer<int> excess_;        ///< A node's degree minus 2; 1 minus a clause's true literals.
  Buffer<float> direction_;   ///< The subgradient, with momentum.
  Buffer<FixedPoint> trial_;  ///< The multipliers of the current step.

  struct TreeNode {
    int parent = -1;
    int edge = -1;
    int depth = 0;
  };
  std::vector<TreeNode> tree_;  ///< The best 1-tree on the components, rooted at the first.
  Buffer<int> tree_degrees_;
  Buffer<int> peeled_;          ///< The components, each after its parent.
  Buffer<FixedPoint> weights_;  ///< Each edge's cost with all of the best multipliers.
  Buffer<FixedPoint> reduced_costs_;
};

}  // namespace graft::tsp
