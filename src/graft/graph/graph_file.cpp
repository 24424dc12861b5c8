#include "graft/graph/graph_file.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "graft/base/files.hpp"
#include "graft/base/tables/table.hpp"
#include "graft/base/text.hpp"
#include "graft/base/unsupported_formats.hpp"
#include "graft/graph/formats/formats.hpp"

namespace graft {
namespace {

struct Format {
  std::string_view name;
  std::string_view extensions;  ///< Each between spaces.
  void (*read)(Lines&, formats::ParsedGraph&);

  bool is_table() const { return name == "edges" || name == "csv"; }
  bool has_attributes() const { return name == "graphml" || name == "dot"; }
};

constexpr std::array known_formats{
    Format{"dimacs", " col clq mis gr dimacs ", formats::read_dimacs},
    Format{"gset", " mc gset ", formats::read_gset},
    Format{"edges", " edges edgelist el cites ", formats::read_edge_list},
    Format{"csv", " csv tsv ", formats::read_csv},
    Format{"metis", " graph metis ", formats::read_metis},
    Format{"mtx", " mtx ", formats::read_matrix_market},
    Format{"graphml", " graphml ", formats::read_graphml},
    Format{"dot", " dot gv ", formats::read_dot},
};

const Format& find_format(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Format& format : known_formats) {
    if (format.name == to_lower(name)) return format;
    names.push_back(format.name);
  }
  throw InputError("unknown graph format '{}'; known: {}", name, join(names, ", "));
}

/// Detects the format from the lines above the first numeric row; empty if they identify none.
std::string_view detect_format_from_content(Lines lines) {
  for (int row = 0; row < 1000 && lines.next_nonblank("#"); ++row) {
    const std::vector<std::string_view>& words = lines.words();
    const std::string first = to_lower(words[0]);
    const bool space_separated = lines.line().find_first_of(",;") == std::string_view::npos;
    if (first.ends_with("%matrixmarket")) return "mtx";
    if (first == "<?xml" || (first.starts_with('<') && first.find("graphml") < first.size()))
      return "graphml";
    if (first == "p" && space_separated && words.size() >= 4 && !parse_number(words[1]) &&
        parse_number(words[2]))
      return "dimacs";
    const bool is_dot_keyword = first == "graph" || first == "digraph" || first == "strict";
    if (is_dot_keyword && lines.line().find('{') != std::string_view::npos) return "dot";
    if (first.starts_with("edge_weight_type"))
      lines.fail("this is a TSPLIB file, which is for the problem tsp");
    if (!parse_number(first)) continue;
    // Gset has the numbers of vertices and edges above rows of three.
    if (words.size() != 2 || !parse_number(words[1])) break;
    const bool no_edges = words[1] == "0";
    return (lines.next_nonblank("#%") ? lines.words().size() == 3 : no_edges) ? "gset" : "";
  }
  return "";
}

const Format& detect_format(const std::string& path, std::string_view text) {
  const std::string extension = std::format(" {} ", extension_of(path));
  const auto* const by_extension = std::ranges::find_if(known_formats, [&](const Format& format) {
    return format.extensions.find(extension) != std::string_view::npos;
  });
  if (by_extension != known_formats.end() && !by_extension->is_table()) return *by_extension;
  // Almost any text splits into columns, so a table is what remains when nothing else fits.
  reject_unsupported_format(path, text, "save it as an edge list, DIMACS, GraphML or DOT");
  const Lines lines(path, text);
  const std::string_view detected = detect_format_from_content(lines);
  if (by_extension != known_formats.end()) {
    return detected == "mtx" || detected == "dimacs" ? find_format(detected) : *by_extension;
  }
  if (!detected.empty()) return find_format(detected);
  const char separator = Table(lines).separator();
  return find_format(separator == ' ' || separator == '\t' ? "edges" : "csv");
}

/// A vertex without a weight weighs 1, as in DIMACS and in networkx.
void assign_vertex_weights(const formats::ParsedGraph& parsed, GraphFile& file) {
  if (!parsed.has_vertex_weights || parsed.options.unweighted) return;
  if (!parsed.used.vertices) {
    file.notes.emplace_back("this problem ignores the file's vertex weights");
    return;
  }
  std::vector<double> weights(parsed.vertex_count, 1);
  int missing_count = parsed.vertex_count;
  for (int v = 0; v < length(parsed.vertex_weights); ++v) {
    weights[v] = parsed.vertex_weights[v].value_or(1);
    missing_count -= static_cast<int>(parsed.vertex_weights[v].has_value());
  }
  if (std::ranges::count(weights, 1.0) == parsed.vertex_count) return;
  file.vertex_weights = std::move(weights);
  const std::string suffix =
      missing_count == 0 ? "" : std::format(", with 1 for the {} without one", missing_count);
  file.notes.push_back(
      std::format("the file's vertex weights are used{}; --unweighted ignores them", suffix));
  file.reading.emplace_back("weights", "of the vertices" + suffix);
}

}  // namespace

GraphFile read_graph(const std::string& path, const std::string& format, bool weighted) {
  return read_graph(path, ReadOptions{.format = format}, UsedWeights{.edges = weighted});
}

GraphFile read_graph(const std::string& path, const ReadOptions& options, UsedWeights used) {
  used.vertices = used.vertices && !options.unweighted;
  formats::ParsedGraph parsed{options, used};
  {
    const std::string text = read_file(path);
    const Format& format =
        options.format.empty() ? detect_format(path, text) : find_format(options.format);
    if (!options.columns.empty() && !format.is_table() && !format.has_attributes()) {
      throw InputError("{} is read as {}, which has no columns for --columns to choose", path,
                       format.name);
    }
    Lines lines(path, text);
    format.read(lines, parsed);
  }
  GraphFile file{Graph(parsed.vertex_count, parsed.edges), std::move(parsed.names), {}};
  file.notes = std::move(parsed.notes);
  file.reading = std::move(parsed.reading);
  assign_vertex_weights(parsed, file);
  if (file.graph.edge_count() > max_edges) {
    throw InputError("{} has {} edges; the limit is {}", path, file.graph.edge_count(), max_edges);
  }
  const auto name = [&](int v) {
    return file.names.empty() ? std::to_string(v + 1) : file.names[v];
  };
  for (const Edge& edge : parsed.edges) {
    if (edge.u == edge.v) {
      file.loops.push_back(edge.u);
    } else if (used.edges) {
      const double first = file.graph.weight(file.graph.arc(edge.u, edge.v));
      if (first == edge.weight) continue;
      throw InputError("{}: the edge {} - {} is listed with two weights, {} and {}", path,
                       make_excerpt(name(edge.u)), make_excerpt(name(edge.v)), format_number(first),
                       format_number(edge.weight));
    }
  }
  std::ranges::sort(file.loops);
  file.loops.erase(std::unique(file.loops.begin(), file.loops.end()), file.loops.end());
  return file;
}

std::string format_graph_file(const Graph& graph, bool weighted,
                              std::span<const double> vertex_weights, std::span<const int> loops) {
  const bool dimacs = !weighted || !vertex_weights.empty();
  std::string text = std::format("{}{} {}\n", dimacs ? "p edge " : "", graph.size(),
                                 graph.edge_count() + length(loops));
  for (int v = 0; v < length(vertex_weights); ++v) {
    text += std::format("n {} {}\n", v + 1, format_number(vertex_weights[v]));
  }
  const auto add = [&](const Edge& edge) {
    text += std::format("{}{} {}", dimacs ? "e " : "", edge.u + 1, edge.v + 1);
    text += weighted ? std::format(" {}\n", format_number(edge.weight)) : "\n";
  };
  for (const Edge& edge : graph.edges()) add(edge);
  for (const int v : loops) add({v, v, 1});
  return text;
}

}  // namespace graft
