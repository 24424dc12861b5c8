#include <algorithm>
#include <functional>
#include <numeric>

#include "tsp/candidate_graph.hpp"

namespace graft::tsp {
namespace {

constexpr FixedPoint infinite = OneTree::infinite;

/// Alternates between ascents on a sparse set of edges and passes over all pairs of nodes, which
/// check the bound and find the edges that the set lacks.
class CandidateSelector {
 public:
  CandidateSelector(CandidateGraph& candidates, const CandidateOptions& options)
      : candidates_(candidates),
        options_(options),
        n_(candidates.nodes()),
        multipliers_(candidates.multipliers) {
    multipliers_.resize(n_);
    for (int v = 0; v < n_ && !options.initial_multipliers.empty(); ++v)
      multipliers_[v] = options.initial_multipliers[candidates.node_to_site[v]];
  }

  void run() {
    const bool warm = !options_.initial_multipliers.empty();
    const std::vector<Link> initial_tour = build_initial_tour();
    std::vector<Link> links = initial_tour;
    const int passes = warm ? 1 : n_ > 3000 ? 2 : 3;
    FixedPoint bound = span_complete_graph();
    // A cluster's multipliers can rise too far because the set lacks the edges that would stop
    // them. The bound over all pairs is then far below that of the set, and further passes are
    // needed.
    bool lacks_edges = false;
    std::pair best{bound, multipliers_};
    for (int pass = 0; pass < passes || (lacks_edges && pass < 3 * passes); ++pass) {
      add_best_edges(6, infinite, links);
      const FixedPoint sparse_bound =
          ascend(links, pass == 0 && !warm ? 0.1 : 0.02, warm ? 50 : std::min(100 + (n_ / 3), 600));
      bound = span_complete_graph();
      lacks_edges = sparse_bound - bound > std::abs(sparse_bound) / 200;
      if (bound > best.first) best = {bound, multipliers_};
    }
    if (bound < best.first) {
      multipliers_ = best.second;
      bound = span_complete_graph();
    }
    candidates_.bound += round_up(bound);
    const FixedPoint gap =
        options_.cost_limit
            ? ((*options_.cost_limit - candidates_.kept_cost) * fixed_point_one) - bound
            : infinite;
    links = options_.cost_limit ? list_included_links() : initial_tour;
    candidates_.complete = add_best_edges(options_.per_node, gap, links);

    std::vector<Edge> numbered;
    for (const auto& [u, v] : links) {
      numbered.push_back({u, v, static_cast<double>(candidates_.edges.size())});
      candidates_.edges.push_back({u, v, cost(u, v)});
    }
    candidates_.graph = Graph(n_, numbered);
  }

 private:
  /// For loops with a linear-time body.
  void check_clock(int step) const {
    if (step % 32 == 31) options_.check_clock();
  }

  int cost(int u, int v) const {
    return candidates_.sites->cost(candidates_.node_to_site[u], candidates_.node_to_site[v]);
  }
  bool is_linkable(int u, int v) const {
    return candidates_.other_end[u] != v &&
           candidates_.sites->is_linkable(candidates_.node_to_site[u], candidates_.node_to_site[v]);
  }
  /// The Lagrangian weight of an edge: -infinite for a contracted path, which the 1-tree must
  /// contain, and infinite for an edge that no tour can use.
  FixedPoint compute_weight(int u, int v) const {
    if (!is_linkable(u, v)) return candidates_.other_end[u] == v && u != v ? -infinite : infinite;
    return (FixedPoint{cost(u, v)} * fixed_point_one) + multipliers_[u] + multipliers_[v];
  }

  std::vector<Link> list_included_links() const {
    std::vector<Link> links;
    if (options_.always_included.empty()) return links;
    std::vector<int> site_to_node(candidates_.sites->size());
    for (int v = 0; v < n_; ++v) site_to_node[candidates_.node_to_site[v]] = v;
    for (const auto& [a, b] : options_.always_included)
      links.emplace_back(std::minmax(site_to_node[a], site_to_node[b]));
    return links;
  }

  /// The links of some tour. Without a tour among the edges, the multipliers diverge.
  std::vector<Link> build_initial_tour() const {
    if (!options_.always_included.empty()) return list_included_links();
    std::vector<Link> links;
    std::vector<bool> visited(n_);
    for (int entered = 0;;) {
      const int at = candidates_.other_end[entered];
      check_clock(length(links));
      visited[entered] = visited[at] = true;
      entered = 0;
      for (int v = 1; v < n_; ++v) {
        if (!visited[v] && is_linkable(at, v) && (entered == 0 || cost(at, v) < cost(at, entered)))
          entered = v;
      }
      links.emplace_back(std::minmax(at, entered));
      if (entered == 0) return links;
    }
  }

  FixedPoint ascend(const std::vector<Link>& links, double first_step, int iterations) {
    thread_local OneTree tree;
    constexpr int work_per_ascent = 2'000'000;
    const int slice = std::max(10, work_per_ascent / length(links));
    FixedPoint bound = 0;
    for (; iterations > 0; iterations -= slice) {
      tree.reset(n_);
      for (const CostedEdge& path : candidates_.edges) tree.add_required_edge(path);
      for (const auto& [u, v] : links) tree.add_open_edge({u, v, cost(u, v)}, 0);
      bound = tree.ascend(multipliers_, {std::min(slice, iterations), first_step, infinite, true},
                          options_.check_clock);
    }
    return bound;
  }

  /// The cheapest 1-tree over all pairs, by Prim's algorithm; returns its bound.
  FixedPoint span_complete_graph() {
    order_.resize(n_ - 1);
    std::ranges::iota(order_, 1);
    parent_.assign(n_, 1);
    parent_weight_.assign(n_, 2 * infinite);
    const auto value = [&](int u, int v) {
      return compute_weight(u, v) == -infinite ? multipliers_[u] + multipliers_[v]
                                               : compute_weight(u, v);
    };
    FixedPoint bound = -2 * std::ranges::fold_left(multipliers_, FixedPoint{0}, std::plus());
    for (int tree_size = 1; tree_size < n_ - 1; ++tree_size) {
      check_clock(tree_size);
      const int last = order_[tree_size - 1];
      int nearest = tree_size;
      FixedPoint nearest_weight = 2 * infinite;
      for (int i = tree_size; i < n_ - 1; ++i) {
        const int v = order_[i];
        if (const FixedPoint through = compute_weight(last, v); through < parent_weight_[v]) {
          parent_weight_[v] = through;
          parent_[v] = last;
        }
        if (parent_weight_[v] < nearest_weight)
          std::tie(nearest, nearest_weight) = std::pair(i, parent_weight_[v]);
      }
      std::swap(order_[tree_size], order_[nearest]);
      bound += value(parent_[order_[tree_size]], order_[tree_size]);
    }
    std::vector<int> sorted = order_;
    std::ranges::partial_sort(sorted, sorted.begin() + 2, {},
                              [&](int v) { return compute_weight(0, v); });
    parent_weight_[0] = compute_weight(0, sorted[1]);
    return bound + value(0, sorted[0]) + value(0, sorted[1]);
  }

  /// For each v, finds the weight of the edge that u-v would replace in the 1-tree: the heaviest on
  /// the path between them.
  void find_replaced(int u, std::vector<FixedPoint>& replaced) const {
    std::ranges::fill(replaced, u == 0 ? parent_weight_[0] : 2 * infinite);
    if (u == 0) return;
    replaced[0] = parent_weight_[0];
    replaced[u] = -infinite;
    for (int v = u; v != order_[0]; v = parent_[v])
      replaced[parent_[v]] = std::max(replaced[v], parent_weight_[v]);
    for (const int v : order_) {
      if (replaced[v] == 2 * infinite)
        replaced[v] = std::max(replaced[parent_[v]], parent_weight_[v]);
    }
  }

  /// Adds each node's `per_node` edges of lowest reduced cost, but none whose reduced cost is
  /// above `gap`. Returns whether that left out no edge within the gap.
  bool add_best_edges(int per_node, FixedPoint gap, std::vector<Link>& links) const {
    bool all = true;
    std::vector<FixedPoint> replaced(n_);
    std::vector<std::tuple<FixedPoint, FixedPoint, int>> best;  // Reduced cost, weight, node.
    for (int u = 0; u < n_; ++u) {
      check_clock(u);
      find_replaced(u, replaced);
      best.clear();
      FixedPoint worst = gap;
      for (int v = 0; v < n_; ++v) {
        if (!is_linkable(u, v)) continue;
        const FixedPoint reduced_cost = std::max(FixedPoint{0}, compute_weight(u, v) - replaced[v]);
        all = all && (reduced_cost > gap || length(best) < per_node);
        if (reduced_cost > worst) continue;
        best.emplace_back(reduced_cost, compute_weight(u, v), v);
        std::ranges::push_heap(best);
        if (length(best) <= per_node) continue;
        std::ranges::pop_heap(best);
        best.pop_back();
        worst = std::get<0>(best.front());
      }
      for (const auto& entry : best) links.emplace_back(std::minmax(u, std::get<2>(entry)));
      if (u > 0 && u != order_[0] && gap >= 0 && is_linkable(u, parent_[u])) {
        links.emplace_back(std::minmax(u, parent_[u]));
      }
    }
    std::ranges::sort(links);
    links.erase(std::unique(links.begin(), links.end()), links.end());
    return all;
  }

  CandidateGraph& candidates_;
  const CandidateOptions& options_;
  int n_;
  std::vector<FixedPoint>& multipliers_;
  std::vector<int> order_;  ///< The nodes other than 0, each after its parent.
  std::vector<int> parent_;
  /// The weight of each node's edge to its parent. For node 0, that of the heavier of its two
  /// edges.
  std::vector<FixedPoint> parent_weight_;
};

}  // namespace

std::shared_ptr<const CandidateGraph> select_candidates(CandidateGraph candidates,
                                                        const CandidateOptions& options) {
  candidates.check_clock = options.check_clock;
  if (candidates.possible && candidates.nodes() > 0) CandidateSelector(candidates, options).run();
  return std::make_shared<const CandidateGraph>(std::move(candidates));
}

}  // namespace graft::tsp
