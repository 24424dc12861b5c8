#include "cut/cycle_packing.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace graft::cut {
namespace {

/// Longer cycles are not cached, since they would consume edges that shorter ones can use.
constexpr int max_cached_length = 5;

int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

}  // namespace

std::int64_t CyclePacking::pack(const Graph& graph, std::int64_t cutoff, std::span<int> cache) {
  packed_ = 0;
  cutoff_ = cutoff;
  // Any partial packing is a valid bound, so a work limit keeps propagation short.
  remaining_work_ = 1'000'000;
  open.find_reverse_arcs(reverse_);
  coupling.resize(open.arcs.size());
  for (int arc = 0; arc < length(coupling); ++arc) {
    coupling[arc] = -static_cast<int>(graph.weight(open.arcs[arc]));
  }

  // Short cycles first: they use up the fewest edges for what they add.
  pack_triangles();
  pack_bias_pairs();
  cached_cycles_.clear();
  cache_capacity_ = length(cache) - 1;
  pack_cached_cycles(graph, cache);
  visits_.resize(open.size());
  while (!is_done() && pack_from_ground()) {
  }
  // The ground's component now has no frustrated cycle. Search the other components.
  for (int root = 0; root < open.size() && !is_done(); ++root) {
    while (visits_[root].side == 0 && !is_done()) {
      queue_.assign(1, root);
      visits_[root] = {1, 0, ground};
      if (!pack_from_queue()) break;
      for (const int v : queue_) visits_[v] = {};
    }
  }
  *std::ranges::copy(cached_cycles_, cache.begin()).out = 0;
  return packed_;
}

void CyclePacking::consume(int arc, int amount) {
  coupling[arc] -= sign(coupling[arc]) * amount;
  coupling[reverse_[arc]] = coupling[arc];
}

void CyclePacking::consume_bias(int v, int amount) { bias[v] -= sign(bias[v]) * amount; }

void CyclePacking::pack_bias_pairs() {
  for (int v = 0; v < open.size(); ++v) {
    for (int arc = open.offsets[v]; bias[v] != 0 && arc < open.offsets[v + 1]; ++arc) {
      const int u = open.targets[arc];
      if (sign(bias[v]) * sign(coupling[arc]) * sign(bias[u]) >= 0) continue;
      const int amount = std::min({std::abs(bias[v]), std::abs(bias[u]), std::abs(coupling[arc])});
      consume(arc, amount);
      consume_bias(v, amount);
      consume_bias(u, amount);
      packed_ += amount;
    }
  }
}

void CyclePacking::pack_triangles() {
  arc_to_.assign(open.size(), -1);
  for (int v = 0; v < open.size() && !is_done(); ++v) {
    const int begin = open.offsets[v];
    const int end = open.offsets[v + 1];
    for (int arc = begin; arc < end; ++arc) arc_to_[open.targets[arc]] = arc;
    for (int first = end - 1; first >= begin && open.targets[first] > v; --first) {
      const int u = open.targets[first];
      for (int second = open.offsets[u + 1] - 1; coupling[first] != 0 && open.targets[second] > u;
           --second, --remaining_work_) {
        const int third = arc_to_[open.targets[second]];
        if (third < begin ||
            sign(coupling[first]) * sign(coupling[second]) * sign(coupling[third]) >= 0) {
          continue;
        }
        const int amount = std::min(
            {std::abs(coupling[first]), std::abs(coupling[second]), std::abs(coupling[third])});
        for (const int arc : {first, second, third}) consume(arc, amount);
        packed_ += amount;
      }
    }
  }
}

bool CyclePacking::pack_from_ground() {
  queue_.resize(open.size());
  int count = 0;
  for (int v = 0; v < open.size(); ++v) {
    visits_[v] = {sign(bias[v]), 0, ground};
    queue_[count] = v;
    count += static_cast<int>(bias[v] != 0);
  }
  queue_.resize(count);
  remaining_work_ -= open.size();
  return pack_from_queue();
}

bool CyclePacking::pack_from_queue() {
  int max_depth = std::numeric_limits<int>::max();
  const std::int64_t before = packed_;
  for (int next = 0; next < length(queue_) && !is_done(); ++next) {
    const int v = queue_[next];
    const Visit current = visits_[v];
    if (current.depth > max_depth) break;
    remaining_work_ -= open.degree(v);
    for (int arc = open.offsets[v]; arc < open.offsets[v + 1]; ++arc) {
      const int expected_side = current.side * sign(coupling[arc]);
      Visit& other = visits_[open.targets[arc]];
      if (expected_side * (other.side - expected_side) == 0) continue;
      if (other.side == 0) {
        other = {expected_side, current.depth + 1, reverse_[arc]};
        queue_.push_back(open.targets[arc]);
      } else {
        pack_closed_cycle(v, arc);
        max_depth = current.depth;
      }
    }
  }
  return packed_ > before;
}

void CyclePacking::pack_closed_cycle(int u, int arc) {
  int v = open.targets[arc];
  cycle_.assign(1, arc);
  // Follow the parent arcs from both ends until they meet or both reach the ground.
  while (u != v) {
    if (visits_[u].depth < visits_[v].depth) std::swap(u, v);
    const int parent_arc = visits_[u].arc;
    if (parent_arc == ground) return pack_cycle(u, v);
    if (coupling[parent_arc] == 0) return;
    cycle_.push_back(parent_arc);
    u = open.targets[parent_arc];
    --remaining_work_;
  }
  pack_cycle(ground, ground);
}

void CyclePacking::pack_cycle(int u, int v) {
  const bool grounded = u != ground;
  int amount = grounded ? std::min(std::abs(bias[u]), std::abs(bias[v])) : INT32_MAX;
  int signs = grounded ? bias[u] ^ bias[v] : 0;
  for (const int arc : cycle_) {
    amount = std::min(amount, std::abs(coupling[arc]));
    signs ^= coupling[arc];
  }
  if (amount == 0 || signs >= 0) return;
  for (const int arc : cycle_) consume(arc, amount);
  if (grounded) {
    consume_bias(u, amount);
    consume_bias(v, amount);
  }
  packed_ += amount;
  if (length(cycle_) + static_cast<int>(grounded) > max_cached_length ||
      length(cached_cycles_) + length(cycle_) + 3 > cache_capacity_) {
    return;
  }
  cached_cycles_.push_back(length(cycle_));
  for (const int end : {u, v}) cached_cycles_.push_back(grounded ? open.vertices[end] : ground);
  for (const int arc : cycle_) cached_cycles_.push_back(open.arcs[arc]);
}

void CyclePacking::pack_cached_cycles(const Graph& graph, std::span<const int> cache) {
  if (cache[0] == 0) return;
  // Entries of earlier calls are stale, so each is validated against `open`.
  local_arc_.resize(std::max(length(local_arc_), 2 * graph.edge_count()));
  local_vertex_.resize(std::max(length(local_vertex_), graph.size()));
  for (int arc = 0; arc < length(open.arcs); ++arc) local_arc_[open.arcs[arc]] = arc;
  for (int v = 0; v < open.size(); ++v) local_vertex_[open.vertices[v]] = v;
  for (; cache[0] > 0 && !is_done(); cache = cache.subspan(3 + cache[0])) {
    bool intact = true;
    cycle_.clear();
    for (const int arc : cache.subspan(3, cache[0])) {
      const int local = cycle_.emplace_back(local_arc_[arc]);
      intact &= local < length(open.arcs) && open.arcs[local] == arc;
    }
    const auto end = [&](int v) { return v == ground ? v : local_vertex_[v]; };
    if (intact) pack_cycle(end(cache[1]), end(cache[2]));
  }
}

}  // namespace graft::cut
