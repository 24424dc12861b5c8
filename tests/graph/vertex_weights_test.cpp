#include <format>

#include "graft/graph/generators.hpp"
#include "graph/graph_files.hpp"

namespace graft::test {
namespace {

constexpr UsedWeights vertex_weights_used{.vertices = true};

}  // namespace

TEST_CASE("every format with vertex weights gives the same, and 1 where there is none") {
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"a.clq", "p edge 3 2\nn 1 5\ne 1 2\ne 2 3\nn 3 -0.5\nn 1 5\n"},
           {"a.mwvc", "p edge 3 2\nv 1 5\nv 2 1\nv 3 -0.5\ne 1 2\ne 2 3\n"},
           {"a.graph", "3 2 10\n5 2\n1 1 3\n-0.5 2\n"},
           {"a.graph", "3 2 111 1\n9 5 2 7\n9 1 1 7 3 7\n9 -0.5 2 7\n"},
           {"a.dot", "graph { 1 [weight=5]; 2; { node [weight=-0.5]; 2 -- 3 } 1 -- 2 [weight=9] }"},
           {"a.graphml", R"(<graphml><key id="e" for="edge" attr.name="weight"/>
              <key id="l" for="node" attr.name="Weight"/>
              <key id="d" for="node" attr.name="weight"><default>-0.5</default></key><graph>
              <node id="1"><data key="l">5</data></node><node id="2"><data key="d">1</data></node>
              <node id="3"/><edge source="1" target="2"><data key="e">9</data></edge>
              <edge source="2" target="3"/></graph></graphml>)"}}) {
    CAPTURE(text);
    const GraphFile used = read_text(name, text, {}, vertex_weights_used);
    CHECK(format_graph(used) == "3: 1-2 2-3");
    CHECK(used.vertex_weights == std::vector{5.0, 1.0, -0.5});
    CHECK(used.notes.at(0).starts_with("the file's vertex weights are used"));

    const GraphFile ignored = read_text(name, text, {}, {});
    CHECK(ignored.vertex_weights.empty());
    CHECK(ignored.notes.at(0) == "this problem ignores the file's vertex weights");

    const GraphFile unweighted = read_text(name, text, {.unweighted = true}, vertex_weights_used);
    CHECK(unweighted.vertex_weights.empty());
    CHECK(unweighted.notes.empty());
  }
}

TEST_CASE("coordinates, terminals and weights of 1 are no vertex weights") {
  for (const char* text :
       {"p edge 2 1\nv 1 2\nv 2 2\nd 2 L2\ne 1 2\n", "p min 2 1\nn 1 4\nn 2 -4\na 1 2 0 4 1\n",
        "p edge 2 1\nn 1 1\nn 2 1\ne 1 2\n"}) {
    CHECK(read_text("a.dimacs", text, {}, vertex_weights_used).vertex_weights.empty());
  }
}

TEST_CASE("vertex weights without one meaning are rejected only where they are used") {
  for (const auto& [name, text, cause] : std::vector<FileCase>{
           {"a.clq", "p edge 2 1\nn 1 5\nn 1 6\ne 1 2\n", "line 3: vertex 1 is listed with two"},
           {"a.clq", "p edge 2 1\nn 1 5 6\ne 1 2\n", "one weight"},
           {"a.clq", "p edge 2 1\nn 3 5\ne 1 2\n", "a vertex is 3"},
           {"a.graph", "2 1 10 2\n1 2 2\n3 4 1\n", "each vertex has 2 weights"},
           {"a.graph", "3 1 10\n5 2\n5 1\n", "cut short"},
           {"a.dot", "graph { a [weight=heavy]; a -- b }", "not a number"}}) {
    check_refused([&, name = name, text = text] { read_text(name, text, {}, vertex_weights_used); },
                  cause);
    CHECK(read_text(name, text, {.unweighted = true}, vertex_weights_used).graph.edge_count() == 1);
  }
}

TEST_CASE("random vertex weights do not change a seed's edges, and round-trip through a file") {
  Random plain_random(1, Stream::test);
  Random random(1, Stream::test);
  const UsedWeights both{.edges = true, .vertices = true};
  const GraphFile plain = generate_graph_file("er:n=40", plain_random, both);
  const GraphFile generated = generate_graph_file("er:n=40,vertex-weights=3-5", random, both);
  CHECK(format_graph(generated) == format_graph(plain));
  CHECK(std::set(generated.vertex_weights.begin(), generated.vertex_weights.end()) ==
        std::set{3.0, 4.0, 5.0});

  const GraphFile reloaded =
      read_text("a", format_graph_file(generated.graph, true, generated.vertex_weights), {}, both);
  CHECK(format_graph(reloaded) == format_graph(generated));
  CHECK(reloaded.vertex_weights == generated.vertex_weights);
  check_refused([&] { generate_graph("er:n=4,vertex-weights=1-9", random, false); }, "ignores");
}

TEST_CASE("the weighted files among the faults have their weights") {
  for (const char* name : {"weighted.graph", "weighted.clq", "weighted.mwvc"}) {
    CHECK(read_graph(std::format("{}/tests/faults/{}", GRAFT_SOURCE, name), {}, vertex_weights_used)
              .vertex_weights == std::vector<double>{50, 1, 1, 2, 3, 9});
  }
}

}  // namespace graft::test
