#include "cover/neighbourhoods.hpp"

#include "cover/model.hpp"
#include "graft/graph/components.hpp"

namespace graft::cover {
namespace {

class CoverNeighbourhoods : public Neighbourhoods {
 public:
  CoverNeighbourhoods(std::shared_ptr<const Graph> graph, std::span<const int> forced,
                      const ModelOptions& options, bool complemented)
      : graph_(std::move(graph)),
        reductions_(options.reductions),
        exact_search_(ExactSearchOptions::from_model_options(options)),
        complemented_(complemented),
        in_cover_(graph_->size(), 1),
        tightness_(graph_->size()),
        forced_(graph_->size()),
        freed_(graph_->size()) {
    for (int v = 0; v < graph_->size(); ++v) cost_ += get_weight(v);
    for (const int v : forced) forced_[v] = true;
  }

  void restart(const Solution& solution, int /*cost*/) override {
    for (int v = 0; v < graph_->size(); ++v)
      set_value(v, solution[v] ^ static_cast<int>(complemented_));
  }

  Relaxed relax(int size, Random& random) override {
    freed_.clear();
    released_.clear();
    const int centre =
        sample_min_tightness(random, [&] { return random.draw_index(graph_->size()); });
    free_vertex(centre);
    for (int tries = 0; freed_.size() < size && tries < 4 * size; ++tries) {
      const std::span<const int> neighbours =
          released_.empty() ? std::span<const int>()
                            : graph_->neighbours(random.draw_element(released_));
      const bool stuck = neighbours.empty() || tries > 3 * size;
      free_vertex(stuck ? random.draw_index(graph_->size()) : sample_min_tightness(random, [&] {
        return random.draw_element(neighbours);
      }));
    }
    for (const int v : released_) add_to_tightness(v, 1);

    part_ = freed_.vertices();
    random.shuffle(part_);  // Randomises tie-breaking.
    const auto graph = std::make_shared<const Graph>(induce_subgraph(*graph_, part_));
    Relaxed relaxed{std::make_unique<CoverModel>(graph, std::span<const int>(), reductions_, false,
                                                 exact_search_),
                    0, std::nullopt};
    for (int i = 0; i < length(part_); ++i) {
      relaxed.cost += in_cover_[part_[i]] * get_weight(part_[i]);
      if (part_[i] == centre) relaxed.centre = {i, in_cover_[centre]};
    }
    return relaxed;
  }

  void move_to(SubproblemPtr solved) override {
    for (int i = 0; i < length(part_); ++i) set_value(part_[i], solved->domains().min(i));
  }

  Solution solution() const override {
    Solution chosen = in_cover_;
    for (int& value : chosen) value ^= static_cast<int>(complemented_);
    return chosen;
  }
  int cost() const override { return cost_; }

 private:
  int get_weight(int v) const { return static_cast<int>(graph_->vertex_weight(v)); }

  void add_to_tightness(int v, int change) {
    for (const int u : graph_->neighbours(v)) tightness_[u] += change;
  }

  void set_value(int v, int in_cover) {
    const int change = in_cover - std::exchange(in_cover_[v], in_cover);
    cost_ += change * get_weight(v);
    if (change != 0) add_to_tightness(v, -change);
  }

  /// Draws a few vertices, and returns the one of lowest positive tightness. It is the easiest to
  /// swap out of the cover.
  template <class Draw>
  int sample_min_tightness(Random& random, Draw draw) const {
    const auto tightness = [&](int v) {
      return tightness_[v] == 0 ? graph_->size() : tightness_[v];
    };
    int best = draw();
    for (int draws = random.draw_index(30); draws > 0; --draws) {
      const int v = draw();
      if (tightness(v) < tightness(best)) best = v;
    }
    return best;
  }

  /// Releases the vertex if it is outside the cover, or else its neighbours outside the cover.
  void free_vertex(int v) {
    if (forced_[v] || freed_.contains(v)) return;
    if (in_cover_[v] == 0) release(v);
    for (const int u : graph_->neighbours(v)) {
      if (tightness_[v] == 0) break;
      if (in_cover_[u] == 0 && !freed_.contains(u)) release(u);
    }
    freed_.add(v);
  }

  void release(int v) {
    freed_.add(v);
    released_.push_back(v);
    for (const int u : graph_->neighbours(v)) {
      if (--tightness_[u] == 0 && !forced_[u]) freed_.add(u);
    }
  }

  std::shared_ptr<const Graph> graph_;
  Reductions reductions_;
  ExactSearchOptions exact_search_;
  bool complemented_;
  Solution in_cover_;
  std::vector<int> tightness_;  ///< For each vertex, how many neighbours are outside the cover.
  std::vector<bool> forced_;
  Region freed_;
  std::vector<int> released_;
  std::vector<int> part_;
  int cost_ = 0;
};

}  // namespace

std::unique_ptr<Neighbourhoods> make_cover_neighbourhoods(std::shared_ptr<const Graph> graph,
                                                          std::span<const int> forced,
                                                          const ModelOptions& options,
                                                          bool complemented) {
  return std::make_unique<CoverNeighbourhoods>(std::move(graph), forced, options, complemented);
}

}  // namespace graft::cover
