#include "coloring/neighbourhoods.hpp"

#include <algorithm>
#include <numeric>

#include "coloring/edges.hpp"
#include "coloring/model.hpp"
#include "graft/graph/subgraph.hpp"

namespace graft::coloring {
namespace {

/// Colours a graph from given domains; the cost is how many vertices have the last colour.
class RepairModel : public ProperColouring {
 public:
  RepairModel(const std::shared_ptr<const Graph>& graph, const std::vector<Gecode::IntSet>& domains,
              int last)
      : ProperColouring(graph) {
    Gecode::IntVarArgs x;
    for (const Gecode::IntSet& domain : domains) x << Gecode::IntVar(*this, domain);
    set_variables(x, Gecode::IntVar(*this, 0, x.size()));
    degrees_ = post_proper_colouring(*this, x, graph);
    Gecode::count(*this, x, last, Gecode::IRT_EQ, cost());
  }
  RepairModel(RepairModel& other) = default;
  Gecode::Space* copy() override { return new RepairModel(*this); }
};

class ColourNeighbourhoods : public Neighbourhoods {
 public:
  explicit ColourNeighbourhoods(std::shared_ptr<const Graph> graph)
      : graph_(std::move(graph)), freed_(graph_->size()) {}

  void restart(const Solution& solution, int cost) override {
    colour_ = solution;
    counts_.assign(cost, 0);
    for (const int colour : colour_) ++counts_[colour];
    find_rarest();
  }

  Relaxed relax(int size, Random& random) override {
    const int centre = random.draw_bernoulli(0.5) ? random.draw_element(rare_vertices_)
                                                  : random.draw_index(graph_->size());
    const std::vector<bool> open_colours = select_colours(centre, size, random);
    freed_.clear();
    freed_.add(centre);
    for (int next = 0; next < freed_.size(); ++next) {
      for (const int u : graph_->neighbours(freed_.vertices()[next])) {
        if (open_colours[colour_[u]] && freed_.size() < size) freed_.add(u);
      }
    }
    part_.vertices.assign(freed_.vertices().begin(), freed_.vertices().end());
    part_.connect(*graph_);

    // Values map to colours in a random order, which randomises ties, with the rarest colour last.
    value_to_colour_.resize(cost());
    std::ranges::iota(value_to_colour_, 0);
    random.shuffle(value_to_colour_);
    std::iter_swap(std::ranges::find(value_to_colour_, rarest_), value_to_colour_.end() - 1);
    std::vector<Gecode::IntSet> domains;
    int rare = 0;
    for (const int v : part_.vertices) {
      domains.push_back(compute_domain(v));
      rare += static_cast<int>(colour_[v] == rarest_);
    }
    // An extra assigned vertex marks the other colours as used for the encodings.
    if (cost() > 1) domains.emplace_back(cost() - 2, cost() - 2);
    const auto graph = std::make_shared<const Graph>(length(domains), part_.edges(*graph_));
    const auto value =
        std::ranges::find(value_to_colour_, colour_[centre]) - value_to_colour_.begin();
    return {std::make_unique<RepairModel>(graph, domains, cost() - 1), rare,
            Move{0, static_cast<int>(value)}};
  }

  void move_to(SubproblemPtr solved) override {
    for (int i = 0; i < part_.size(); ++i) {
      const int v = part_.vertices[i];
      const int colour = value_to_colour_[solved->domains().min(i)];
      if (colour == rarest_ && colour_[v] != rarest_) rare_vertices_.push_back(v);
      --counts_[std::exchange(colour_[v], colour)];
      ++counts_[colour];
    }
    std::erase_if(rare_vertices_, [&](int v) { return colour_[v] != rarest_; });
    if (const int min_count = std::ranges::min(counts_);
        min_count == 0 || min_count < counts_[rarest_])
      find_rarest();
  }

  Solution solution() const override { return colour_; }
  int cost() const override { return length(counts_); }

 private:
  /// Also removes empty colour classes, by renumbering the last colour.
  void find_rarest() {
    while (true) {
      rarest_ = static_cast<int>(std::ranges::min_element(counts_) - counts_.begin());
      if (counts_[rarest_] > 0) break;
      std::ranges::replace(colour_, cost() - 1, rarest_);
      counts_[rarest_] = counts_.back();
      counts_.pop_back();
    }
    rare_vertices_.clear();
    for (int v = 0; v < graph_->size(); ++v) {
      if (colour_[v] == rarest_) rare_vertices_.push_back(v);
    }
  }

  /// Selects the colour of `centre` and colours rare among its neighbours, for about `size`
  /// vertices.
  std::vector<bool> select_colours(int centre, int size, Random& random) const {
    std::vector<std::pair<double, int>> order(cost());
    for (int colour = 0; colour < cost(); ++colour)
      order[colour] = {4 * random.draw_uniform_real(), colour};
    for (const int u : graph_->neighbours(centre)) ++order[colour_[u]].first;
    order[colour_[centre]].first = -1;
    std::ranges::sort(order);
    std::vector<bool> chosen(cost());
    const int min_count = random.draw_integer(2, 4);
    for (int i = 0, vertices = 0;
         i < cost() && (i < min_count || vertices + counts_[order[i].second] <= size); ++i) {
      chosen[order[i].second] = true;
      vertices += counts_[order[i].second];
    }
    return chosen;
  }

  Gecode::IntSet compute_domain(int v) {
    forbidden_.assign(cost(), 0);
    for (const int u : graph_->neighbours(v))
      forbidden_[colour_[u]] |= static_cast<char>(!freed_.contains(u));
    Gecode::IntArgs values;
    for (int value = 0; value < cost(); ++value) {
      if (forbidden_[value_to_colour_[value]] == 0) values << value;
    }
    return Gecode::IntSet(values);
  }

  std::shared_ptr<const Graph> graph_;
  Solution colour_;
  std::vector<int> counts_;  ///< The size of each colour class.
  int rarest_ = 0;
  std::vector<int> rare_vertices_;
  Region freed_;
  Subgraph part_;
  std::vector<int> value_to_colour_;
  std::vector<char> forbidden_;
};

}  // namespace

std::unique_ptr<Neighbourhoods> make_colour_neighbourhoods(std::shared_ptr<const Graph> graph) {
  return std::make_unique<ColourNeighbourhoods>(std::move(graph));
}

}  // namespace graft::coloring
