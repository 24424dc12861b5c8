#include <algorithm>
#include <cmath>

#include "graft/base/stopwatch.hpp"
#include "graft/search/graph_problem.hpp"
#include "searches.hpp"

namespace graft::reference {
namespace {

/// Calls sweep(progress from 0 to 1) in annealing runs of growing length, until time is up.
template <class Sweep>
void anneal(double seconds, Sweep sweep) {
  const Stopwatch watch;
  for (int sweeps = 50;; sweeps = std::min(sweeps + (sweeps / 2), 20'000)) {
    for (int i = 0; i < sweeps; ++i) {
      sweep(static_cast<double>(i) / sweeps);
      if (watch.seconds() > seconds) return;
    }
  }
}

}  // namespace

/// Moves a vertex out of the cover, and its neighbours in.
Solution anneal_cover(const Instance& instance, double seconds) {
  const Graph& graph = *static_cast<const GraphInstance&>(instance).graph();
  Quick random;
  Solution cover(graph.size(), 1);
  Solution best = cover;
  std::vector<int> outside_neighbours(graph.size());
  int size = graph.size();
  int smallest = size;
  const auto flip = [&](int v) {
    const int change = cover[v] == 1 ? 1 : -1;
    cover[v] -= change;
    size -= change;
    for (const int u : graph.neighbours(v)) outside_neighbours[u] += change;
  };
  anneal(seconds, [&](double progress) {
    const double uphill = std::exp(-3 - (7 * progress));
    for (int step = 0; step < graph.size(); ++step) {
      const int v = random.draw_index(graph.size());
      const int blocking = outside_neighbours[v];
      if (cover[v] == 0 || blocking > 2 || (blocking == 2 && random.draw_uniform_real() > uphill))
        continue;
      for (const int u : graph.neighbours(v)) {
        if (cover[u] == 0) flip(u);
      }
      flip(v);
      if (size < smallest) std::tie(smallest, best) = std::pair(size, cover);
    }
  });
  return best;
}

/// Moves a vertex to the other side.
Solution anneal_cut(const Instance& instance, double seconds) {
  const Graph& graph = *static_cast<const GraphInstance&>(instance).graph();
  Quick random;
  Solution sides(graph.size(), 0);
  Solution best = sides;
  std::vector<double> gain(graph.size());
  double squares = 0;
  for (const Edge& edge : graph.edges()) {
    gain[edge.u] += edge.weight;
    gain[edge.v] += edge.weight;
    squares += 2 * edge.weight * edge.weight;
  }
  const double hottest = 0.6 * std::sqrt(squares / graph.size());
  double above_best = 0;
  anneal(seconds, [&](double progress) {
    const double temperature = hottest * (1 - progress);
    for (int v = 0; v < graph.size(); ++v) {
      if (gain[v] < -12 * temperature) continue;
      if (gain[v] <= 0 && random.draw_uniform_real() > 0.9 * std::exp(gain[v] / temperature))
        continue;
      above_best += gain[v];
      gain[v] = -gain[v];
      sides[v] ^= 1;
      for (int arc = graph.first_arc(v); arc < graph.first_arc(v + 1); ++arc) {
        const int u = graph.target(arc);
        gain[u] += (sides[u] == sides[v] ? 2 : -2) * graph.weight(arc);
      }
    }
    if (above_best > 0) std::tie(above_best, best) = std::pair(0, sides);
  });
  return best;
}

}  // namespace graft::reference
