#include "graft/base/fingerprint.hpp"

#include <algorithm>
#include <bit>
#include <boost/crc.hpp>
#include <cstdint>
#include <format>
#include <numeric>
#include <optional>
#include <vector>

#include "graft/base/buffer.hpp"
#include "graft/base/text.hpp"

namespace graft {
namespace {

using Hash = std::uint64_t;

std::string format_hash(Hash hash) { return std::format("{:016x}", hash); }

/// Hashes an ordered pair with MurmurHash3's finalizer. A set is hashed as the sum of its elements.
Hash combine_hashes(Hash first, Hash second) {
  Hash bits = (first * 0x9e3779b97f4a7c15U) + second + 1;
  for (const Hash factor : {0xff51afd7ed558ccdU, 0xc4ceb9fe1a85ec53U}) {
    bits = (bits ^ (bits >> 33U)) * factor;
  }
  return bits ^ (bits >> 33U);
}

struct WeightedGraph {
  struct Edge {
    int u;
    int v;
    Hash weight;
  };

  std::vector<Hash> vertex_weights;
  std::vector<Edge> edges;
};

/// Reads "p edge N M" with lines "e U V" and "n V WEIGHT", or "N M" with lines "U V WEIGHT".
std::optional<WeightedGraph> parse_graph(std::string_view text) {
  constexpr std::size_t max_bytes = std::size_t{4} << 20U;
  constexpr int max_vertex_count = 1'000'000;
  const bool dimacs = text.starts_with("p edge ");
  if (text.size() > max_bytes) return std::nullopt;
  Lines lines("", text);
  const auto vertex = [&](int word, int count) {
    return lines.integer(lines.words()[word], "", 1, count) - 1;
  };
  const auto weight = [&](int word) {
    return std::bit_cast<Hash>(lines.number(lines.words()[word], ""));
  };
  if (!lines.next() || length(lines.words()) != (dimacs ? 4 : 2)) return std::nullopt;
  const int vertices = vertex(dimacs ? 2 : 0, max_vertex_count) + 1;
  const double expected_edge_count = lines.number(lines.words().back(), "");
  WeightedGraph graph{std::vector<Hash>(vertices), {}};
  while (lines.next_nonblank()) {
    if (lines.words().size() != 3) return std::nullopt;
    if (!dimacs) {
      graph.edges.push_back({vertex(0, vertices), vertex(1, vertices), weight(2)});
    } else if (lines.words()[0] == "e") {
      graph.edges.push_back({vertex(1, vertices), vertex(2, vertices), 0});
    } else if (lines.words()[0] == "n") {
      graph.vertex_weights[vertex(1, vertices)] = combine_hashes(1, weight(2));
    } else {
      return std::nullopt;
    }
  }
  if (expected_edge_count != length(graph.edges)) return std::nullopt;
  return graph;
}

/// Computes a vertex order that is independent of the input numbering, by colour refinement and
/// individualization (McKay and Piperno, 2014) without backtracking. Ties that remain after
/// `max_work` are broken by index.
std::vector<int> compute_canonical_order(const WeightedGraph& graph) {
  constexpr double max_work = 5e6;
  std::vector<Hash> colours = graph.vertex_weights;
  std::vector<int> order(colours.size());
  std::ranges::iota(order, 0);
  const auto same_colour = [&](int u, int v) { return colours[u] == colours[v]; };
  const int rounds = static_cast<int>(max_work) / (length(order) + length(graph.edges));
  for (int round = 0, previous_ties = -1; round < rounds; ++round) {
    std::vector<Hash> neighbour_hashes(colours.size());
    for (const auto& [u, v, weight] : graph.edges) {
      neighbour_hashes[u] += combine_hashes(colours[v], weight);
      neighbour_hashes[v] += combine_hashes(colours[u], weight);
    }
    std::ranges::transform(colours, neighbour_hashes, colours.begin(), combine_hashes);
    std::ranges::sort(order, {}, [&](int v) { return std::pair(colours[v], v); });
    int ties = 0;
    for (int i = 1; i < length(order); ++i)
      ties += static_cast<int>(same_colour(order[i - 1], order[i]));
    if (ties == 0) break;
    if (ties == std::exchange(previous_ties, ties))
      ++colours[*std::ranges::adjacent_find(order, same_colour)];
  }
  return order;
}

/// Hashes the graph in canonical order, so graphs that refinement cannot distinguish, such
/// as regular ones, still differ.
Hash compute_canonical_hash(const WeightedGraph& graph) {
  const std::vector<int> order = compute_canonical_order(graph);
  std::vector<int> indices(order.size());
  Hash hash = 0;
  for (int i = 0; i < length(order); ++i) {
    indices[order[i]] = i;
    hash = combine_hashes(hash, graph.vertex_weights[order[i]]);
  }
  for (const auto& [u, v, weight] : graph.edges) {
    const auto [low, high] = std::minmax(indices[u], indices[v]);
    hash += combine_hashes(combine_hashes(low, high), weight);
  }
  return hash;
}

}  // namespace

std::string compute_crc64(std::string_view bytes) {
  boost::crc_optimal<64, 0x42f0e1eba9ea3693U, ~Hash{0}, ~Hash{0}, true, true> crc;  // As in xz.
  crc.process_bytes(bytes.data(), bytes.size());
  return format_hash(crc.checksum());
}

std::string compute_fingerprint(std::string_view text) {
  // MiniZinc starts its FlatZinc with comments that name the data file.
  while (text.starts_with('%')) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  if (text.empty()) return "";
  try {
    const std::optional<WeightedGraph> graph = parse_graph(text);
    return graph ? format_hash(compute_canonical_hash(*graph)) : compute_crc64(text);
  } catch (const InputError&) {
    return compute_crc64(text);  // Only the header looked like a graph.
  }
}

}  // namespace graft
