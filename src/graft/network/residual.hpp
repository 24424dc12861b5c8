#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "graft/base/buffer.hpp"
#include "graft/network/columns.hpp"
#include "graft/network/schema.hpp"

namespace graft {

enum class Relation : std::uint8_t { equal, at_most, at_least };

/// The decision `x[variable] = value`, `<= value` or `>= value`. Its other branch is the opposite.
struct Move {
  int variable = 0;
  int value = 0;
  int node = 0;    ///< The node whose embedding scores the move,
  int other = -1;  ///< and a second one, such as an edge's other end, or -1.
  Relation relation = Relation::equal;

  /// Whether the variable may take this value after the move.
  bool allows(int candidate) const {
    return candidate == value || (relation == Relation::at_most && candidate < value) ||
           (relation == Relation::at_least && candidate > value);
  }
};

/// The residual problem at a search node, as the network's input graph. Refilling it allocates
/// nothing once it has grown.
///
///     residual.add_arc(neighbour, scale);   // for each arc of a node, then
///     residual.add_node(features);
///     residual.add_move({variable, value, node}, features);
///
/// Features are a Row of named columns (see columns.hpp), or a plain list of floats in braces.
struct Residual {
  Buffer<float> node_features;  ///< One row a node.
  Buffer<int> offsets{
      0};  ///< The incoming arcs of node i run from offsets[i] up to offsets[i + 1].
  Buffer<int> neighbours;
  Buffer<float> scales;  ///< What each arc's message is multiplied by.
  Buffer<Move> moves;
  Buffer<float> move_features;  ///< One row a move.

  /// The rounds of the network that will read this. With none it reads no arcs, and with one only
  /// those of the moves' nodes, so an encoding may leave the others out.
  int rounds = std::numeric_limits<int>::max();
  /// Set by an encoding where the choice matters little, as near the leaves: the network skips its
  /// last round. Training sees the same, so one set of weights serves both depths.
  bool shallow = false;

  /// Set by tools that show what the network sees. If `labelled` or `inspected`, an encoding should
  /// label() its nodes, or each counts as the vertex of its moves' variable. If `inspected`, it may
  /// also offer moves that it omits during search.
  bool labelled = false;
  bool inspected = false;
  Buffer<int> vertices;

  /// Records the instance vertex of the next node.
  void label(int vertex) {
    if (labelled || inspected) vertices.push_back(vertex);
  }

  int nodes() const { return length(offsets) - 1; }

  void add_arc(int neighbour, float scale) {
    neighbours.push_back(neighbour);
    scales.push_back(scale);
  }
  /// Adds a node whose incoming arcs are those added since the previous node.
  template <std::size_t Count>
  void add_node(const float (&features)[Count]) {
    add_node(features, length(neighbours));
  }
  /// Adds a node whose arcs were written ahead, and end before `end_arc`.
  template <std::size_t Count>
  void add_node(const float (&features)[Count], int end_arc) {
    append<Count>(node_features, features);
    offsets.push_back(end_arc);
  }
  template <std::size_t Count>
  void add_move(const Move& move, const float (&features)[Count]) {
    moves.push_back(move);
    append<Count>(move_features, features);
  }

  template <class... Columns>
  void add_node(const Row<Columns...>& row) {
    add_node(row, length(neighbours));
  }
  template <class... Columns>
  void add_node(const Row<Columns...>& row, int end_arc) {
    append<sizeof...(Columns)>(node_features, row.values.data());
    offsets.push_back(end_arc);
  }
  template <class... Columns>
  void add_move(const Move& move, const Row<Columns...>& row) {
    moves.push_back(move);
    append<sizeof...(Columns)>(move_features, row.values.data());
  }

  void clear() {
    node_features.clear();
    offsets.resize(1);
    neighbours.clear();
    scales.clear();
    moves.clear();
    move_features.clear();
    rounds = std::numeric_limits<int>::max();
    shallow = labelled = inspected = false;
    vertices.clear();
  }

 private:
  template <std::size_t Count>
  static void append(Buffer<float>& rows, const float* row) {
    rows.resize(rows.size() + Count);
    std::copy_n(row, Count, rows.end() - Count);
  }
};

}  // namespace graft
