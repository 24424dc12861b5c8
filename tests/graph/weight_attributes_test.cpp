// Weights in named attributes are used or rejected, never dropped.

#include <format>

#include "graph/graph_files.hpp"

namespace graft::test {
namespace {

/// The path a - b - c. `first` and `second` are the content of its edges, `vertex` that of a.
std::string make_graphml(std::string_view keys, std::string_view first, std::string_view second,
                         std::string_view vertex = "") {
  return std::format(
      "<graphml>{}<graph><node id='a'>{}</node><edge source='a' target='b'>{}</edge>"
      "<edge source='b' target='c'>{}</edge></graph></graphml>",
      keys, vertex, first, second);
}

std::string make_data(std::string_view key, std::string_view value) {
  return std::format("<data key='{}'>{}</data>", key, value);
}

}  // namespace

TEST_CASE("a GraphML key is the edge weight wherever it is declared") {
  for (const char* keys : {"<key id='k' for='node' attr.name='weight'/>",
                           "<key id='k' for='graph' attr.name='Weight'/>",
                           "<key id='k' for='edge' attr.name='cost' attr.type='string'/>",
                           "<key id='k' attr.name='edge_weight'/>",
                           ("<key id='k' for='node' attr.name='year'/><key id='k' for='edge' "
                            "attr.name='Length (m)'/>")}) {
    CAPTURE(keys);
    const std::string text = make_graphml(keys, make_data("k", "7"), make_data("k", "\n-2\n"));
    CHECK(format_graph(read_text("a.graphml", text, true)) == "3: a-b*7 b-c*-2");
  }
}

TEST_CASE("edge weights come from defaults, XML attributes and synonyms of weight") {
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"a.graphml", make_graphml("<key id='k' attr.name='cost'><default>-2</default></key>",
                                      make_data("k", "7"), "")},
           {"a.graphml", make_graphml("<key id='weight' for='edge' attr.name='Gewicht'/>",
                                      make_data("weight", "7"), make_data("weight", "-2"))},
           {"a.graphml", make_graphml("", make_data("year", "1999") + make_data("value", "7"),
                                      make_data("value", "-2"))},
           {"a.graphml", make_graphml("", "<weight>7</weight>", "<weight>-2</weight>")},
           {"a.graphml",
            "<graphml><graph><edge id='1' source='a' target='b' weight='7'/>"
            "<edge id='2' source='b' target='c' weight='-2'/></graph></graphml>"},
           {"a.dot", "graph { edge [cost=-2]; a -- b [cost=7, penwidth=2]; b -- c }"},
           {"a.dot", "graph { a -- b [label=1, weight=7]; b -- c [weight=3, weight=-2] }"},
           {"a.csv", "from,to,data\na,b,{'weight': 7}\nb,c,{'weight': -2}\n"}}) {
    CAPTURE(text);
    CHECK(format_graph(read_text(name, text, true)) == "3: a-b*7 b-c*-2");
  }
}

TEST_CASE("an edge attribute that may be the weight is rejected by name") {
  for (const auto& [name, text, cause] : std::vector<FileCase>{
           {"a.graphml", make_graphml("<key id='k' attr.name='toll'/>", make_data("k", "7"), ""),
            "'toll' may hold the weights"},
           {"a.graphml", make_graphml("", make_data("d0", "<y:Label>7</y:Label>"), ""), "'d0'"},
           {"a.graphml", make_graphml("<key id='toll'><default>3</default></key>", "", ""),
            "'toll'"},
           {"a.graphml", make_graphml("", make_data("weight", "7"), make_data("value", "2")),
            "'value' or 'weight'"},
           {"a.graphml", make_graphml("", make_data("weight", "7") + make_data("weight", "2"), ""),
            "two weights"},
           {"a.graphml", make_graphml("", make_data("cost", "3,5"), ""), "not a number"},
           {"a.graphml",
            make_graphml("<key id='weight' for='node'><default>3</default></key>",
                         make_data("weight", "7"), ""),
            "the key 'weight' has a default for <node>"},
           {"a.graphml",
            "<graphml><graph><edge source='a' target='b'/></graph><key id='k'/></graphml>",
            "must be declared before"},
           {"a.dot", "graph { a -- b [label=7] }", "'label' may hold the weights"},
           {"a.dot", "graph { a -- b [cost=7, year=1999] }", "'cost' or 'year'"},
           {"a.edges", "a b {'toll': np.float64(7.0)}\n", "no 'weight'"},
           {"a.edges", "a b {'toll': '7'}\n", "no 'weight'"}}) {
    CAPTURE(text);
    check_refused([&] { read_text(name, text, true); }, cause);
    CHECK(read_text(name, text, false).graph.weight(0) == 1);
  }
}

TEST_CASE("--columns selects the weight attribute") {
  const auto read = [](const std::vector<std::string>& columns) {
    return format_graph(read_text("a.dot", "graph { a -- b [label=7, weight=2] }",
                                  {.columns = columns}, {.edges = true}));
  };
  CHECK(read({"source", "target", "label"}) == "2: a-b*7");
  CHECK(read({"source", "target"}) == "2: a-b");
  check_refused([&] { read({"source", "target", "toll"}); }, "no edge has the attribute 'toll'");
  check_refused([&] { read({"1", "2"}); }, "--columns is source,target");
}

TEST_CASE("a vertex attribute that may be the weight is used or rejected") {
  const auto read = [](std::string_view key, const ReadOptions& options = {}) {
    return read_text("a.graphml", make_graphml(key, "", "", make_data("k", "5")), options,
                     {.vertices = true});
  };
  const std::vector<double> expected{5, 1, 1};
  CHECK(read("<key id='k' for='edge' attr.name='weight'/>").vertex_weights == expected);
  CHECK(read("<key id='k' for='node' attr.name='node_weight'/>").vertex_weights == expected);
  check_refused([&] { read("<key id='k' attr.name='cost'/>"); }, "'cost' may hold weights");
  CHECK(read("<key id='k' attr.name='cost'/>", {.unweighted = true}).vertex_weights.empty());
  CHECK(read("<key id='k' attr.name='age'/>").notes.at(0).contains("'age'"));
  CHECK(read("<key id='k' attr.name='x'/>").notes.empty());
  check_refused([] { read_text("a.dot", "graph { a [w=5] }", {}, {.vertices = true}); }, "'w'");
  check_refused([] { read_text("a.dot", "graph { {a b} [weight=5] }", {}, {.vertices = true}); },
                "a subgraph has a weight");
}

}  // namespace graft::test
