#include "cover/kernel.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "cover/constraints.hpp"
#include "cover/folding.hpp"
#include "cover/relaxation.hpp"
#include "graft/graph/components.hpp"
#include "graft/search/instance.hpp"

namespace graft::cover {
namespace {

/// A space for applying the reductions of post_edge_covering() once.
struct ScratchSpace : Gecode::Space {
  Gecode::Space* copy() override { return nullptr; }
};

std::vector<VertexStatus> reduce_by_dominance(const std::shared_ptr<const Graph>& graph) {
  ScratchSpace space;
  const Gecode::BoolVarArgs x(space, graph->size(), 0, 1);
  post_edge_covering(space, x, graph, Reductions::all);
  space.status();
  std::vector<VertexStatus> statuses(graph->size());
  for (int v = 0; v < graph->size(); ++v) {
    if (x[v].assigned()) statuses[v] = x[v].one() ? VertexStatus::taken : VertexStatus::excluded;
  }
  return statuses;
}

/// Skips dense components that are not bipartite, since their relaxation is 1/2 everywhere.
std::vector<VertexStatus> reduce_by_relaxation(const Graph& graph,
                                               const std::function<void()>& check_clock) {
  constexpr int sparse_edges_per_vertex = 6;
  constexpr int max_edge_count = 3'000'000;  // The flow takes about 200 bytes for each.
  std::vector<int> chosen;
  int edges = 0;
  for (const Component& part : find_components(graph)) {
    const bool sparse = part.edges <= sparse_edges_per_vertex * length(part.vertices);
    if ((!part.bipartite && !sparse) || edges + part.edges > max_edge_count) continue;
    edges += part.edges;
    chosen.insert(chosen.end(), part.vertices.begin(), part.vertices.end());
  }
  std::vector<VertexStatus> statuses(graph.size());
  if (chosen.empty()) return statuses;
  const std::vector<VertexStatus> found =
      solve_relaxation(induce_subgraph(graph, chosen), check_clock);
  for (int i = 0; i < length(chosen); ++i) statuses[chosen[i]] = found[i];
  return statuses;
}

class Kernel : public VertexParts {
 public:
  Kernel(const std::shared_ptr<const Graph>& graph, bool complemented)
      : original_(graph), reduced_(graph), ids_(graph->size()), complemented_(complemented) {
    std::iota(ids_.begin(), ids_.end(), 0);
  }

  void reduce(std::span<const int> forced, const std::function<void()>& check_clock) {
    std::vector<VertexStatus> statuses(reduced_->size());
    for (const int v : forced) statuses[v] = VertexStatus::taken;
    apply(statuses);
    // Each reduction enables the others. Stop when a round removes less than 5% of the vertices.
    for (int before = INT32_MAX; reduced_->size() > 0 && reduced_->size() < 0.95 * before;) {
      before = reduced_->size();
      apply(fold_low_degrees(*reduced_, check_clock));
      check_clock();
      apply(reduce_by_dominance(reduced_));
      check_clock();
      apply(reduce_by_relaxation(*reduced_, check_clock));
    }
  }

  /// Returns false if the one part would be the whole graph.
  bool split(const std::function<std::shared_ptr<const Instance>(Graph)>& make_part,
             const std::function<void()>& check_clock) {
    const std::vector<Component> connected = find_components(*reduced_);
    if (connected.size() == 1 && reduced_ == original_) return false;
    std::vector<CostedSolution> all_taken;
    for (const Component& part : connected) {
      check_clock();
      parts.push_back(make_part(induce_subgraph(*reduced_, part.vertices)));
      all_taken.push_back({Solution(part.vertices.size(), 1)});
      for (const int v : part.vertices) {
        part_vertices.push_back(ids_[v]);
        own_cost -= static_cast<int>(reduced_->vertex_weight(v));
      }
    }
    own_cost += join(all_taken).cost;
    return true;
  }

  CostedSolution join(std::span<const CostedSolution> solutions) const override {
    CostedSolution cover{scatter_values(solutions, original_->size(), 1)};
    Solution& taken = cover.solution;
    const auto excluded = [&](int v) { return v >= 0 && taken[v] == 0; };
    for (const Fold& fold : std::views::reverse(folds_)) {
      if (fold.merged >= 0) taken[fold.merged] = taken[fold.first];
      taken[fold.vertex] = static_cast<int>(excluded(fold.first) || excluded(fold.second));
    }
    for (int v = 0; v < original_->size(); ++v) {
      cover.cost += taken[v] * static_cast<int>(original_->vertex_weight(v));
      taken[v] ^= static_cast<int>(complemented_);
    }
    return cover;
  }

 private:
  void replace_graph(Graph graph, std::vector<int> kept) {
    for (int& v : kept) v = ids_[v];
    ids_ = std::move(kept);
    reduced_ = std::make_shared<const Graph>(std::move(graph));
  }

  void apply(const std::vector<VertexStatus>& statuses) {
    std::vector<int> kept;
    for (int v = 0; v < reduced_->size(); ++v) {
      if (statuses[v] == VertexStatus::open) kept.push_back(v);
      if (statuses[v] == VertexStatus::excluded) folds_.push_back({ids_[v]});
    }
    if (length(kept) < reduced_->size()) replace_graph(induce_subgraph(*reduced_, kept), kept);
  }

  void apply(FoldedGraph folded) {
    if (folded.folds.empty()) return;
    const auto id = [&](int v) { return v < 0 ? v : ids_[v]; };
    for (const auto& [vertex, first, second, merged] : folded.folds)
      folds_.push_back({id(vertex), id(first), id(second), id(merged)});
    replace_graph(std::move(folded.graph), std::move(folded.kept));
  }

  std::shared_ptr<const Graph> original_;
  std::shared_ptr<const Graph> reduced_;
  std::vector<int> ids_;     ///< The original index of each vertex of `reduced_`.
  std::vector<Fold> folds_;  ///< An excluded vertex is a fold without neighbours.
  bool complemented_;
};

}  // namespace

std::unique_ptr<Decomposition> compute_cover_kernel(
    const std::shared_ptr<const Graph>& graph, std::span<const int> forced, bool complemented,
    const std::function<std::shared_ptr<const Instance>(Graph)>& make_part,
    const std::function<void()>& check_clock) {
  auto kernel = std::make_unique<Kernel>(graph, complemented);
  kernel->reduce(forced, check_clock);
  return kernel->split(make_part, check_clock) ? std::move(kernel) : nullptr;
}

}  // namespace graft::cover
