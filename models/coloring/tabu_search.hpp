#pragma once

#include <cstdint>
#include <vector>

#include "graft/search/problem.hpp"

namespace graft::coloring {

/// TabuCol (Hertz and de Werra, 1987): minimises the conflicting edges for a fixed number of
/// colours by recolouring one vertex at a time. The reverse move is tabu for a random tenure.
class TabuSearch {
 public:
  /// `graph` must outlive the search.
  TabuSearch(const Graph& graph, Random& random) : graph_(graph), random_(random) {}

  /// Both return the work done.
  std::int64_t start(const Solution& colours, int count);
  int step();

  /// The colouring with the fewest conflicts since start(), and their number.
  const Solution& get_best() const { return best_is_current_ ? colours_ : best_; }
  int get_min_conflicts() const { return min_conflicts_; }

 private:
  void recolour(int v, int colour);
  /// Adds `v` to `conflicting_` or removes it.
  void update_conflict_list(int v);
  int& get_neighbour_count(int v, int colour) {
    return neighbour_counts_[(v * colour_count_) + colour];
  }

  const Graph& graph_;
  Random& random_;
  int colour_count_ = 0;
  Solution colours_;
  std::vector<int> neighbour_counts_;     ///< By vertex and colour.
  std::vector<std::int64_t> tabu_until_;  ///< A step, by vertex and colour.
  std::vector<int> conflicting_;          ///< The vertices with a neighbour of their own colour.
  std::vector<int> conflict_index_;       ///< Each vertex's index in `conflicting_`, or -1.
  std::vector<std::pair<int, int>> ties_;
  std::int64_t step_ = 0;
  int conflicts_ = 0;
  Solution best_;
  bool best_is_current_ = true;
  int min_conflicts_ = 0;
};

}  // namespace graft::coloring
