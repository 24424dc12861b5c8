#include "graft/brancher/restarts.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <tuple>

namespace graft {

void RestartDetector::add_noise(Ranking& ranking) const {
  constexpr float relative_amplitude = 0.2F;
  const std::uint64_t restarts = restarts_;
  if (restarts == 0 || ranking.scores.empty()) return;
  const auto [lowest, highest] = std::ranges::minmax(ranking.scores);
  const float amplitude = highest > lowest ? relative_amplitude * (highest - lowest) : 1;
  for (int m = 0; m < length(ranking.scores); ++m) {
    const Move& move = ranking.residual.moves[m];
    std::uint64_t bits = boost::hash_value(std::tie(seed_, restarts, move.variable, move.value));
    bits *= 0x9e3779b97f4a7c15U;
    ranking.scores[m] += amplitude * static_cast<float>(bits >> 48U) / 65536;
    // One move in sixteen goes last, or a move that is far ahead would always be made.
    if ((bits >> 44U) % 16 == 0) ranking.scores[m] += highest - lowest;
  }
}

}  // namespace graft
