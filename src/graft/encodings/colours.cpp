#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>

#include "graft/brancher/checks.hpp"
#include "graft/encodings/squash.hpp"
#include "graft/encodings/stock.hpp"

namespace graft {
namespace {

/// The domains of the open vertices as bitsets. Unused colours are symmetric, and count as one.
class ColourDomains {
 public:
  /// Sets `first` and `used`, which fill() needs.
  void find_used(const Domains& x) {
    first = Gecode::Int::Limits::max;
    int last_used = Gecode::Int::Limits::min;
    for (int v = 0; v < x.size(); ++v) {
      first = std::min(first, x.min(v));
      last_used = std::max(last_used, x.open(v) ? Gecode::Int::Limits::min : x.min(v));
    }
    // Bounds the memory for arbitrary integer domains.
    used = static_cast<int>(
        std::clamp<std::int64_t>(std::int64_t{last_used} + 1 - first, 0, max_colours));
  }

  void fill(const Domains& x, const Buffer<int>& open) {
    used = std::min(used, max_colours);
    last_colour = 0;
    words_ = (used / 64) + 1;
    bits_.assign(static_cast<std::size_t>(words_) * open.size(), 0);
    sizes.resize(open.size());
    first_unused_.resize(open.size());
    for (int i = 0; i < length(open); ++i) {
      int size = 0;
      x.for_ranges(open[i], [&](std::int64_t from, std::int64_t to) {
        int low = static_cast<int>(std::min<std::int64_t>(from - first, 2 * max_colours));
        int high = static_cast<int>(std::min<std::int64_t>(to - first, 2 * max_colours));
        last_colour = std::max(last_colour, high);
        if (high >= used && contains(i, used) == 0) {
          first_unused_[i] = static_cast<int>(std::max(from, std::int64_t{first} + used));
          low = std::min(low, used);
        } else if (high >= used) {
          return;
        }
        for (high = std::min(high, used); low <= high; low = (low | 63) + 1) {
          const int run = std::min(high, low | 63) - low + 1;
          bits_[(i * words_) + (low / 64)] |= ~std::uint64_t{0} >> (64 - run) << (low % 64);
          size += run;
        }
      });
      sizes[i] = size;
    }
  }

  int contains(int i, int colour) const {
    return static_cast<int>(bits_[(i * words_) + (colour >> 6)] >> (colour & 63) & 1U);
  }
  int get_value(int i, int colour) const {
    return colour == used ? first_unused_[i] : first + colour;
  }
  int count_common_colours(int i, int j) const {
    int count = 0;
    for (int w = 0; w < words_; ++w) {
      count += std::popcount(bits_[(i * words_) + w] & bits_[(j * words_) + w]);
    }
    return count;
  }
  template <class Visit>
  void for_each_colour(int i, Visit visit) const {
    for (int w = 0; w < words_; ++w) {
      for (std::uint64_t rest = bits_[(i * words_) + w]; rest != 0; rest &= rest - 1) {
        visit((64 * w) + std::countr_zero(rest));
      }
    }
  }

  int first = 0;        ///< The value of colour 0.
  int used = 0;         ///< The number of used colours.
  int last_colour = 0;  ///< The last colour that an open vertex may take.
  Buffer<int> sizes;

 private:
  static constexpr int max_colours = 8191;

  int words_ = 1;
  Buffer<std::uint64_t> bits_;
  Buffer<int> first_unused_;  ///< For each vertex, its lowest unused value.
};

/// The number of open neighbours from whose domains a colour is removed, and that count weighted by
/// their tightness and by its square, which emphasises small domains.
struct NeighbourLoss {
  float count = 0;
  float pressure = 0;
  float urgency = 0;

  void add(float loss, float tightness) {
    count += loss;
    pressure += loss * tightness;
    urgency += loss * tightness * tightness;
  }
};

class ColourEncoder {
  // The rows come first, because their types must be known where they are used.
  auto make_node_row(int v, int smallest_domain) const {
    const float degree = static_cast<float>(degrees_[v]) * inverse_mean_degree_;
    const auto extra_colours = static_cast<float>(domains_.sizes[v] - smallest_domain);
    return Row{column<"tightness">((3 * tightness_[v]) - 1.5F),
               column<"degree">(8 * (squash(degree) - 0.5F)),
               column<"extra_colours">(squash(extra_colours / 2) * 2)};
  }

  /// `loss` is that of this colour, and `mean` is that of the vertex's average colour.
  auto make_move_row(int colour, bool fills, const NeighbourLoss& loss,
                     const NeighbourLoss& mean) const {
    const auto candidates = static_cast<float>(candidates_[colour]);
    const float density = 1 / (inverse_mean_degree_ * static_cast<float>(open_.size()));
    // This is how far the loss is from that of an average vertex, in standard deviations.
    const float z_score =
        (loss.count - (density * candidates)) / std::sqrt(1 + (density * candidates));
    const int unused_colours = domains_.last_colour + 1 - domains_.used;
    return Row{column<"losing">(4 * squash(loss.count * inverse_mean_degree_)),
               column<"pressure">(4 * squash(2 * loss.pressure * inverse_mean_degree_)),
               column<"urgency">(4 * squash(4 * loss.urgency * inverse_mean_degree_)),
               column<"mean_losing">(4 * squash(mean.count)),
               column<"mean_pressure">(4 * squash(2 * mean.pressure)),
               column<"mean_urgency">(4 * squash(4 * mean.urgency)),
               // Candidates are counted only for quality, so these two are 0 in proofs.
               column<"surprise">(candidates > 0 ? 3 * squash(z_score / 2) : 0),
               column<"takers">(2 * squash(candidates / 8)),
               // This marks the colour class that is being filled; see select_colour_to_fill().
               column<"fills">(fills),
               // The remaining columns measure the consumption of unused colours.
               column<"new_colour">(colour == domains_.used),
               column<"last_colour">(colour == domains_.last_colour),
               column<"scarcity">(1 / static_cast<float>(1 + std::max(0, unused_colours)))};
  }

 public:
  static Schema make_schema(std::string name) {
    return {std::move(name), column_names(&ColourEncoder::make_node_row),
            column_names(&ColourEncoder::make_move_row)};
  }

  void encode(const ColourHints& hints, const Graph& graph, const Domains& x, Objective objective,
              Residual& residual) {
    graph_ = &graph;
    if (length(local_index_) < graph.size()) local_index_.resize(graph.size(), -1);
    for (const int v : open_) local_index_[v] = -1;
    open_.clear();
    const auto add = [&](int v) {
      if (local_index_[v] >= 0 || !x.open(v)) return;
      local_index_[v] = length(open_);
      open_.push_back(v);
    };
    const bool encode_all = hints.most_saturated.empty();
    if (encode_all) {
      for (int v = 0; v < graph.size(); ++v) add(v);
      domains_.find_used(x);
    } else {
      std::ranges::for_each(hints.most_saturated, add);
      for (const int v : hints.most_saturated) std::ranges::for_each(graph.neighbours(v), add);
      domains_.first = 0;
      domains_.used = hints.used;
    }
    degrees_.resize(open_.size());
    for (int v = 0; v < length(open_); ++v) {
      if (hints.open_degrees.empty()) list_neighbours(v);
      degrees_[v] = hints.open_degrees.empty() ? length(neighbours_) : hints.open_degrees[open_[v]];
    }
    encode_vertices(x, objective == Objective::quality,
                    encode_all && hints.may_fill && should_fill_colour_classes(graph, objective),
                    encode_all ? length(open_) : length(hints.most_saturated), residual);
  }

 private:
  static constexpr int min_binary_domains = 6;

  void list_neighbours(int v) {
    const std::span<const int> all = graph_->neighbours(open_[v]);
    neighbours_.resize(all.size());
    int count = 0;
    // Branchless filter: a branch here would be mispredicted half the time.
    for (const int u : all) count += static_cast<int>((neighbours_[count] = local_index_[u]) >= 0);
    neighbours_.resize(count);
  }

  /// Encodes `open_`, with moves for its first `candidate_count` vertices.
  void encode_vertices(const Domains& x, bool for_quality, bool fills_colour, int candidate_count,
                       Residual& residual) {
    if (open_.empty()) return;
    domains_.fill(x, open_);
    tightness_.resize(open_.size());
    candidates_.assign(domains_.used + 1, 0);
    int smallest = domains_.sizes[0];
    for (int v = 0; v < length(open_); ++v) {
      smallest = std::min(smallest, domains_.sizes[v]);
      tightness_[v] = 1 / static_cast<float>(std::max(1, domains_.sizes[v] - 1));
      if (for_quality) domains_.for_each_colour(v, [&](int colour) { ++candidates_[colour]; });
    }
    const int filling = fills_colour ? select_colour_to_fill() : -1;
    // With many vertices down to two colours, any branch soon fails, so the choice matters little.
    residual.shallow = !for_quality && std::ranges::count(domains_.sizes, 2) >= min_binary_domains;
    const int rounds = residual.rounds - static_cast<int>(residual.shallow);
    inverse_mean_degree_ = static_cast<float>(open_.size()) /
                           static_cast<float>(std::ranges::fold_left(degrees_, 1, std::plus()));

    for (int v = 0; v < length(open_); ++v) {
      const int size = domains_.sizes[v];
      const bool tight = size == smallest && v < candidate_count;
      const bool fills = filling >= 0 && domains_.contains(v, filling) != 0;
      const bool needs_arcs = residual.rounds > 1 || (rounds == 1 && (tight || fills));
      if (tight || fills || needs_arcs || residual.inspected) list_neighbours(v);
      if (tight || fills || needs_arcs) mean_loss_ = measure_overlap(v, needs_arcs, residual);
      residual.label(open_[v]);
      residual.add_node(make_node_row(v, smallest));
      if (tight || residual.inspected) {
        domains_.for_each_colour(v, [&](int colour) {
          // A dive opens a new colour only if the domain has no other.
          if (for_quality && colour == domains_.used && size > 1) return;
          add_colour_move(v, colour, colour == filling, residual);
        });
      } else if (fills) {
        add_colour_move(v, filling, true, residual);
      }
    }
  }

  /// The colour in use that the fewest vertices can still take, or else the new one. Filling one
  /// class at a time, as RLF does (Leighton, 1979), needs fewer colours than one vertex at a time.
  int select_colour_to_fill() const {
    int best = domains_.used;
    for (int colour = 0; colour < domains_.used; ++colour) {
      if (candidates_[colour] > 0 &&
          (best == domains_.used || candidates_[colour] < candidates_[best])) {
        best = colour;
      }
    }
    return best;
  }

  /// Returns the loss of the vertex's average colour, in units of the mean degree. An arc's scale
  /// is that neighbour's part in it, which grows with the overlap of the two domains.
  NeighbourLoss measure_overlap(int v, bool add_arcs, Residual& residual) {
    const float per_colour =
        inverse_mean_degree_ / static_cast<float>(std::max(1, domains_.sizes[v]));
    const int first = length(residual.scales);
    const std::span<const int> neighbours = neighbours_;
    if (add_arcs) {
      residual.neighbours.insert(residual.neighbours.end(), neighbours.begin(), neighbours.end());
      residual.scales.resize(residual.neighbours.size());
    }
    NeighbourLoss mean;
    for (int i = 0; i < length(neighbours); ++i) {
      const float overlap =
          static_cast<float>(domains_.count_common_colours(v, neighbours[i])) * per_colour;
      if (add_arcs) residual.scales[first + i] = overlap;
      mean.add(overlap, tightness_[neighbours[i]]);
    }
    return mean;
  }

  void add_colour_move(int v, int colour, bool fills, Residual& residual) const {
    NeighbourLoss loss;
    for (const int u : neighbours_) {
      loss.add(static_cast<float>(domains_.contains(u, colour)), tightness_[u]);
    }
    residual.add_move({open_[v], domains_.get_value(v, colour), v},
                      make_move_row(colour, fills, loss, mean_loss_));
  }

  const Graph* graph_ = nullptr;
  Buffer<int> open_;              ///< The encoded vertices. Other members use indices into this.
  std::vector<int> local_index_;  ///< For each vertex its index in `open_`, or -1.
  Buffer<int> neighbours_;        ///< Of the current vertex.
  Buffer<int> degrees_;           ///< Among all open vertices, even if `open_` has only some.
  ColourDomains domains_;
  Buffer<float> tightness_;  ///< 1 / the colours that a vertex has left after losing one.
  Buffer<int> candidates_;   ///< For each colour, the open vertices that may take it.
  float inverse_mean_degree_ = 1;
  NeighbourLoss mean_loss_;  ///< Of the vertex whose moves are being added.
};

template <Objective Goal>
void encode_colours(const Graph& graph, const Domains& x, Residual& residual) {
  check_variable_count(graph.size(), x);
  encode_colours_with_hints({}, graph, x, Goal, residual);
}

}  // namespace

bool should_fill_colour_classes(const Graph& graph, Objective objective) {
  // A sparse graph needs few colours, and there the DSATUR order is better.
  constexpr std::int64_t sparse_edges_per_vertex = 8;
  return objective == Objective::quality &&
         graph.edge_count() > sparse_edges_per_vertex * graph.size();
}

void encode_colours_with_hints(const ColourHints& hints, const Graph& graph, const Domains& x,
                               Objective objective, Residual& residual) {
  thread_local ColourEncoder encoder;
  encoder.encode(hints, graph, x, objective, residual);
}

const StockEncoding& colours_encoding(Objective objective) {
  static const StockEncoding quality{ColourEncoder::make_schema("colours"),
                                     encode_colours<Objective::quality>, false};
  static const StockEncoding proof{ColourEncoder::make_schema("colours-proof"),
                                   encode_colours<Objective::proof>, false};
  return objective == Objective::quality ? quality : proof;
}

}  // namespace graft
