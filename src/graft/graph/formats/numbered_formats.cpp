// Formats whose header gives the size, and whose vertices are numbered from 1.

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <map>

#include "graft/base/text.hpp"
#include "graft/graph/formats/formats.hpp"

namespace graft::formats {
namespace {

/// Reads the vertex count and the edge count from a header, and returns the edge count.
int read_size(Lines& lines, int vertex_count_index, int edge_count_index, ParsedGraph& parsed) {
  if (length(lines.words()) <= edge_count_index) {
    lines.fail("expected the numbers of vertices and edges, found '{}'",
               make_excerpt(lines.line()));
  }
  parsed.vertex_count =
      lines.integer(lines.words()[vertex_count_index], "the number of vertices", 0, max_vertices);
  return lines.integer(lines.words()[edge_count_index], "the number of edges", 0, 2 * max_edges);
}

int read_vertex(const Lines& lines, std::string_view word, const ParsedGraph& parsed) {
  return lines.integer(word, "a vertex", 1, parsed.vertex_count) - 1;
}

/// Reads "u v" or "u v weight" from word `first` on, where `min_words` to `max_words` words are
/// expected.
void read_edge(Lines& lines, int first, int min_words, int max_words, ParsedGraph& parsed) {
  const std::span<const std::string_view> words = std::span(lines.words()).subspan(first);
  if (length(words) < min_words ||
      length(words) > (parsed.used.edges ? std::min(3, max_words) : max_words)) {
    lines.fail("expected two vertices and {} weight, found '{}'",
               min_words > 2 ? "a" : (max_words > 2 ? "at most one" : "no"),
               make_excerpt(lines.line()));
  }
  if (length(parsed.edges) == 2 * max_edges) lines.fail("over {} edges", max_edges);
  const bool has_weight = parsed.used.edges && words.size() == 3;
  parsed.edges.push_back({read_vertex(lines, words[0], parsed),
                          read_vertex(lines, words[1], parsed),
                          has_weight ? lines.number(words[2], "the weight") : 1});
}

void require_count(const Lines& lines, std::int64_t expected_count, std::int64_t actual_count,
                   std::string_view description) {
  if (actual_count == expected_count) return;
  lines.fail("the header promises {} {} but the file has {}{}", expected_count, description,
             actual_count, actual_count < expected_count ? "; is it cut short?" : "");
}

/// Distinguishes a complete edge list from the first half of one. Edges are sorted by one endpoint,
/// so a first half has duplicates or does not reach the last vertices.
bool is_complete_edge_list(const ParsedGraph& parsed) {
  const int count = length(parsed.edges);
  if (count == 0 || Graph(parsed.vertex_count, parsed.edges).edge_count() < count) return false;
  int max_lower_endpoint = 0;
  int max_upper_endpoint = 0;
  for (const Edge& edge : parsed.edges) {
    max_lower_endpoint = std::max(max_lower_endpoint, std::min(edge.u, edge.v) + 1);
    max_upper_endpoint = std::max(max_upper_endpoint, std::max(edge.u, edge.v) + 1);
  }
  constexpr int min_sample_size = 20;
  return max_upper_endpoint >= 0.9 * parsed.vertex_count &&
         (count < min_sample_size || max_lower_endpoint >= 0.6 * parsed.vertex_count);
}

/// Moves to the first line that starts with a number, past comments and a title.
void find_header(Lines& lines) {
  while (lines.next_nonblank("#%")) {
    if (parse_number(lines.words()[0])) return;
  }
  lines.fail("the header with the numbers of vertices and edges is missing");
}

void read_counted_edges(Lines& lines, int expected_count, int max_words, ParsedGraph& parsed) {
  bool has_weights = false;
  while (lines.next_nonblank("#%")) {
    if (parsed.edges.empty()) has_weights = lines.words().size() > 2;
    read_edge(lines, 0, has_weights ? 3 : 2, max_words, parsed);
  }
  require_count(lines, expected_count, length(parsed.edges), "edges");
}

constexpr std::string_view dimacs_comments = "cC#%";

/// The lower-case letter that starts a DIMACS line, or 0 if there is none.
char get_dimacs_tag(Lines& lines) {
  const std::string_view word = lines.words()[0];
  const auto first = static_cast<unsigned char>(word[0]);
  return word.size() == 1 && std::isalpha(first) != 0 ? static_cast<char>(std::tolower(first)) : 0;
}

/// Rejects the problems that share DIMACS's 'p' line, but whose rows are not edges.
void require_graph_problem(const Lines& lines, const std::string& problem) {
  const std::map<std::string, std::string_view> other_problems{
      {"cnf", "a CNF formula"}, {"wcnf", "a weighted CNF formula"},
      {"sat", "a SAT formula"}, {"hs", "a hitting set hypergraph"},
      {"htd", "a hypergraph"},  {"ocr", "a PACE crossing minimisation instance"}};
  if (other_problems.contains(problem))
    lines.fail("this is {}, not a DIMACS graph", other_problems.at(problem));
}

/// Whether the file has a 'd' line, which makes its 'v' lines coordinates.
bool is_geometric(Lines lines) {
  while (lines.next_nonblank(dimacs_comments)) {
    if (get_dimacs_tag(lines) == 'd') return true;
  }
  return false;
}

void read_dimacs_vertex_weight(Lines& lines, ParsedGraph& parsed) {
  parsed.has_vertex_weights = true;
  if (!parsed.used.vertices) return;
  const std::vector<std::string_view>& words = lines.words();
  if (words.size() != 3) {
    lines.fail("expected a vertex and one weight, found '{}'; --unweighted skips such lines",
               make_excerpt(lines.line()));
  }
  const double weight = lines.number(words[2], "the vertex's weight");
  std::optional<double>& previous = parsed.get_vertex_weight(read_vertex(lines, words[1], parsed));
  if (previous && *previous != weight) {
    lines.fail("vertex {} is listed with two weights, {} and {}", words[1],
               format_number(*previous), format_number(weight));
  }
  previous = weight;
}

/// Reads the weight at `word_index` of a vertex's row; the header declares `count`.
void read_metis_vertex_weight(Lines& lines, int vertex, int word_index, int count,
                              ParsedGraph& parsed) {
  parsed.has_vertex_weights = true;
  if (!parsed.used.vertices) return;
  if (count > 1) {
    lines.fail("each vertex has {} weights, where one is needed; --unweighted ignores them", count);
  }
  if (length(lines.words()) <= word_index) lines.fail("the vertex lacks its weight");
  parsed.get_vertex_weight(vertex) = lines.number(lines.words()[word_index], "the vertex's weight");
}

/// METIS lists each edge in the rows of both its ends. The edges must be in the order of the rows.
void require_both_directions(const Lines& lines, const ParsedGraph& parsed) {
  // Link the incoming entries of each vertex, and compare them with that vertex's own row.
  std::vector<int> first_incoming(parsed.vertex_count, -1);
  std::vector<int> next_incoming(parsed.edges.size());
  for (int e = 0; e < length(parsed.edges); ++e) {
    next_incoming[e] = std::exchange(first_incoming[parsed.edges[e].v], e);
  }
  std::vector<int> listed_by(parsed.vertex_count, -1);
  auto entry = parsed.edges.begin();
  for (int v = 0; v < parsed.vertex_count; ++v) {
    for (; entry != parsed.edges.end() && entry->u == v; ++entry) listed_by[entry->v] = v;
    for (int e = first_incoming[v]; e >= 0; e = next_incoming[e]) {
      if (listed_by[parsed.edges[e].u] == v) continue;
      throw InputError(
          "{0}: vertex {1} lists {2} as a neighbour, but {2} does not list {1}; METIS lists each "
          "edge at both ends",
          lines.path(), parsed.edges[e].u + 1, v + 1);
    }
  }
}

}  // namespace

void read_dimacs(Lines& lines, ParsedGraph& parsed) {
  const Lines start = lines;
  do {
    if (!lines.next_nonblank(dimacs_comments)) {
      lines.fail("the line 'p edge VERTICES EDGES' is missing");
    }
    const bool numbered = lines.words().size() > 2 && parse_number(lines.words()[1]);
    if (get_dimacs_tag(lines) == 'e' || (numbered && get_dimacs_tag(lines) == 'n')) {
      lines.fail("an edge or a vertex weight comes before the 'p' line");
    }
  } while (get_dimacs_tag(lines) != 'p');
  const std::string problem = lines.words().size() > 1 ? to_lower(lines.words()[1]) : "";
  require_graph_problem(lines, problem);
  const int expected_count = read_size(lines, 2, 3, parsed);
  // In a flow network, 'n' lines mark the sources and sinks.
  const bool flow = problem == "max" || problem == "min" || problem == "asn";
  // Under another word than "edge", three bare numbers may be a clause or a hyperedge.
  const int max_untagged_words = problem.starts_with("edge") ? 3 : 2;
  constexpr int max_arc_words = 5;

  std::optional<bool> geometric;
  while (lines.next_nonblank(dimacs_comments)) {
    switch (get_dimacs_tag(lines)) {
      case 'e':
      case 'a':
        read_edge(lines, 1, 2, max_arc_words, parsed);
        break;
      case 'n':
        if (!flow) read_dimacs_vertex_weight(lines, parsed);
        break;
      case 'v':
        if (!geometric) geometric = is_geometric(start);
        if (!*geometric && lines.words().size() > 2) read_dimacs_vertex_weight(lines, parsed);
        break;
      case 'd':
      case 'x':
        break;
      default:
        read_edge(lines, 0, 2, max_untagged_words, parsed);
    }
  }
  // Some headers count both directions of edges that are listed once, and others the reverse.
  const int actual_count = length(parsed.edges);
  if (2 * actual_count == expected_count && is_complete_edge_list(parsed)) return;
  if (actual_count > expected_count &&
      Graph(parsed.vertex_count, parsed.edges).edge_count() == expected_count)
    return;
  require_count(lines, expected_count, actual_count, "edges");
}

void read_gset(Lines& lines, ParsedGraph& parsed) {
  find_header(lines);
  read_counted_edges(lines, read_size(lines, 0, 1, parsed), 3, parsed);
}

void read_matrix_market(Lines& lines, ParsedGraph& parsed) {
  find_header(lines);
  if (lines.words().size() != 3) {
    lines.fail("expected 'ROWS COLUMNS ENTRIES': only the coordinate layout describes a graph");
  }
  if (lines.words()[0] != lines.words()[1]) lines.fail("the matrix is not square");
  constexpr int complex_entry_words = 4;
  read_counted_edges(lines, read_size(lines, 0, 2, parsed), complex_entry_words, parsed);
  // The graph of a sparse matrix is that of its entries off the diagonal.
  const auto diagonal = std::erase_if(parsed.edges, [](const Edge& e) { return e.u == e.v; });
  if (diagonal > 0) parsed.notes.emplace_back("the matrix's diagonal is ignored");
}

void read_metis(Lines& lines, ParsedGraph& parsed) {
  find_header(lines);
  const int expected_count = read_size(lines, 0, 1, parsed);
  const std::vector<std::string_view> header = lines.words();
  const int code = header.size() > 2 ? lines.integer(header[2], "the format code", 0, 111) : 0;
  if (code % 10 > 1 || code / 10 % 10 > 1) lines.fail("the format code {} is not binary", code);
  const int ncon = header.size() > 3 ? lines.integer(header[3], "ncon", 0, 1000) : 1;
  // A row starts with the vertex's size, which only partitioners use, and then its weights.
  const int sizes = code / 100;
  const int weights = code / 10 % 10 * std::max(1, ncon);
  const int skipped = sizes + weights;
  const int step = code % 10 == 0 ? 1 : 2;

  int v = 0;
  while (lines.next()) {
    if (trim(lines.line()).starts_with('%')) continue;
    const std::vector<std::string_view>& words = lines.words();
    if (v == parsed.vertex_count && words.empty()) continue;
    if (v == parsed.vertex_count) {
      lines.fail("more rows than the header's {} vertices (an empty row counts as one)", v);
    }
    if (weights > 0) read_metis_vertex_weight(lines, v, sizes, weights, parsed);
    if ((length(words) - skipped) % step != 0) lines.fail("a neighbour lacks its weight");
    if (length(parsed.edges) > 2 * expected_count)
      lines.fail("more than the header's {} edges", expected_count);
    for (int i = skipped; i < length(words); i += step) {
      const bool has_weight = parsed.used.edges && step == 2;
      parsed.edges.push_back({v, read_vertex(lines, words[i], parsed),
                              has_weight ? lines.number(words[i + 1], "the weight") : 1});
    }
    ++v;
  }
  // Editors drop the empty rows of isolated vertices from the end; the edge count is the check.
  const auto loops = std::ranges::count_if(parsed.edges, [](const Edge& e) { return e.u == e.v; });
  require_count(lines, 2 * std::int64_t{expected_count}, length(parsed.edges) + loops, "edge ends");
  if (weights > 0 && parsed.used.vertices) require_count(lines, parsed.vertex_count, v, "vertices");
  require_both_directions(lines, parsed);
  // An edge's second entry can only add a second weight.
  if (!parsed.used.edges || step == 1)
    std::erase_if(parsed.edges, [](const Edge& e) { return e.u > e.v; });
}

}  // namespace graft::formats
