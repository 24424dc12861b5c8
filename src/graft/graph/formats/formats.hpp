#pragma once

// The readers behind read_graph(), one for each format.

#include <optional>
#include <string>
#include <vector>

#include "graft/base/text.hpp"
#include "graft/graph/graph_file.hpp"

namespace graft::formats {

/// The edges as a file lists them, loops and duplicates included.
struct ParsedGraph {
  ReadOptions options;  ///< Set by the caller, as is `used`.
  UsedWeights used;

  int vertex_count = 0;
  std::vector<Edge> edges = {};
  std::vector<std::string> names = {};
  bool has_vertex_weights = false;
  /// Only if they are used. It ends with the last vertex that has one.
  std::vector<std::optional<double>> vertex_weights = {};
  std::vector<std::string> notes = {};
  InputDescription reading = {};

  std::optional<double>& get_vertex_weight(int vertex) {
    if (vertex >= length(vertex_weights)) vertex_weights.resize(vertex + 1);
    return vertex_weights[vertex];
  }
};

void read_dimacs(Lines& lines, ParsedGraph& parsed);
void read_gset(Lines& lines, ParsedGraph& parsed);
void read_metis(Lines& lines, ParsedGraph& parsed);
void read_matrix_market(Lines& lines, ParsedGraph& parsed);

/// The two differ in one case only: a first row of names that appear nowhere else is an edge in
/// an edge list, and refused in a CSV file, where it may as well be a header.
void read_edge_list(Lines& lines, ParsedGraph& parsed);
void read_csv(Lines& lines, ParsedGraph& parsed);

void read_graphml(Lines& lines, ParsedGraph& parsed);
void read_dot(Lines& lines, ParsedGraph& parsed);

}  // namespace graft::formats
