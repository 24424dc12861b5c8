#pragma once

#include <format>
#include <set>

#include "graft/base/text.hpp"
#include "graft/graph/graph_file.hpp"
#include "support/support.hpp"

namespace graft::test {

inline GraphFile read_text(const std::string& name, std::string_view text,
                           const ReadOptions& options, UsedWeights used) {
  const TemporaryDirectory directory;
  return read_graph(directory.file(name, text), options, used);
}

inline GraphFile read_text(const std::string& name, std::string_view text, bool weighted = false) {
  const TemporaryDirectory directory;
  return read_graph(directory.file(name, text), "", weighted);
}

/// Such as "3: 1-2 2-3*0.5": the vertices, then the edges by name with weights other than 1.
inline std::string format_graph(const GraphFile& file) {
  std::set<std::string> edges;
  for (const Edge& edge : file.graph.edges()) {
    const auto name = [&](int v) {
      return file.names.empty() ? std::to_string(v + 1) : file.names[v];
    };
    edges.insert(std::min(name(edge.u), name(edge.v)) + "-" + std::max(name(edge.u), name(edge.v)) +
                 (edge.weight == 1 ? "" : std::format("*{}", format_number(edge.weight))));
  }
  std::string text = std::to_string(file.graph.size()) + ":";
  for (const std::string& edge : edges) text += " " + edge;
  return text;
}

struct FileCase {
  std::string name;
  std::string text;
  std::string expected;
};

}  // namespace graft::test
