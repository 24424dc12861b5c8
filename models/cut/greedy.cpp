#include "cut/greedy.hpp"

#include <algorithm>
#include <numeric>

namespace graft::cut {
namespace {

class GreedyCut {
 public:
  explicit GreedyCut(const Graph& graph)
      : graph_(graph), signs_(graph.size()), bias_(graph.size()) {}

  void assign_breadth_first() {
    std::vector<int> queue;
    std::vector<char> reached(graph_.size());
    for (int start = 0, next = 0; start < graph_.size(); ++start) {
      if (std::exchange(reached[start], 1) == 0) queue.push_back(start);
      for (; next < length(queue); ++next) {
        const int v = queue[next];
        move(v, bias_[v] > 0 ? 1 : -1);
        if (length(queue) == graph_.size()) continue;
        for (const int u : graph_.neighbours(v)) {
          if (std::exchange(reached[u], 1) == 0) queue.push_back(u);
        }
      }
    }
  }

  void improve() {
    constexpr int sweeps = 4;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      for (int v = 0; v < graph_.size(); ++v) {
        if (flip_loss(v) < 0) move(v, -signs_[v]);
      }
    }
  }

  void rebalance(const SideSize& side_size) {
    const auto ones = static_cast<int>(std::ranges::count(signs_, 1));
    const int surplus = ones - std::clamp(ones, side_size.min, side_size.max);
    const int surplus_sign = surplus > 0 ? 1 : -1;
    std::vector<int> leaving;
    for (int v = 0; v < graph_.size(); ++v) {
      if (signs_[v] == surplus_sign) leaving.push_back(v);
    }
    std::ranges::nth_element(leaving, leaving.begin() + std::abs(surplus), {},
                             [&](int v) { return flip_loss(v); });
    for (const int v : std::span(leaving).first(std::abs(surplus))) move(v, -surplus_sign);
  }

  CostedSolution build_result() const {
    // An edge counts towards flip_loss() at both ends: positively if satisfied, and negatively if
    // frustrated. Subtracting those from the total arc weight leaves four times the loss.
    double arcs = 0;
    for (int arc = 0; arc < 2 * graph_.edge_count(); ++arc) arcs += std::abs(graph_.weight(arc));
    CostedSolution cut;
    for (int v = 0; v < graph_.size(); ++v) {
      cut.solution.push_back(signs_[v] > 0 ? 1 : 0);
      arcs -= flip_loss(v);
    }
    cut.cost = static_cast<int>(arcs / 4);
    return cut;
  }

 private:
  /// The increase in loss if `v` changes sides.
  double flip_loss(int v) const { return signs_[v] * bias_[v]; }

  void move(int v, int sign) {
    const double change = sign - std::exchange(signs_[v], sign);
    const int end = graph_.first_arc(v + 1);
    for (int arc = graph_.first_arc(v); arc < end; ++arc) {
      bias_[graph_.target(arc)] -= change * graph_.weight(arc);
    }
  }

  const Graph& graph_;
  std::vector<int> signs_;    ///< 1 for side 1, -1 for side 0, and 0 if unassigned.
  std::vector<double> bias_;  ///< The weight that a vertex cuts on side 1 minus that on side 0.
};

}  // namespace

CostedSolution compute_greedy_cut(const Graph& graph, const std::optional<SideSize>& side_size) {
  GreedyCut cut(graph);
  cut.assign_breadth_first();
  cut.improve();
  if (side_size) cut.rebalance(*side_size);
  return cut.build_result();
}

}  // namespace graft::cut
