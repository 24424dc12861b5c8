#include "tsp/one_tree.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace graft::tsp {
namespace {

constexpr FixedPoint no_key = std::numeric_limits<FixedPoint>::max();
/// Keeps a weight small enough to pack into 64 bits with its edge index.
constexpr FixedPoint max_multiplier = FixedPoint{1} << 40;

}  // namespace

void OneTree::reset(int nodes) {
  edges_.clear();
  frequencies_.clear();
  missing_.assign(nodes, 2);
  forest_.resize(nodes);
  std::ranges::iota(forest_, 0);
  required_cost_ = 0;
  infeasible_ = false;
  prepared_ = false;
  clauses_.clear();
}

void OneTree::add_required_edge(const CostedEdge& edge) {
  required_cost_ += FixedPoint{edge.cost} * fixed_point_one;
  infeasible_ |= --missing_[edge.u] < 0;
  infeasible_ |= --missing_[edge.v] < 0;
  if (edge.u == 0 || edge.v == 0) return;
  const int a = find_root(forest_, edge.u);
  const int b = find_root(forest_, edge.v);
  infeasible_ |= a == b;
  forest_[std::max(a, b)] = std::min(a, b);
}

void OneTree::add_open_edge(const CostedEdge& edge, float frequency) {
  edges_.push_back(edge);
  frequencies_.push_back(frequency);
}

void OneTree::prepare() {
  // A node's parent has a lower index, so one pass labels the components.
  components_ = 0;
  component_.assign(forest_.size(), 0);
  active_.clear();
  for (int node = 0; node < length(component_); ++node) {
    if (node > 0)
      component_[node] = forest_[node] == node ? components_++ : component_[forest_[node]];
    if (missing_[node] > 0) active_.push_back(node);
  }
  root_edges_.clear();
  connecting_edges_.clear();
  for (int edge = 0; edge < length(edges_); ++edge) {
    const CostedEdge& at = edges_[edge];
    if (missing_[at.u] == 0 || missing_[at.v] == 0) continue;
    if (at.u == 0 || at.v == 0) {
      root_edges_.push_back(edge);
    } else if (component_[at.u] != component_[at.v]) {
      connecting_edges_.push_back(edge);
    }
  }
}

bool OneTree::find_min_one_tree(std::span<const FixedPoint> multipliers) {
  if (length(root_edges_) < missing_[0]) return false;
  std::partial_sort(root_edges_.begin(), root_edges_.begin() + missing_[0], root_edges_.end(),
                    [&](int a, int b) {
                      return compute_weight(a, multipliers) < compute_weight(b, multipliers);
                    });
  chosen_.assign(root_edges_.begin(), root_edges_.begin() + missing_[0]);
  connectors_.resize(connecting_edges_.size());
  for (int i = 0; i < length(connecting_edges_); ++i) {
    const int edge = connecting_edges_[i];
    connectors_[i] = {(compute_weight(edge, multipliers) * max_edges) + edge,
                      component_[edges_[edge].u], component_[edges_[edge].v]};
  }
  return connect_components();
}

// Borůvka's algorithm: every component takes its cheapest connector at once. It needs no sorting or
// heap, and its loops hardly branch.
bool OneTree::connect_components() {
  cheapest_.resize(components_);
  hook_.resize(components_);
  label_.resize(components_);
  int count = length(connectors_);
  int taken = length(chosen_);
  chosen_.resize(taken + components_);
  for (int components = components_; components > 1;) {
    std::fill_n(cheapest_.begin(), components, no_key);
    for (const Connector& connector : std::span(connectors_).first(count)) {
      cheapest_[connector.a] = std::min(cheapest_[connector.a], connector.key);
      cheapest_[connector.b] = std::min(cheapest_[connector.b], connector.key);
    }
    // Discarded writes go to a spare slot, which avoids a branch.
    hook_.resize(components + 1);
    for (const Connector& connector : std::span(connectors_).first(count)) {
      hook_[cheapest_[connector.a] == connector.key ? connector.a : components] = connector.b;
      hook_[cheapest_[connector.b] == connector.key ? connector.b : components] = connector.a;
    }
    int merged = 0;
    for (int component = 0; component < components; ++component) {
      if (cheapest_[component] == no_key) return false;
      // Of two components that took the same connector, the lower becomes the root.
      const bool root =
          (cheapest_[hook_[component]] == cheapest_[component]) & (component < hook_[component]);
      chosen_[taken] = static_cast<int>(cheapest_[component] & (max_edges - 1));
      taken += static_cast<int>(!root);
      hook_[component] = root ? component : hook_[component];
      label_[component] = merged;
      merged += static_cast<int>(root);
    }
    for (int component = 0; component < components; ++component) {
      int root = hook_[hook_[hook_[component]]];
      while (hook_[root] != root) root = hook_[root] = hook_[hook_[root]];
      hook_[component] = root;
      label_[component] = label_[root];
    }
    int kept = 0;
    for (int i = 0; i < count; ++i) {
      const Connector connector{connectors_[i].key, label_[connectors_[i].a],
                                label_[connectors_[i].b]};
      connectors_[kept] = connector;
      kept += static_cast<int>(connector.a != connector.b);
    }
    count = kept;
    components = merged;
  }
  chosen_.resize(taken);
  return true;
}

void OneTree::adjust_costs(std::span<const FixedPoint> clause_multipliers) {
  adjusted_costs_.resize(edges_.size());
  for (int edge = 0; edge < length(edges_); ++edge)
    adjusted_costs_[edge] = FixedPoint{edges_[edge].cost} * fixed_point_one;
  for (int i = 0; i < clauses_.size(); ++i) {
    const FixedPoint multiplier = clause_multipliers[i];
    if (multiplier == 0) continue;
    for (const int literal : clauses_[i])
      adjusted_costs_[literal >> 1] += (literal & 1) != 0 ? multiplier : -multiplier;
  }
}

FixedPoint OneTree::evaluate() {
  const int nodes = length(component_);
  FixedPoint bound = required_cost_;
  is_chosen_.assign(edges_.size(), 0);
  for (const int node : active_) excess_[node] = -missing_[node];
  for (const int edge : chosen_) {
    bound += FixedPoint{edges_[edge].cost} * fixed_point_one;
    is_chosen_[edge] = 1;
    ++excess_[edges_[edge].u];
    ++excess_[edges_[edge].v];
  }
  int violation = 0;
  for (const int node : active_) {
    bound += trial_[node] * excess_[node];
    violation |= excess_[node];
  }
  for (int i = 0; i < clauses_.size(); ++i) {
    int excess = 1;
    for (const int literal : clauses_[i]) excess -= is_chosen_[literal >> 1] ^ (literal & 1);
    excess_[nodes + i] = excess;
    bound += trial_[nodes + i] * excess;
    if (trial_[nodes + i] > 0) violation |= excess;
  }
  is_tour_ = violation == 0;
  return bound;
}

void OneTree::take_step(double step_fraction, float momentum) {
  if (!clusters_.empty()) {
    clusters_.step(step_fraction * fixed_point_one, momentum, active_, excess_);
    for (const int node : active_) trial_[node] += static_cast<FixedPoint>(clusters_.shift(node));
  }
  const double step = step_fraction * mean_edge_;
  const auto move = [&](int i, double size, FixedPoint min_value, FixedPoint max_value) {
    const auto excess = static_cast<float>(excess_[i]);
    direction_[i] = (momentum * direction_[i]) + excess;
    const auto change = static_cast<FixedPoint>(size * ((momentum * direction_[i]) + excess));
    trial_[i] = std::clamp(trial_[i] + change, min_value, max_value);
  };
  for (const int node : active_) move(node, step, -max_multiplier, max_multiplier);
  for (int i = length(component_); i < length(trial_); ++i) {
    move(i, step * 0.5, 0, max_multiplier / std::max(1, clauses_.size()));
    if (trial_[i] == 0) direction_[i] = 0;
  }
}

FixedPoint OneTree::ascend(std::span<FixedPoint> multipliers, const Ascent& ascent,
                           const std::function<void()>& check_clock) {
  if (infeasible_) return infinite;
  if (!std::exchange(prepared_, true)) prepare();
  trial_.assign(multipliers.begin(), multipliers.end());
  trial_.insert(trial_.end(), clauses_.multipliers.begin(), clauses_.multipliers.end());
  const std::span<const FixedPoint> clause_multipliers =
      std::span(trial_).subspan(multipliers.size());
  direction_.assign(trial_.size(), 0);
  excess_.resize(trial_.size());
  FixedPoint best = -infinite;
  FixedPoint first = 0;
  mean_edge_ = 0;
  double step = ascent.first_step;
  const double step_decay =
      std::pow(ascent.cold_start ? 0.02 : 0.07, 1.0 / std::max(1, ascent.iterations));
  for (int iteration = 0; iteration <= ascent.iterations && best <= ascent.cutoff; ++iteration) {
    if (check_clock) check_clock();
    if (iteration == 0 || !clause_multipliers.empty()) adjust_costs(clause_multipliers);
    if (!find_min_one_tree(trial_)) return infinite;
    const FixedPoint bound = evaluate();
    if (bound > best || is_tour_) {
      best = bound;
      best_chosen_ = chosen_;
      std::copy_n(trial_.begin(), multipliers.size(), multipliers.begin());
      std::ranges::copy(clause_multipliers, clauses_.multipliers.begin());
    }
    if (ascent.iterations == 0 && !is_tour_) break;

    // Later 1-trees count more towards the frequencies.
    const float blend =
        is_tour_ ? 1 : 2 / static_cast<float>(iteration + 2 + (ascent.cold_start ? 0 : 4));
    for (float& frequency : frequencies_) frequency *= 1 - blend;
    for (const int edge : chosen_) frequencies_[edge] += blend;
    if (is_tour_) break;

    if (iteration == 0) {
      mean_edge_ = fixed_point_one * clusters_.find(length(component_), edges_, chosen_);
      first = bound;
    }
    take_step(step, ascent.cold_start ? 0.9 : 0.7);
    step *= step_decay;
  }
  bound_increase_ = mean_edge_ > 0 ? static_cast<double>(best - first) / mean_edge_ : 0;
  in_tree_.assign(edges_.size(), 0);
  for (const int edge : best_chosen_) in_tree_[edge] = 1;
  return best;
}

// Finds each component's parent without adjacency lists, by peeling off leaves. Each component
// keeps the XOR of its neighbours and of its edges, so once it is a leaf, only its parent and that
// edge remain.
void OneTree::root_tree() {
  tree_.assign(components_, {0, 0, 0});
  tree_degrees_.assign(components_, 0);
  for (const int edge : std::span(best_chosen_).subspan(missing_[0])) {
    const int a = component_[edges_[edge].u];
    const int b = component_[edges_[edge].v];
    for (const auto& [component, other] : {std::pair(a, b), std::pair(b, a)}) {
      tree_[component].parent ^= other;
      tree_[component].edge ^= edge;
      ++tree_degrees_[component];
    }
  }
  peeled_.clear();
  for (int start = 1; start < components_; ++start) {
    for (int component = start; component > 0 && tree_degrees_[component] == 1;
         component = tree_[component].parent) {
      const TreeNode& leaf = tree_[component];
      tree_degrees_[component] = 0;
      --tree_degrees_[leaf.parent];
      tree_[leaf.parent].parent ^= component;
      tree_[leaf.parent].edge ^= leaf.edge;
      peeled_.push_back(component);
    }
  }
  std::ranges::reverse(peeled_);
  for (const int component : peeled_)
    tree_[component].depth = tree_[tree_[component].parent].depth + 1;
}

const Buffer<FixedPoint>& OneTree::compute_reduced_costs(std::span<const FixedPoint> multipliers) {
  reduced_costs_.assign(edges_.size(), infinite);
  root_tree();
  adjust_costs(clauses_.multipliers);
  weights_.resize(edges_.size());
  for (int edge = 0; edge < length(edges_); ++edge)
    weights_[edge] = compute_weight(edge, multipliers);
  // An edge outside the tree can replace any open edge on the cycle that it closes.
  const auto exchange = [&](int entering, int leaving) {
    const FixedPoint increase = weights_[entering] - weights_[leaving];
    reduced_costs_[entering] = std::min(reduced_costs_[entering], increase);
    reduced_costs_[leaving] = std::min(reduced_costs_[leaving], increase);
  };
  for (const int edge : root_edges_) {
    if (in_tree(edge)) continue;
    for (const int leaving : std::span(best_chosen_).first(missing_[0])) exchange(edge, leaving);
  }
  for (const int edge : connecting_edges_) {
    if (in_tree(edge)) continue;
    for (int a = component_[edges_[edge].u], b = component_[edges_[edge].v]; a != b;) {
      if (tree_[a].depth < tree_[b].depth) std::swap(a, b);
      exchange(edge, tree_[a].edge);
      a = tree_[a].parent;
    }
  }
  return reduced_costs_;
}

}  // namespace graft::tsp
