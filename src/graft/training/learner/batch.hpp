#pragma once

#include <span>
#include <vector>

#include "graft/network/residual.hpp"
#include "graft/network/weights.hpp"

namespace graft {

/// A sparse matrix, row by row, to multiply embeddings with. Like an arc's scale, an entry applies
/// to the even channels and its magnitude to the odd ones.
struct SparseRows {
  std::vector<int> offsets{0};
  std::vector<int> columns;
  std::vector<float> entries;

  int rows() const { return length(offsets) - 1; }
  void add(int column, float entry) {
    columns.push_back(column);
    entries.push_back(entry);
  }
  void end_row() { offsets.push_back(length(columns)); }
};

/// Several residuals joined into one graph. Only the nodes of moves, the "ends", need the last
/// round.
struct Batch {
  Batch(std::span<const Residual* const> residuals, const Shape& shape);

  std::vector<float> node_features;  ///< [nodes, F]
  std::vector<float> move_features;  ///< [moves, M]
  std::vector<float> sizes;          ///< [residuals, 1]
  std::vector<float> deep;           ///< [ends, 1]: 1 if the end takes the last round, else 0.
  SparseRows arcs;                   ///< [nodes, nodes]
  SparseRows pool;                   ///< [residuals, nodes]: the mean over each residual.
  SparseRows ends;                   ///< [ends, nodes]: picks each end.
  SparseRows end_arcs;               ///< [ends, nodes]: the arcs into each end.
  SparseRows move_ends;              ///< [moves, ends]
  SparseRows move_residual;          ///< [moves, residuals]
};

/// The pairs of moves at one node whose targets differ.
struct SiblingPairs {
  SiblingPairs(std::span<const Residual* const> residuals, std::span<const float> targets);

  SparseRows differences;           ///< [pairs, moves]: the better move minus the worse.
  std::vector<float> pair_weights;  ///< [pairs, 1]: the difference of the targets.
};

}  // namespace graft
