// Graphviz's DOT. Boost's reader takes over seven seconds for a million edges, and refuses
// `a -- { b c }`.

#include <algorithm>
#include <format>
#include <unordered_map>

#include "graft/graph/formats/dot_lexer.hpp"
#include "graft/graph/formats/formats.hpp"
#include "graft/graph/formats/name_table.hpp"
#include "graft/graph/formats/weight_reader.hpp"

namespace graft::formats {
namespace {

class DotReader {
 public:
  DotReader(const Lines& lines, ParsedGraph& parsed) : lines_(lines), parsed_(parsed) {}

  void read() {
    lexer_.accept("strict");
    if (!lexer_.accept("graph") && !lexer_.accept("digraph")) lexer_.fail_expected("'graph'");
    if (lexer_.at_identifier()) lexer_.read_identifier();
    Defaults local;
    parse_block(local, {});
    lexer_.accept(";");
    if (!lexer_.at_end()) lexer_.fail_expected("nothing after the graph");
    parsed_.vertex_count = length(parsed_.names);
    vertex_weights_.finish();
    edge_weights_.finish();
  }

 private:
  using Weight = std::optional<double>;

  /// The weights that `node [weight=...]` and `edge [weight=...]` have set.
  struct Defaults {
    Weight vertex;
    Weight edge;
  };

  /// One endpoint of an edge statement: a range in `references_`.
  struct Endpoint {
    int from;
    int to;
    bool reopened = false;  ///< A subgraph that may have further vertices elsewhere.
  };

  /// New vertices and edges get the default weight in `local`, or else that in `inherited`.
  void parse_block(Defaults& local, const Defaults& inherited) {
    constexpr int max_depth = 200;
    if (++depth_ > max_depth) lexer_.fail(std::format("braces are nested over {} deep", max_depth));
    lexer_.expect("{");
    while (!lexer_.accept("}")) {
      if (lexer_.accept("edge")) {
        if (const Weight weight = edge_weights_.read_weight(read_attributes())) local.edge = weight;
      } else if (lexer_.accept("node")) {
        if (const Weight weight = vertex_weights_.read_weight(read_attributes()))
          local.vertex = weight;
      } else if (lexer_.accept("graph")) {
        read_attributes();
      } else if (!lexer_.accept(";")) {
        parse_statement({local.vertex ? local.vertex : inherited.vertex,
                         local.edge ? local.edge : inherited.edge});
      }
      if (depth_ == 1) references_.clear();
    }
    --depth_;
  }

  void parse_statement(const Defaults& defaults) {
    const bool is_node_statement = lexer_.at_identifier();
    const int first = length(endpoints_);
    do {
      const Endpoint next = parse_endpoint(defaults, length(endpoints_) == first);
      endpoints_.push_back(next);
    } while (lexer_.accept("--") || lexer_.accept("->"));
    if (length(endpoints_) > first + 1) {
      const double weight =
          edge_weights_.read_weight(read_attributes()).value_or(defaults.edge.value_or(1));
      for (int i = first + 1; i < length(endpoints_); ++i)
        add_edges(endpoints_[i - 1], endpoints_[i], weight);
    } else if (const Weight weight = vertex_weights_.read_weight(read_attributes())) {
      if (!is_node_statement)
        lexer_.fail("a subgraph has a weight; write node [weight=...] inside it");
      for (int i = endpoints_[first].from; i < endpoints_[first].to; ++i) {
        parsed_.get_vertex_weight(references_[i]) = weight;
      }
    }
    endpoints_.resize(first);
  }

  Endpoint parse_endpoint(const Defaults& defaults, bool starts_statement) {
    const int from = length(references_);
    bool reopened = false;
    if (lexer_.accept("subgraph") && lexer_.at_identifier()) {
      const auto [entry, inserted] = subgraphs_.try_emplace(lexer_.read_identifier());
      reopened = !inserted;
      parse_block(entry->second, defaults);
    } else if (lexer_.at_symbol("{")) {
      Defaults local;
      parse_block(local, defaults);
    } else {
      parse_vertex_list(defaults.vertex, starts_statement);
    }
    return {from, length(references_), reopened};
  }

  /// A list of vertices with their ports, or an attribute of the graph, which has the same prefix.
  void parse_vertex_list(Weight default_weight, bool starts_statement) {
    do {
      const std::string& name = lexer_.read_identifier();
      if (std::exchange(starts_statement, false) && lexer_.accept("=")) {
        lexer_.read_identifier();
        return;
      }
      const int next_index = length(parsed_.names);
      references_.push_back(names_.number(name));
      if (default_weight && references_.back() == next_index) {
        parsed_.get_vertex_weight(next_index) = default_weight;
      }
      if (references_.back() == max_vertices) {
        lexer_.fail(std::format("over {} vertices", max_vertices));
      }
      while (lexer_.accept(":")) lexer_.read_identifier();
    } while (lexer_.accept(","));
  }

  /// Reads consecutive attribute lists. The result is valid until the next call.
  const Attributes& read_attributes() {
    attributes_.clear();
    while (lexer_.accept("[")) {
      while (!lexer_.accept("]")) {
        const std::string name = lexer_.read_identifier();
        if (lexer_.accept("=")) {
          // A repeated attribute overrides the earlier value.
          std::erase_if(attributes_, [&](const auto& earlier) { return earlier.first == name; });
          attributes_.emplace_back(name, lexer_.read_identifier());
        }
        if (!lexer_.accept(",")) lexer_.accept(";");
      }
    }
    return attributes_;
  }

  void add_edges(const Endpoint& tail, const Endpoint& head, double weight) {
    if (tail.reopened || head.reopened) {
      lexer_.fail("an edge to a subgraph that was opened before is not supported");
    }
    collect_distinct(tail, tails_);
    collect_distinct(head, heads_);
    if (parsed_.edges.size() + (tails_.size() * heads_.size()) > 2 * std::size_t{max_edges}) {
      lexer_.fail(std::format("over {} edges", max_edges));
    }
    for (const int u : tails_) {
      for (const int v : heads_) parsed_.edges.push_back({u, v, weight});
    }
  }

  void collect_distinct(const Endpoint& end, std::vector<int>& vertices) const {
    vertices.assign(references_.begin() + end.from, references_.begin() + end.to);
    std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
  }

  const Lines& lines_;
  ParsedGraph& parsed_;
  DotLexer lexer_{lines_};
  NameTable names_{parsed_.names};
  WeightReader vertex_weights_{WeightReader::Element::vertex, lines_.path(), parsed_};
  WeightReader edge_weights_{WeightReader::Element::edge, lines_.path(), parsed_};
  Attributes attributes_;
  int depth_ = 0;
  std::vector<int> references_;  ///< The vertices referenced in the current outermost statement.
  std::vector<Endpoint> endpoints_;  ///< Of the statements that are being read.
  std::vector<int> tails_;
  std::vector<int> heads_;
  std::unordered_map<std::string, Defaults> subgraphs_;  ///< With the weights that they have set.
};

}  // namespace

void read_dot(Lines& lines, ParsedGraph& parsed) { DotReader(lines, parsed).read(); }

}  // namespace graft::formats
