#include "graft/training/replay.hpp"

namespace graft {
namespace {

std::size_t count_residual_bytes(const Residual& residual) {
  return (sizeof(float) * (residual.node_features.size() + residual.offsets.size() +
                           (2 * residual.scales.size()) + residual.move_features.size())) +
         (sizeof(Move) * residual.moves.size());
}

}  // namespace

Sample::Sample(const Residual& full, std::span<const int> tried) {
  residual.node_features = full.node_features;
  residual.offsets = full.offsets;
  residual.neighbours = full.neighbours;
  residual.scales = full.scales;
  residual.shallow = full.shallow;
  const std::size_t features = full.move_features.size() / full.moves.size();
  for (const int move : tried) {
    const auto row = std::span(full.move_features).subspan(move * features, features);
    residual.moves.push_back(full.moves[move]);
    residual.move_features.insert(residual.move_features.end(), row.begin(), row.end());
  }
}

std::size_t Sample::count_bytes() const {
  std::size_t total = count_residual_bytes(residual);
  for (const Residual& successor : successors) total += count_residual_bytes(successor);
  return total;
}

std::shared_ptr<Sample> make_ranking_sample(const Residual& full, std::vector<int> good,
                                            std::vector<int> bad, Random& random) {
  constexpr std::size_t max_moves_per_class = 8;
  for (std::vector<int>* moves : {&good, &bad}) {
    random.shuffle(*moves);
    moves->resize(std::min(moves->size(), max_moves_per_class));
  }
  std::vector<float> outcomes(good.size(), 0);
  outcomes.resize(good.size() + bad.size(), 1);
  good.insert(good.end(), bad.begin(), bad.end());
  auto sample = std::make_shared<Sample>(full, good);
  sample->outcomes = std::move(outcomes);
  return sample;
}

void ReplayBuffer::add(std::shared_ptr<const Sample> sample) {
  constexpr std::size_t max_sample_count = 60'000;
  constexpr std::size_t max_bytes = std::size_t{400} << 20U;
  byte_count_ += sample->count_bytes();
  samples_.push_back(std::move(sample));
  while (samples_.size() > max_sample_count || (byte_count_ > max_bytes && samples_.size() > 1)) {
    byte_count_ -= samples_.front()->count_bytes();
    samples_.pop_front();
  }
}

Samples ReplayBuffer::draw(int count, Random& random) const {
  Samples drawn(count);
  for (auto& sample : drawn) sample = random.draw_element(samples_);
  return drawn;
}

}  // namespace graft
