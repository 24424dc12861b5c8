#include "cut/neighbourhoods.hpp"

#include <algorithm>
#include <cmath>

#include "cut/model.hpp"
#include "graft/graph/subgraph.hpp"

namespace graft::cut {
namespace {

class CutNeighbourhoods : public Neighbourhoods {
 public:
  CutNeighbourhoods(std::shared_ptr<const Graph> graph, Reductions reductions,
                    std::optional<SideSize> side_size)
      : graph_(std::move(graph)),
        reductions_(reductions),
        side_size_(side_size),
        freed_(graph_->size()) {}

  void restart(const Solution& solution, int cost) override {
    sides_ = solution;
    cost_ = cost;
    ones_ = static_cast<int>(std::ranges::count(sides_, 1));
  }

  Relaxed relax(int size, Random& random) override {
    freed_.clear();
    for (int seeds = 0; freed_.size() < size / 2 + 1 && seeds < size; ++seeds) {
      freed_.add(random.draw_index(graph_->size()));
      freed_.grow(*graph_, size, random,
                  [&](int v) { return random.draw_uniform_real() < compute_free_probability(v); });
    }
    part_.vertices.assign(freed_.vertices().begin(), freed_.vertices().end());
    part_.connect(*graph_);

    const int outside_vertex = part_.size();
    std::vector<Edge> edges = part_.edges(*graph_);
    const int inner_edges = length(edges);
    for (int i = 0; i < outside_vertex; ++i) {
      const int v = part_.vertices[i];
      double weight = 0;
      for (int arc = graph_->first_arc(v); arc < graph_->first_arc(v + 1); ++arc) {
        const int u = graph_->target(arc);
        if (!freed_.contains(u))
          weight += sides_[u] == 0 ? graph_->weight(arc) : -graph_->weight(arc);
      }
      if (weight != 0) edges.push_back({i, outside_vertex, weight});
    }
    const auto side = [&](int i) { return i == outside_vertex ? 0 : sides_[part_.vertices[i]]; };
    part_loss_ = 0;
    for (const auto& [u, v, weight] : edges) {
      if ((side(u) == side(v)) == (weight > 0)) part_loss_ += static_cast<int>(std::abs(weight));
    }
    // If the region has no boundary edges, anchoring it at its centre diversifies the dives.
    const bool isolated = !side_size_ && length(edges) == inner_edges;
    return {std::make_unique<CutModel>(std::make_shared<const Graph>(outside_vertex + 1, edges),
                                       reductions_, isolated ? 0 : outside_vertex,
                                       compute_part_side_size()),
            part_loss_, isolated ? std::nullopt : std::optional(Move{0, side(0)})};
  }

  void move_to(SubproblemPtr solved) override {
    for (int i = 0; i < part_.size(); ++i) {
      const int side = solved->domains().min(i);
      ones_ += side - std::exchange(sides_[part_.vertices[i]], side);
    }
    cost_ += solved->cost().val() - part_loss_;
  }

  Solution solution() const override { return sides_; }
  int cost() const override { return cost_; }

 private:
  std::optional<SideSize> compute_part_side_size() const {
    if (!side_size_) return std::nullopt;
    int outside = ones_;
    for (const int v : part_.vertices) outside -= sides_[v];
    return SideSize{side_size_->min - outside, side_size_->max - outside};
  }

  /// 1 for a vertex with a flip loss of 0, falling towards 0 as that loss grows.
  double compute_free_probability(int v) const {
    if (freed_.contains(v)) return 0;
    double flip_loss = 0;
    double squares = 1e-9;
    for (int arc = graph_->first_arc(v); arc < graph_->first_arc(v + 1); ++arc) {
      const double weight = graph_->weight(arc);
      flip_loss += sides_[graph_->target(arc)] == sides_[v] ? -weight : weight;
      squares += weight * weight;
    }
    return std::exp(-flip_loss * std::abs(flip_loss) / squares);
  }

  std::shared_ptr<const Graph> graph_;
  Reductions reductions_;
  std::optional<SideSize> side_size_;
  int ones_ = 0;
  Solution sides_;
  int cost_ = 0;
  Region freed_;
  Subgraph part_;
  int part_loss_ = 0;
};

}  // namespace

std::unique_ptr<Neighbourhoods> make_cut_neighbourhoods(std::shared_ptr<const Graph> graph,
                                                        Reductions reductions,
                                                        std::optional<SideSize> side_size) {
  return std::make_unique<CutNeighbourhoods>(std::move(graph), reductions, side_size);
}

}  // namespace graft::cut
