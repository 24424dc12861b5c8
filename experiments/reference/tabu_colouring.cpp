#include <algorithm>

#include "graft/base/stopwatch.hpp"
#include "graft/search/graph_problem.hpp"
#include "searches.hpp"

namespace graft::reference {
namespace {

/// TabuCol (Hertz and de Werra, 1987): recolours vertices until no edge clashes, or time is up.
template <class OutOfTime>
bool remove_clashes(const Graph& graph, int colours, Solution& colour, Quick& random,
                    OutOfTime out_of_time) {
  std::vector<std::vector<int>> around(graph.size(), std::vector<int>(colours));
  std::vector<std::vector<int>> tabu_until = around;
  int clashes = 0;
  for (const Edge& edge : graph.edges()) {
    ++around[edge.u][colour[edge.v]];
    ++around[edge.v][colour[edge.u]];
    clashes += static_cast<int>(colour[edge.u] == colour[edge.v]);
  }
  for (int step = 1; clashes > 0; ++step) {
    if (out_of_time()) return false;
    int best_change = graph.size();
    int ties = 0;
    std::pair move{-1, 0};
    for (int v = 0; v < graph.size(); ++v) {
      for (int c = 0; around[v][colour[v]] > 0 && c < colours; ++c) {
        const int change = around[v][c] - around[v][colour[v]];
        if (c == colour[v] || tabu_until[v][c] > step || change > best_change) continue;
        ties = change < std::exchange(best_change, change) ? 1 : ties + 1;
        if (random.draw_index(ties) == 0) move = {v, c};
      }
    }
    const auto [v, c] = move;
    if (v < 0) continue;
    for (const int u : graph.neighbours(v)) {
      --around[u][colour[v]];
      ++around[u][c];
    }
    clashes += best_change;
    tabu_until[v][std::exchange(colour[v], c)] = step + random.draw_index(10) + clashes;
  }
  return true;
}

}  // namespace

Solution tabu_colouring(const Instance& instance, double seconds) {
  const Graph& graph = *static_cast<const GraphInstance&>(instance).graph();
  const Stopwatch watch;
  Quick random;
  Solution best(graph.size(), -1);
  for (int v = 0; v < graph.size(); ++v) {
    do {
      ++best[v];
    } while (std::ranges::any_of(graph.neighbours(v), [&](int u) { return best[u] == best[v]; }));
  }
  for (int colours = std::ranges::max(best); colours > 0; --colours) {
    Solution trial = best;
    for (int& colour : trial) colour = colour < colours ? colour : random.draw_index(colours);
    if (!remove_clashes(graph, colours, trial, random, [&] { return watch.seconds() > seconds; }))
      break;
    best = trial;
  }
  return best;
}

}  // namespace graft::reference
