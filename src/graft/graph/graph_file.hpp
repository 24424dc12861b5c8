#pragma once

#include <string>
#include <vector>

#include "graft/base/read_options.hpp"
#include "graft/graph/graph.hpp"

namespace graft {

/// A graph with the metadata of its file.
struct GraphFile {
  Graph graph;
  std::vector<std::string> names;  ///< Empty if the vertices are numbered from 1.
  std::vector<int> loops;          ///< Vertices with a self loop.
  /// One for each vertex, finite and of any sign. Empty if the vertices are unweighted.
  std::vector<double> vertex_weights = {};
  std::vector<std::string> notes = {};  ///< Warnings for standard error.
  InputDescription reading = {};
};

/// The weights that a problem uses. Others are not read, so they need not be valid.
struct UsedWeights {
  bool edges = false;
  bool vertices = false;
};

/// Reads a graph in any format of docs/inputs.md. Unless their weights are used, edges weigh 1.
GraphFile read_graph(const std::string& path, const ReadOptions& options, UsedWeights used);
/// The same without vertex weights. An empty `format` is detected from the file's name and content.
GraphFile read_graph(const std::string& path, const std::string& format, bool weighted);

/// The graph as a DIMACS file. If `weighted` it is a Gset file, unless there are vertex weights,
/// which that format cannot hold.
std::string format_graph_file(const Graph& graph, bool weighted,
                              std::span<const double> vertex_weights = {},
                              std::span<const int> loops = {});

}  // namespace graft
