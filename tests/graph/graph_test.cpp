#include <boost/crc.hpp>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/connected_components.hpp>
#include <boost/graph/graph_concepts.hpp>

#include "graft/graph/boost.hpp"
#include "graft/graph/generators.hpp"
#include "graft/graph/graph_file.hpp"
#include "graft/graph/subgraph.hpp"
#include "support/support.hpp"

namespace graft::test {

TEST_CASE("a graph merges duplicates, drops loops and sorts its neighbours") {
  const Graph graph(4, std::vector<Edge>{{2, 0, 5}, {0, 1}, {1, 1}, {0, 2, 7}});
  CHECK(graph.edge_count() == 2);
  CHECK(std::ranges::equal(graph.neighbours(0), std::array{1, 2}));
  CHECK(graph.weight(graph.arc(0, 2)) == 5);
  CHECK(graph.weight(graph.arc(2, 0)) == 5);
  CHECK_FALSE(graph.adjacent(1, 2));
  CHECK(complement(graph).edge_count() == 4);

  Subgraph part;
  part.select(graph, [](int v) { return v != 1; });
  REQUIRE(part.edges(graph).size() == 1);
  CHECK(part.vertices[part.edges(graph)[0].v] == 2);
}

TEST_CASE("a graph is a Boost graph, and is made from one") {
  BOOST_CONCEPT_ASSERT((boost::IncidenceGraphConcept<Graph>));
  BOOST_CONCEPT_ASSERT((boost::AdjacencyGraphConcept<Graph>));
  BOOST_CONCEPT_ASSERT((boost::VertexAndEdgeListGraphConcept<Graph>));
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> source(5);
  add_edge(0, 3, source);
  add_edge(4, 3, source);
  const Graph graph = from_boost(source);
  std::vector<int> component(5);
  CHECK(boost::connected_components(graph, component.data()) == 3);
  CHECK(from_boost(graph).edge_count() == 2);

  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                        boost::property<boost::edge_weight_t, int>>
      weighted;
  add_edge(0, 1, -7, weighted);
  CHECK(from_boost(weighted).weight(0) == -7);
}

TEST_CASE("generators give the same graphs on every platform") {
  const auto fingerprint = [](const std::string& family) {
    Random random(7, Stream::test);
    const std::string text = format_graph_file(generate_graph(family, random, true), true);
    boost::crc_32_type crc;
    crc.process_bytes(text.data(), text.size());
    return crc.checksum();
  };
  CHECK(fingerprint("ba:n=50-100,m=4") == 1790173854U);
  CHECK(fingerprint("er:n=50-100,p=0.15") == 1779325799U);
  CHECK(fingerprint("lattice:side=5,dim=3") == 1023221318U);
}

TEST_CASE("generators give the requested sizes, and streams differ") {
  Random random(1, Stream::test);
  CHECK(generate_graph("ba:n=100,m=4", random, false).edge_count() == 4 * 96);
  CHECK(generate_graph("er:n=30,p=1", random, false).edge_count() == 435);
  CHECK(generate_graph("er:n=30,p=0", random, false).edge_count() == 0);
  CHECK(generate_graph("lattice:side=5,dim=3", random, false).edge_count() == 375);
  CHECK(generate_graph("er:n=1000,p=0.1", random, false).edge_count() ==
        doctest::Approx(49950).epsilon(0.02));
  CHECK(Random(1, Stream::test).draw_uniform_real() !=
        Random(1, Stream::training).draw_uniform_real());
}

TEST_CASE("a bad family is rejected with the cause") {
  Random random(1, Stream::test);
  for (const auto& [family, cause] :
       std::map<std::string, std::string>{{"tree:n=5", "known: ba"},
                                          {"ba", "needs n="},
                                          {"ba:n=9,q=2", "no parameter 'q'"},
                                          {"er:n=9,p=2", "between 0 and 1"},
                                          {"er:n=9-3", "name=low-high"},
                                          {"er:n=1000000,p=0.5", "the limit is"}}) {
    check_refused([&, family = family] { generate_graph(family, random, false); }, cause);
  }
}

}  // namespace graft::test
