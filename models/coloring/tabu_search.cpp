#include "coloring/tabu_search.hpp"

#include <algorithm>

namespace graft::coloring {

std::int64_t TabuSearch::start(const Solution& colours, int count) {
  colour_count_ = count;
  colours_ = colours;
  neighbour_counts_.assign(static_cast<std::size_t>(graph_.size()) * count, 0);
  tabu_until_.assign(neighbour_counts_.size(), 0);
  conflicting_.clear();
  conflict_index_.assign(graph_.size(), -1);
  int arcs = 0;
  for (int v = 0; v < graph_.size(); ++v) {
    for (const int u : graph_.neighbours(v)) ++get_neighbour_count(v, colours[u]);
    arcs += get_neighbour_count(v, colours[v]);
    update_conflict_list(v);
  }
  min_conflicts_ = conflicts_ = arcs / 2;
  best_is_current_ = true;
  return length(neighbour_counts_) + (std::int64_t{2} * graph_.edge_count());
}

void TabuSearch::update_conflict_list(int v) {
  const bool conflicts = get_neighbour_count(v, colours_[v]) > 0;
  if (conflicts && conflict_index_[v] < 0) {
    conflict_index_[v] = length(conflicting_);
    conflicting_.push_back(v);
  } else if (!conflicts && conflict_index_[v] >= 0) {
    conflict_index_[conflicting_.back()] = conflict_index_[v];
    conflicting_[std::exchange(conflict_index_[v], -1)] = conflicting_.back();
    conflicting_.pop_back();
  }
}

void TabuSearch::recolour(int v, int colour) {
  const int old = std::exchange(colours_[v], colour);
  const std::ptrdiff_t count = colour_count_;
  int* const table = neighbour_counts_.data();
  for (const int u : graph_.neighbours(v)) {
    --table[(u * count) + old];
    ++table[(u * count) + colour];
    if (colours_[u] == old || colours_[u] == colour) update_conflict_list(u);
  }
  update_conflict_list(v);
}

int TabuSearch::step() {
  // Only a random window of a long conflict list is scanned.
  constexpr int max_scanned = 200;
  const int scanned = std::min(max_scanned, length(conflicting_));
  const int first =
      scanned < max_scanned ? 0 : random_.draw_integer(0, length(conflicting_) - scanned);
  const std::int64_t now = ++step_;
  const int count = colour_count_;
  int best_change = graph_.size();
  ties_.clear();
  for (const int v : std::span(conflicting_).subspan(first, scanned)) {
    const int* const row = &get_neighbour_count(v, 0);
    const int own = row[colours_[v]];
    for (int colour = 0; colour < count; ++colour) {
      const int change = row[colour] - own;
      if (change > best_change || colour == colours_[v]) continue;
      if (tabu_until_[(v * count) + colour] > now && conflicts_ + change >= min_conflicts_)
        continue;
      if (change < std::exchange(best_change, change)) ties_.clear();
      ties_.emplace_back(v, colour);
    }
  }
  const int work = 20 + (scanned * count);
  if (ties_.empty()) return work;
  const auto [v, colour] = random_.draw_element(ties_);
  if (best_change > 0 && std::exchange(best_is_current_, false)) best_ = colours_;
  tabu_until_[(v * count) + colours_[v]] = now + 1 + random_.draw_index(10) + (scanned * 6 / 10);
  recolour(v, colour);
  conflicts_ += best_change;
  if (conflicts_ <= min_conflicts_) {
    min_conflicts_ = conflicts_;
    best_is_current_ = true;
  }
  return work + graph_.degree(v);
}

}  // namespace graft::coloring
