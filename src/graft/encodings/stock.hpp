#pragma once

#include <memory>

#include "graft/brancher/scorer.hpp"
#include "graft/graph/graph.hpp"

namespace graft {

/// An encoding that fits any graph with one variable for each vertex.
struct StockEncoding {
  Schema schema;
  void (*encode)(const Graph&, const Domains&, Residual&) = nullptr;
  bool boolean = true;  ///< Whether it expects variables of 0 and 1.

  Encoding on(std::shared_ptr<const Graph> graph) const {
    return {schema, [graph = std::move(graph), encode = encode](const Node& node, Residual& out) {
              encode(*graph, node.x, out);
            }};
  }
};

/// A Boolean for each vertex, as in a vertex cover: a 0 forces the neighbours to 1, and decided
/// vertices no longer matter. The residual is the subgraph on the open vertices.
const StockEncoding& open_vertices_encoding();

/// A Boolean for each vertex that gives its side, as in a cut: an edge of positive weight favours
/// different sides, and one of negative weight equal sides. The residual is symmetric in the sides.
const StockEncoding& sides_encoding();

/// A colour for each vertex that must differ from its neighbours'. Nothing in the
/// residual depends on how the colours in use are numbered. Proofs get fewer moves to choose from.
const StockEncoding& colours_encoding(Objective objective);

/// Whether that encoding offers to fill one colour at a time on this graph.
bool should_fill_colour_classes(const Graph& graph, Objective objective);

/// Precomputed data that saves the colours encoding some passes over the graph.
struct ColourHints {
  std::span<const int> open_degrees = {};  ///< For each vertex, its open neighbours.
  /// Some open vertices of minimum domain size. If non-empty, only they and their neighbours are
  /// encoded, and the used colours are 0 to `used` - 1.
  std::span<const int> most_saturated = {};
  int used = 0;
  bool may_fill = true;  ///< False where filling one colour at a time is known to do harm.
};

void encode_colours_with_hints(const ColourHints& hints, const Graph& graph, const Domains& x,
                               Objective objective, Residual& residual);

/// A Boolean for each vertex, where constraints span whole neighbourhoods, as in a dominating set.
/// The residual has the open vertices and their neighbours, with what has been decided around each.
const StockEncoding& vertex_states_encoding();

/// A stock encoding over the graph of whichever Model, or phase of another space, is being
/// searched.
Encoding on_model_graph(const StockEncoding& stock);

/// The stock encoding of the schema's name, or null.
const StockEncoding* find_stock_encoding(const Schema& schema);
/// The same, but throws InputError if there is none.
const StockEncoding& get_stock_encoding(const Schema& schema);

/// Fills a row for each move, with a column for each added name. Values of about -2 to 2 learn
/// best.
using MoveFeatures = std::function<void(const Node&, std::span<const Move>, std::span<float> rows)>;

/// The encoding with more features for its moves.
Encoding with_move_features(Encoding encoding, const std::vector<std::string>& names,
                            MoveFeatures compute);

}  // namespace graft
