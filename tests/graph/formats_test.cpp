#include "graph/graph_files.hpp"

namespace graft::test {

TEST_CASE("every way to write a path of three vertices reads the same") {
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"a.col", "c note\np edge 3 2\ne 1 2\ne 2 3\n"},
           {"a.col", "p edges 3 2\nn 1 5\ne\t1\t2\ne 2 3"},
           {"a.clq", "A title\r\n\r\nP COL 3 2\r\nE 1 2\r\n\r\nE 2 3\r\n"},
           {"twice.col", "p edge 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n"},
           {"twice.col", "p edge 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n"},
           {"doubled.col", "p edge 3 4\ne 1 2\ne 2 3\n"},
           {"a.dimacs", "p edge 3 2\nv 0.5 0.5\nv 1 2\nd 2 L2\nx MIN 1\ne 1 2\ne 2 3\n"},
           {"a.gr", "c road\np sp 3 4\na 1 2 7\na 2 1 7\na 2 3 1\na 3 2 1\n"},
           {"flow.txt", "p max 3 2\nn 1 s\nn 3 t\na 1 2 5\na 2 3 4\n"},
           {"dimacs.edges", "p edge 3 2\ne 1 2\ne 2 3\n"},
           {"matrix.edges", "%MatrixMarket matrix coordinate real\n3 3 2\n2 1 1\n3 2 1\n"},
           {"a.xml", R"(<g:graphml xmlns:g="x"><g:graph><g:edge source="1" target="2"/>
              <g:edge source="3" target="2"/></g:graph></g:graphml>)"},
           {"a.gr", "p td 3 2\n1 2\n2 3\n"},
           {"dimacs.txt", "c 1 2\np edge 3 2\ne 1 2\ne 2 3\n"},
           {"gset.txt", "3 2\n1 2 1\n2 3 1\n"},
           {"a.txt", "# note\n1\t2\n2 3\n2\t1\n"},
           {"a.edges", "1 2 {}\n2 3 {}\n"},
           {"a.csv", "\xEF\xBB\xBFSource,Target\n1,2\n,\n\"2\",3,\n"},
           {"a.csv", "My graph\n\nleft;right\n1;2\n2;3\n"},
           {"a.csv", "id,TARGET,source\n7,1,2\n8,3,2\n"},
           {"a.graph", "% note\n3 2\n2\n1 3\n2\n"},
           {"a.graph", "3 2 10\n9 2\n9 1 3\n9 2\n"},
           {"a.mtx", "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 2\n"},
           {"a.dot", "graph { 1 -- 2 -- 3 }"},
           {"a.dot",
            "graph \"g\" // {\n{ {rank=same; 1} subgraph s { 3 [label=\"{}\"] } 2 -- {1 3} }"},
           {"a.dot", "# note\rSTRICT Graph{rankdir=LR;Node[shape=box]1:e:n--<2>/* 4 */;3,1--2}\r"},
           {"a.dot", R"(graph { "" + "1" [label=<<b>]</b>>, x="\"]\\"]; 1 -- 2; "\
3" -- 2 })"},
           {"a.gv", "digraph { 1 -> 2; 3 -> 2 [color=red] }"},
           {"a.graphml", R"(<graphml><graph><node id="1"/><node id="2"/><node id="3"/>
              <edge source="1" target="2"/><edge source="3" target="2"/></graph></graphml>)"}}) {
    CAPTURE(text);
    CHECK(format_graph(read_text(name, text)) == "3: 1-2 2-3");
  }
}

TEST_CASE("weights keep their signs, zeros and fractions") {
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"a.mc", "3 2\n1 2 -1.5\n2 3 0\n"},
           {"a.col", "p edge 3 2\ne 1 2 -1.5\ne 2 3 0\n"},
           {"a.csv", "from;to;Weight\n1;2;-1,5\n2;3;0\n"},
           {"a.edges", "1 2 -15e-1\n2 3 +0\n2 1 -1.5\n"},
           {"a.graph", "3 2 1\n2 -1.5\n1 -1.5 3 0\n2 0\n"},
           {"a.mtx", "%%MatrixMarket matrix coordinate real general\n3 3 2\n2 1 -1.5\n3 2 0\n"},
           {"a.dot", "graph { 1 -- 2 [weight=-1.5]; 2 -- 3 [weight=0] }"},
           {"a.dot", "graph { 1 [weight=heavy]; 1 -- 2 [a=b; Weight=-15e-1]; 2--3 [][weight=0] }"},
           {"a.dot", "graph { edge [weight=0]; { edge [weight=\"-1.5\"]; 1 -- 2 } { 2 -- 3 } }"},
           {"a.edges", "1 2 {'color': 'red', 'weight': np.float64(-1.5)}\n2 3 {'weight': 0}\n"},
           {"a.graphml", R"(<graphml><key id="v" for="edge" attr.name="value"/>
              <key id="d" for="edge" attr.name="weight" attr.type="double"/>
              <key id="l" for="edge" attr.name="weight" attr.type="long"/><graph>
              <edge source="1" target="2"><data key="d">-1.5</data><data key="v">9</data></edge>
              <edge source="2" target="3"><data key="l">0</data></edge></graph></graphml>)"},
           {"a.graphml", R"(<graphml><graph>
              <edge source="1" target="2"><data key="weight">-1.5</data></edge>
              <edge source="2" target="3"><data key="weight">0</data></edge></graph></graphml>)"},
           {"a.graphml", R"(<graphml><key id="k" for="edge" attr.name="weight"><default>0</default>
              </key><graph><edge source="1" target="2"><data key="k">-1.5</data></edge>
              <edge source="2" target="3"/></graph></graphml>)"}}) {
    CAPTURE(text);
    CHECK(format_graph(read_text(name, text, true)) == "3: 1-2*-1.5 2-3*0");
  }
}

TEST_CASE("names and isolated vertices are kept") {
  for (const auto& [name, text, expected] : std::vector<FileCase>{
           {"a.col", "p edge 4 1\ne 1 2\n", "4: 1-2"},
           {"a.graph", "4 1\n\n3\n2\n\n", "4: 2-3"},
           {"a.dot", "graph { z; \"node\" -- { a -- b a } }", "4: a-b a-node b-node"},
           {"a.txt", "0 70\n70 900\n", "3: 0-70 70-900"},
           {"a.csv", "Ann Lee,\"Bo, Jr\"\nAnn Lee,Cy\n", "3: Ann Lee-Bo, Jr Ann Lee-Cy"}}) {
    CHECK(format_graph(read_text(name, text)) == expected);
  }
  CHECK(read_text("a.col", "p edge 2 3\ne 2 2\ne 1 2\ne 2 2\n").loops == std::vector{1});
}

TEST_CASE("a Matrix Market diagonal is no set of self loops") {
  const GraphFile file = read_text(
      "a.mtx", "%%MatrixMarket matrix coordinate real symmetric\n2 2 3\n1 1 4\n2 1 1\n2 2 4\n");
  CHECK(format_graph(file) == "2: 1-2");
  CHECK(file.loops.empty());
}

TEST_CASE("well-known formats that are not read are rejected by name") {
  for (const auto& [name, text, cause] : std::vector<FileCase>{
           {"a.txt", "% note\n*Vertices 2\n*Edges\n1 2\n", "Pajek"},
           {"a.txt", "graph\n[\n node [ id 1 ]\n]\n", "GML"},
           {"a.edges", "{\n \"nodes\": []\n}", "JSON"},
           {"a.adjlist", "1 2 3\n2 3 4\n", "adjacency list"},
           {"a.xlsx", std::string("PK\3\4\0", 5), "spreadsheet"},
           {"a.xml", "<?xml version='1.0'?><gexf><graph/></gexf>", "<gexf>"},
           {"a.txt", "c note\np cnf 3 1\n1 2 0\n", "CNF"},
           {"a.gr", "p hs 3 1\n1 2 3\n", "hitting set"},
           {"a.tsp", "NAME: a\nEDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n1 0 0\n", "TSPLIB"}}) {
    check_refused([&, name = name, text = text] { read_text(name, text); }, cause);
  }
}

TEST_CASE("a gzipped file reads like a plain one") {
  const TemporaryDirectory directory;
  const std::string path = directory.file("a.col", "p edge 3 2\ne 1 2\ne 2 3\n");
  REQUIRE(std::system(("gzip " + path).c_str()) == 0);
  CHECK(format_graph(read_graph(path + ".gz", "", false)) == "3: 1-2 2-3");
  REQUIRE(std::system(("head -c -6 " + path + ".gz > " + (directory / "cut.col.gz")).c_str()) == 0);
  check_refused([&] { read_graph(directory / "cut.col.gz", "", false); }, "unexpected end of file");
}

TEST_CASE("a damaged or ambiguous file is rejected with its line and the cause") {
  for (const auto& [name, text, cause] : std::vector<FileCase>{
           {"a.col", "p edge 3 3\ne 1 2\ne 2 3\n", "a.col, line 3: the header promises 3 edges"},
           {"half.col", "p edge 5 4\ne 1 2\ne 2 3\n", "cut short"},
           {"a.col", "p edge 3 2\ne 1 2\ne 2", "line 3: expected two vertices"},
           {"a.col", "p edge 3 1\ne 1 4\n", "line 2: a vertex is 4"},
           {"a.col", "e 1 2\n", "before the 'p' line"},
           {"a.col", "p edge 2000000000 1\ne 1 2\n", "outside the limits"},
           {"a.col", "", "is missing"},
           {"a.txt", "", "has no row with an edge"},
           {"a.txt", "3 3\n1 2 1\n2 3 1\n", "cut short"},
           {"a.txt", "3 2\n1 2 1\n2 3", "line 3"},
           {"a.txt", "3 2\n1 2\n2 3\n", "--format"},
           {"a.graph", "3 2\n2\n1 3\n", "cut short"},
           {"a.graph", "3 2\n2 3\n3\n2\n", "vertex 1 lists 2 as a neighbour, but 2 does not"},
           {"a.gr", "p any 3 1\n1 2 3\n", "two vertices and no weight"},
           {"a.edges", "a b\nc\n", "line 2"},
           {"a.edges", "a b\n#tag b\n", "may be a comment"},
           {"a.edges", "a b 1\nb a 2\n", "two weights"},
           {"a.edges", "a b 1\nb c nan\n", "not a number"},
           {"a.csv", "from;to;w\na;b;1,5\nb;c;1.200\n",
            "line 3: the weight is '1.200' among decimal commas"},
           {"a.csv", "person,friend\nAnn,Bo\nBo,Cy\n", "may be a header"},
           {"a.csv", std::string("a\0,\0b\0", 6), "UTF-16"},
           {"a.dot", "graph { a -- ", "expected a name, but the file ends"},
           {"a.dot", "graph {\na - b\n}", "line 2: this is not valid DOT"},
           {"a.dot", "graph {\na -- \"b\n}", "line 2: a quoted name does not end"},
           {"a.dot", "graph { a } graph { b }", "nothing after the graph"},
           {"a.dot", "graph { subgraph s { a } b -- subgraph s { } }", "opened before"},
           {"a.graphml", "<graphml>\n<graph>", "line 2: no element found"},
           {"a.graphml", "<graphml><graph><node id='a'><graph/></node></graph></graphml>",
            "nested graphs"},
           {"a.dot", "graph " + std::string(100'000, '{'), "nested over"}}) {
    check_refused([&, name = name, text = text] { read_text(name, text, true); }, cause);
  }
}

}  // namespace graft::test
