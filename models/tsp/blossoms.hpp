#pragma once

#include <cstdint>
#include <span>

#include "graft/base/buffer.hpp"

namespace graft::tsp {

/// Multipliers and bounds are fixed-point numbers, so that their sums are exact and rounding errors
/// cannot make a bound invalid.
using FixedPoint = std::int64_t;
/// A cost of 1 as a fixed-point number.
inline constexpr int fixed_point_one = 256;

/// The smallest integer cost that is at least `bound`.
inline std::int64_t round_up(FixedPoint bound) {
  return (bound + (bound > 0 ? fixed_point_one - 1 : 0)) / fixed_point_one;
}

struct CostedEdge {
  int u = 0;
  int v = 0;
  int cost = 0;
};

/// Clauses over open edges that every tour satisfies, each with a Lagrange multiplier. The literal
/// 2e says that the tour has edge e, and 2e + 1 that it has not.
struct Clauses {
  Buffer<int> literals;
  Buffer<int> starts{0};
  Buffer<FixedPoint> multipliers;

  int size() const { return length(multipliers); }
  std::span<const int> operator[](int i) const {
    return {literals.data() + starts[i], literals.data() + starts[i + 1]};
  }
  /// Makes a clause of the literals added since the last one.
  void close(FixedPoint multiplier) {
    starts.push_back(length(literals));
    multipliers.push_back(multiplier);
  }
  void discard_unclosed() { literals.resize(starts.back()); }
  void clear() {
    literals.clear();
    starts.resize(1);
    multipliers.clear();
  }
};

/// Separates blossom inequalities (Edmonds, 1965). A tour crosses the boundary of any set of nodes
/// an even number of times. So if rounding the edges' frequencies gives an odd number, the tour
/// differs from the rounding on some boundary edge. This adds such clauses where the frequencies
/// violate them, and returns how many. `missing` counts the edges that each node still needs.
int add_blossoms(std::span<const CostedEdge> edges, std::span<const float> frequencies,
                 std::span<const int> missing, Clauses& clauses);

}  // namespace graft::tsp
