// Times one forward pass in the SIMD kernel and in libtorch, on the same weights and residual.
// Prints a Markdown table.

#include <algorithm>
#include <array>
#include <cstdio>
#include <format>
#include <print>

#include "graft/base/stopwatch.hpp"
#include "graft/graph/generators.hpp"
#include "graft/network/inference.hpp"
#include "graft/policies/shipped.hpp"
#include "graft/training/learner/learner.hpp"

namespace {

/// The fastest of several timings, in microseconds a call.
template <class Call>
double microseconds(Call call) {
  double fastest = 1e18;
  for (int repeat = 0; repeat < 7; ++repeat) {
    const graft::Stopwatch watch;
    int calls = 0;
    for (; watch.seconds() < 0.04; ++calls) call();
    fastest = std::min(fastest, 1e6 * watch.seconds() / calls);
  }
  return fastest;
}

graft::Residual random_residual(int nodes, const graft::Shape& shape, graft::Random& random) {
  const graft::Graph graph = generate_graph(std::format("ba:n={},m=4", nodes), random, false);
  graft::Residual residual;
  for (int v = 0; v < nodes; ++v) {
    for (const int u : graph.neighbours(v)) residual.add_arc(u, 0.1F);
    residual.offsets.push_back(graft::length(residual.neighbours));
    residual.moves.push_back({v, 0, v});
  }
  const auto any = [&] { return static_cast<float>(random.draw_uniform_real()); };
  std::generate_n(std::back_inserter(residual.node_features), nodes * shape.node_features, any);
  std::generate_n(std::back_inserter(residual.move_features), nodes * shape.move_features, any);
  return residual;
}

}  // namespace

int main() try {
  using namespace graft;
  Random random(1, Stream::test);
  const Policy cover = shipped_policy("cover", Objective::quality);
  std::print("| Network | Nodes | Kernel, µs | libtorch, µs | Speed-up |\n|---|--:|--:|--:|--:|\n");
  for (const Weights& weights :
       {cover.weights, Weights::random(Shape(cover.schema, 16, 2), random)}) {
    const Learner learner(weights);
    for (const int nodes : {50, 100, 1000}) {
      const Residual residual = random_residual(nodes, weights.shape, random);
      Buffer<float> q;
      const double ours = microseconds([&] { evaluate(weights, residual, q); });
      const double theirs = microseconds([&] { learner.q(std::array{&residual}); });
      std::print("| Width {}, {} rounds | {} | {:.1f} | {:.1f} | {:.1f} |\n", weights.shape.width,
                 weights.shape.rounds, nodes, ours, theirs, theirs / ours);
    }
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
