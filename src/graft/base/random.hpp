#pragma once

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <cstdint>
#include <utility>

#include "graft/base/buffer.hpp"

namespace graft {

/// Independent random streams, which keep training, validation and test instances distinct under
/// one seed.
enum class Stream : std::uint8_t { test, training, validation, search, weights, held_out };

/// A seeded generator whose distributions, unlike the standard library's, give the same sequence on
/// every platform.
class Random {
 public:
  Random(std::uint64_t seed, Stream stream, std::uint64_t index = 0)
      : engine_(mix(mix(mix(seed) + static_cast<std::uint64_t>(stream)) + index)) {}

  /// Uniform in [low, high].
  int draw_integer(int low, int high) {
    return boost::random::uniform_int_distribution<int>(low, high)(engine_);
  }
  /// Uniform in [0, count).
  int draw_index(int count) { return draw_integer(0, count - 1); }
  /// Uniform in [0, 1).
  double draw_uniform_real() { return boost::random::uniform_01<double>()(engine_); }
  double normal() { return boost::random::normal_distribution<double>()(engine_); }
  bool draw_bernoulli(double probability) { return draw_uniform_real() < probability; }

  template <class Container>
  auto draw_element(const Container& items) {
    return items[draw_index(length(items))];
  }

  template <class Container>
  void shuffle(Container& items) {
    for (int i = length(items) - 1; i > 0; --i) std::swap(items[i], items[draw_index(i + 1)]);
  }

 private:
  /// SplitMix64's output function: nearby inputs give unrelated outputs.
  static std::uint64_t mix(std::uint64_t x) {
    x += 0x9e3779b97f4a7c15U;
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31U);
  }

  boost::random::mt19937_64 engine_;
};

}  // namespace graft
