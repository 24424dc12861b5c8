#include "graft/graph/independent_set.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <memory>

namespace graft {
namespace {

constexpr std::uint64_t get_bit_mask(int v) { return std::uint64_t{1} << (v & 63); }

/// This many remaining vertices form a single subproblem.
constexpr int final_subproblem_size = 64;

/// Vertices are branched on in descending order of their degree plus their weight times this
/// factor. A vertex of the mean weight gets about two standard deviations of a random graph's
/// degrees.
double compute_degree_per_weight(int vertices, double total_weight) {
  return vertices * std::sqrt(vertices) / (total_weight + 1);
}

}  // namespace

const IndependentSetSearch::Result& IndependentSetSearch::run(const Subgraph& graph,
                                                              std::span<const int> weights,
                                                              int lower_bound, std::int64_t work,
                                                              bool complement) {
  weights_ = weights;
  SetIncumbent& best = result_.best;
  best.weight = lower_bound;
  best.vertices.clear();
  best.remaining_work = work;
  result_.refuted_vertices.clear();
  order_vertices(graph, complement);
  int count = graph.size();
  while (count > final_subproblem_size && best.remaining_work >= 0) {
    --count;
    search_subproblem(count, count);
    if (best.remaining_work >= 0) result_.refuted_vertices.push_back(order_[count]);
  }
  if (best.remaining_work >= 0) search_subproblem(count, -1);
  result_.complete = best.remaining_work >= 0;
  return result_;
}

void IndependentSetSearch::order_vertices(const Subgraph& graph, bool complement) {
  const int n = graph.size();
  const int sign = complement ? -1 : 1;
  order_.resize(n);
  indices_.resize(n);
  degrees_.resize(n);
  const double factor =
      compute_degree_per_weight(n, std::ranges::fold_left(weights_, 0.0, std::plus()));
  for (int v = 0; v < n; ++v) {
    degrees_[v] = sign * graph.degree(v);
    if (!weights_.empty()) degrees_[v] += static_cast<int>(factor * weights_[v]);
  }
  for (int last = n - 1; last >= 0; --last) {
    int max_degree = INT32_MIN;
    for (const int degree : degrees_) max_degree = std::max(max_degree, degree);
    const auto v = static_cast<int>(std::ranges::find(degrees_, max_degree) - degrees_.begin());
    order_[last] = v;
    indices_[v] = last;
    degrees_[v] = INT32_MIN / 2;
    for (const int u : graph.neighbours(v)) degrees_[u] -= sign;
  }
  word_count_ = (n + 63) / 64;
  rows_.assign(static_cast<std::size_t>(n) * word_count_, complement ? ~std::uint64_t{0} : 0);
  for (int v = 0; v < n; ++v) {
    const std::span<std::uint64_t> adjacency = get_row(indices_[v]);
    for (const int u : graph.neighbours(v))
      adjacency[indices_[u] >> 6] ^= get_bit_mask(indices_[u]);
    adjacency[indices_[v] >> 6] &= ~get_bit_mask(indices_[v]);
  }
}

void IndependentSetSearch::search_subproblem(int count, int chosen) {
  subproblem_mask_.assign((count + 63) / 64, ~std::uint64_t{0});
  if (count % 64 != 0) subproblem_mask_.back() = get_bit_mask(count) - 1;
  subproblem_.clear();
  for (int w = 0; w < length(subproblem_mask_); ++w) {
    if (chosen >= 0) subproblem_mask_[w] &= ~get_row(chosen)[w];
    for (std::uint64_t remaining = subproblem_mask_[w]; remaining != 0; remaining &= remaining - 1)
      subproblem_.push_back((64 * w) + std::countr_zero(remaining));
  }
  const int size = length(subproblem_);
  if (size <= 64) return search_with_width<1>(chosen);
  if (size <= 128) return search_with_width<2>(chosen);
  if (size <= 192) return search_with_width<3>(chosen);
  if (size <= 256) return search_with_width<4>(chosen);
  if (size <= 384) return search_with_width<6>(chosen);
  if (size <= 512) return search_with_width<8>(chosen);
  if (size <= max_subproblem_size) return search_with_width<max_subproblem_size / 64>(chosen);
  result_.best.remaining_work = -1;
}

template <int Words>
void IndependentSetSearch::search_with_width(int chosen) {
  const auto start = [&](auto& search) {
    load_subproblem(search);
    if (chosen < 0) return search.run(result_.best, {}, 0);
    search.run(result_.best, std::span(order_).subspan(chosen, 1),
               weights_.empty() ? 1 : weights_[order_[chosen]]);
  };
  if (weights_.empty()) {
    thread_local const auto search = std::make_unique<BitsetSearch<Words, false>>();
    start(*search);
  } else {
    thread_local const auto search = std::make_unique<BitsetSearch<Words, true>>();
    start(*search);
  }
}

template <class Search>
void IndependentSetSearch::load_subproblem(Search& search) {
  const int size = length(subproblem_);
  const auto weight = [&](int v) { return weights_.empty() ? 1 : weights_[order_[v]]; };
  double total = 0;
  for (const int v : subproblem_) total += weight(v);
  const double factor = compute_degree_per_weight(size, total) / 2;
  keys_.clear();
  for (const int v : subproblem_) {
    int degree = 0;
    for (int w = 0; w < length(subproblem_mask_); ++w)
      degree += std::popcount(get_row(v)[w] & subproblem_mask_[w]);
    degrees_[v] = degree;
    keys_.push_back((static_cast<std::int64_t>(degree + (factor * weight(v))) << 32) + v);
  }
  std::ranges::sort(keys_);
  for (int i = 0; i < size; ++i) subproblem_[i] = static_cast<int>(keys_[i] & INT32_MAX);
  search.vertex_ids.resize(size);
  search.weights.resize(size);
  search.neighbours.resize(size);
  typename Search::Set all{};
  for (int i = 0; i < size; ++i) {
    indices_[subproblem_[i]] = i;
    all[i >> 6] |= get_bit_mask(i);
    search.vertex_ids[i] = order_[subproblem_[i]];
    search.weights[i] = weight(subproblem_[i]);
  }
  for (int i = 0; i < size; ++i) {
    // Copy the neighbours or the non-neighbours, whichever are fewer.
    const int v = subproblem_[i];
    const bool use_complement = 2 * degrees_[v] > size;
    typename Search::Set adjacency = use_complement ? all : typename Search::Set{};
    for (int w = 0; w < length(subproblem_mask_); ++w) {
      std::uint64_t remaining =
          (use_complement ? ~get_row(v)[w] : get_row(v)[w]) & subproblem_mask_[w];
      for (; remaining != 0; remaining &= remaining - 1) {
        const int u = indices_[(64 * w) + std::countr_zero(remaining)];
        adjacency[u >> 6] ^= get_bit_mask(u);
      }
    }
    search.neighbours[i] = adjacency;
    result_.best.remaining_work -= std::min(degrees_[v], size - degrees_[v]) / 2;
  }
}

}  // namespace graft
