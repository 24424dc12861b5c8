#include "cover/annealing.hpp"

#include "graft/search/local/vertex_annealer.hpp"

namespace graft::cover {
namespace {

class AnnealedCover {
 public:
  AnnealedCover(const Graph& graph, std::span<const int> forced, bool complemented)
      : graph_(graph),
        complemented_(complemented),
        losses_(graph.size()),
        state_(graph.size(), movable) {
    for (int v = 0; v < graph.size(); ++v) {
      losses_[v] = -get_weight(v);
      cost_ += get_weight(v);
    }
    mean_weight_ = std::max(1e-9, 1.0 * cost_ / graph.size());
    for (const int v : forced) state_[v] = fixed;
  }

  float loss(int v) const {
    return state_[v] == movable ? static_cast<float>(losses_[v]) : INFINITY;
  }

  void move(int v) {
    const bool weighted = graph_.has_vertex_weights();
    for (const int u : graph_.neighbours(v)) {
      if (state_[u] != outside) continue;
      set_state(u, movable, -get_weight(u));
      if (!weighted && losses_[v] < 0) break;
    }
    set_state(v, outside, get_weight(v));
  }

  int cost() const { return cost_; }
  Solution solution() const {
    Solution chosen(graph_.size());
    for (int v = 0; v < graph_.size(); ++v) chosen[v] = (state_[v] == outside) == complemented_;
    return chosen;
  }
  const Graph& graph() const { return graph_; }

  double temperature(double progress) const {
    return graph_.has_vertex_weights() ? mean_weight_ * std::lerp(0.48, 0.12, progress)
                                       : std::lerp(0.33, 0.15, progress);
  }

 private:
  enum VertexState : std::uint8_t { movable, fixed, outside };  // The first two are in the cover.

  int get_weight(int v) const { return static_cast<int>(graph_.vertex_weight(v)); }

  void set_state(int v, VertexState state, int saving) {
    state_[v] = state;
    cost_ -= saving;
    for (const int u : graph_.neighbours(v)) losses_[u] += saving;
  }

  const Graph& graph_;
  bool complemented_;
  std::vector<int> losses_;  ///< The weight of a vertex's excluded neighbours, minus its own.
  std::vector<VertexState> state_;
  int cost_ = 0;
  double mean_weight_ = 1;
};

}  // namespace

std::unique_ptr<LocalSearch> make_cover_annealing(const Graph& graph, std::span<const int> forced,
                                                  bool complemented, Random& random) {
  return std::make_unique<VertexAnnealer<AnnealedCover>>(AnnealedCover(graph, forced, complemented),
                                                         random);
}

}  // namespace graft::cover
