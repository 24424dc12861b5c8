#include "coloring/evolution.hpp"

#include <algorithm>

#include "coloring/tabu_search.hpp"

namespace graft::coloring {
namespace {

std::vector<int> count_class_sizes(const Solution& colours, int count) {
  std::vector<int> sizes(count);
  for (const int colour : colours) ++sizes[colour];
  return sizes;
}

/// Renumbers the used colours consecutively from 0.
CostedSolution compact_colours(Solution colours, int count) {
  std::vector<int> new_colour(count, -1);
  int used = 0;
  for (int& colour : colours) {
    if (new_colour[colour] < 0) new_colour[colour] = used++;
    colour = new_colour[colour];
  }
  return {std::move(colours), used};
}

class ColourEvolution : public LocalSearch {
 public:
  ColourEvolution(const Graph& graph, const CostedSolution& start, Random& random)
      : graph_(graph),
        random_(random),
        tabu_(graph, random),
        colour_count_(start.cost),
        uses_crossover_(2.0 * graph.edge_count() >=
                        min_crossover_density * graph.size() * graph.size()) {
    population_.fill({start.solution, 0});
    children_.fill(start.solution);
  }

  std::optional<CostedSolution> advance(int best_cost) override {
    constexpr int work_per_call = 100'000;
    if (best_cost <= 2) return std::nullopt;
    std::int64_t work = colour_count_ >= best_cost ? reduce_to(best_cost - 1) : 0;
    while (work < work_per_call && tabu_.get_min_conflicts() > 0) {
      work += tabu_.step();
      if (uses_crossover_ && --remaining_steps_ <= 0 && tabu_.get_min_conflicts() > 0)
        work += advance_child();
    }
    if (tabu_.get_min_conflicts() > 0) return std::nullopt;
    children_[child_index_] = tabu_.get_best();
    return compact_colours(tabu_.get_best(), colour_count_);
  }

 private:
  struct Individual {
    Solution colours;
    int conflicts = 0;
  };
  /// Indices in `population_`, after the two parents. The best child of each cycle is the elite,
  /// and replaces a parent one cycle later to maintain diversity.
  static constexpr int current_elite = 2;
  static constexpr int previous_elite = 3;
  static constexpr int generations_per_cycle = 10;
  static constexpr int steps_per_vertex = 20;  ///< Tabu iterations for each child.
  /// Crossover does not help below this edge density.
  static constexpr double min_crossover_density = 0.05;

  std::int64_t reduce_to(int count) {
    for (; colour_count_ > count; --colour_count_) {
      for (Solution& child : children_) drop_smallest_class(child);
      for (Individual& individual : population_) {
        drop_smallest_class(individual.colours);
        individual.conflicts = INT32_MAX;
      }
    }
    return start_child();
  }

  void drop_smallest_class(Solution& colours) {
    const std::vector<int> sizes = count_class_sizes(colours, colour_count_);
    const auto smallest = static_cast<int>(std::ranges::min_element(sizes) - sizes.begin());
    for (int& colour : colours) {
      if (colour == smallest) {
        colour = random_.draw_index(colour_count_ - 1);
      } else if (colour == colour_count_ - 1) {
        colour = smallest;
      }
    }
  }

  std::int64_t start_child() {
    remaining_steps_ = steps_per_vertex * (graph_.size() + 50);
    return tabu_.start(children_[child_index_], colour_count_);
  }

  std::int64_t advance_child() {
    population_[child_index_] = {tabu_.get_best(), tabu_.get_min_conflicts()};
    if (population_[child_index_].conflicts < population_[current_elite].conflicts)
      population_[current_elite] = population_[child_index_];
    child_index_ = 1 - child_index_;
    if (child_index_ == 0) {
      if (++generation_ % generations_per_cycle == 0) {
        population_[0] = std::exchange(population_[previous_elite], population_[current_elite]);
        population_[current_elite].conflicts = INT32_MAX;
      }
      children_ = {recombine(0), recombine(1)};
    }
    return start_child();
  }

  /// Greedy partition crossover (Galinier and Hao, 1999): the parents alternately contribute their
  /// largest class of uncoloured vertices. If they are nearly equal, the second child is
  /// randomised.
  Solution recombine(int first) {
    Solution child(graph_.size(), -1);
    std::array sizes{count_class_sizes(population_[0].colours, colour_count_),
                     count_class_sizes(population_[1].colours, colour_count_)};
    for (int colour = 0; colour < colour_count_; ++colour) {
      const int parent = (first + colour) % 2;
      const auto largest = std::ranges::max_element(sizes.at(parent)) - sizes.at(parent).begin();
      for (int v = 0; v < graph_.size(); ++v) {
        if (child[v] >= 0 || population_.at(parent).colours[v] != largest) continue;
        child[v] = colour;
        for (const int index : {0, 1}) --sizes.at(index)[population_.at(index).colours[v]];
      }
    }
    const bool randomise = first == 1 && 100 * std::ranges::count(child, -1) <= graph_.size();
    for (int& colour : child) {
      if (colour < 0 || randomise) colour = random_.draw_index(colour_count_);
    }
    return child;
  }

  const Graph& graph_;
  Random& random_;
  TabuSearch tabu_;
  int colour_count_;  ///< Of all individuals and children.
  bool uses_crossover_;
  std::array<Individual, 4> population_;
  std::array<Solution, 2> children_;
  int child_index_ = 0;  ///< The child that the tabu search is improving.
  int remaining_steps_ = 0;
  int generation_ = 0;
};

}  // namespace

std::unique_ptr<LocalSearch> make_colour_evolution(const Graph& graph, const CostedSolution& start,
                                                   Random& random) {
  constexpr std::int64_t max_table_size = 10'000'000;
  if (std::int64_t{graph.size()} * start.cost > max_table_size) return nullptr;
  return std::make_unique<ColourEvolution>(graph, start, random);
}

}  // namespace graft::coloring
