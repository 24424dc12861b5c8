#pragma once

// Simple local searches for the pure problems. They are references for the benchmarks, and no part
// of graft. Each runs for the given time and returns the best solution that it saw.

#include <cstdint>

#include "graft/search/problem.hpp"

namespace graft::reference {

/// A generator that is fast rather than good (xorshift): annealing draws for every move.
class Quick {
 public:
  int draw_index(int count) { return static_cast<int>((next() * count) >> 32U); }
  double draw_uniform_real() { return static_cast<double>(next()) / 4294967296.0; }

 private:
  std::uint64_t next() {
    state_ ^= state_ << 13U;
    state_ ^= state_ >> 7U;
    state_ ^= state_ << 17U;
    return state_ >> 32U;
  }
  std::uint64_t state_ = 88172645463325252U;
};

Solution anneal_cover(const Instance& instance, double seconds);
Solution anneal_cut(const Instance& instance, double seconds);
Solution tabu_colouring(const Instance& instance, double seconds);

}  // namespace graft::reference
