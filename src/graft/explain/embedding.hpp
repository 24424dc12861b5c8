#pragma once

#include "graft/search/problem.hpp"

namespace graft {

/// A network's embeddings of the vertices at one search node. Vertices that are decided, or that
/// the encoding leaves out, have no row.
struct Embedding {
  struct Row {
    int vertex = 0;
    std::vector<float> inputs;  ///< The node's features.
    std::vector<float> values;
    std::optional<float> q;  ///< Of its best move,
    int value = 0;           ///< and that move's value.
  };

  std::vector<Row> rows;  ///< In the order of the vertices.
  int width = 0;

  /// A line for every vertex; those without a row have empty fields.
  std::string csv(const Facts& facts) const;
  /// The other vertices and their Euclidean distances from this one, nearest first. Throws
  /// InputError if it has no row.
  std::vector<std::pair<double, int>> similar(const Facts& facts, int vertex) const;
};

/// The embedding after so many of the policy's decisions, on the model without reductions. Throws
/// InputError if the dive ends before that.
Embedding embed(const Problem& problem, const Instance& instance, const Policy& policy,
                int decisions = 0);

/// The vertex that a move is about.
int get_vertex(const Residual& residual, const Move& move);

double distance(const std::vector<float>& a, const std::vector<float>& b);

}  // namespace graft
