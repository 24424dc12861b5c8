#include "cut/annealing.hpp"

#include "graft/search/local/vertex_annealer.hpp"

namespace graft::cut {
namespace {

class AnnealedCut {
 public:
  AnnealedCut(const Graph& graph, const CostedSolution& start)
      : graph_(graph), signs_(graph.size()), bias_(graph.size()), cost_(start.cost) {
    for (int v = 0; v < graph.size(); ++v) {
      signs_[v] = (2 * start.solution[v]) - 1;
      double squares = 0;
      for (int arc = graph.first_arc(v); arc < graph.first_arc(v + 1); ++arc) {
        weights_.push_back(static_cast<int>(graph.weight(arc)));
        bias_[graph.target(arc)] -= signs_[v] * weights_.back();
        squares += graph.weight(arc) * graph.weight(arc);
      }
      typical_loss_ += std::sqrt(squares) / graph.size();
    }
  }

  float loss(int v) const { return static_cast<float>(signs_[v] * bias_[v]); }

  void move(int v) {
    cost_ += signs_[v] * bias_[v];
    const int sign = std::exchange(signs_[v], -signs_[v]);
    const int* weight = weights_.data() + graph_.first_arc(v);
    for (const int u : graph_.neighbours(v))
      bias_[u] = static_cast<int>(bias_[u] + (std::int64_t{2} * sign * *weight++));
  }

  int cost() const { return cost_; }
  Solution solution() const {
    Solution sides = signs_;
    for (int& side : sides) side = (side + 1) / 2;
    return sides;
  }
  const Graph& graph() const { return graph_; }

  double temperature(double progress) const {
    return typical_loss_ * std::lerp(0.42, 0.05, progress);
  }

 private:
  const Graph& graph_;
  std::vector<int> weights_;  ///< For each arc.
  std::vector<int> signs_;    ///< 1 for side 1, and -1 for side 0.
  std::vector<int> bias_;     ///< The weight that a vertex cuts on side 1 minus that on side 0.
  int cost_;
  double typical_loss_ = 0;  ///< The typical magnitude of a flip's loss in a random cut.
};

}  // namespace

std::unique_ptr<LocalSearch> make_cut_annealing(const Graph& graph, const CostedSolution& start,
                                                Random& random) {
  return std::make_unique<VertexAnnealer<AnnealedCut>>(AnnealedCut(graph, start), random);
}

}  // namespace graft::cut
