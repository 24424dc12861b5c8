// Edge lists as other programs and people write them.

#include "graph/graph_files.hpp"

namespace graft::test {
namespace {

void check_edges(const std::vector<FileCase>& cases, bool weighted) {
  for (const auto& [name, text, expected] : cases) {
    CAPTURE(text);
    std::string actual;
    CHECK_NOTHROW(actual = format_graph(read_text(name, text, weighted)));
    CHECK(actual == expected);
  }
}

}  // namespace

TEST_CASE("the header of an edge list is found, and no row of data is taken for one") {
  const std::string path = "3: 1-2 2-3";
  check_edges(
      {{"pandas.csv", ",source,target\n0,1,2\n1,2,3\n", path},
       {"pandas.csv", ",0,1\n0,1,2\n1,2,3\n", path},
       {"pandas.csv", ",Unnamed: 0,a,b\n0,0,1,2\n1,1,2,3\n", path},
       {"r.csv", "\"\",\"V1\",\"V2\"\n\"1\",1,2\n\"2\",2,3\n", path},
       {"r.txt", "\"from\" \"to\"\n\"1\" 1 2\n\"2\" 2 3\n", path},
       {"r.txt", "\"a\"\t\"b\"\n\"7\"\t1\t2\n\"9\"\t2\t3\n", path},
       {"gephi.csv", "Source,Target,Type,Id,Label,Start,End\n1,2,Undirected,0,,3,4\n2,3\n", path},
       {"osmnx.csv", "u,v,key,length\n1,2,0,5.5\n2,3,0,7\n", path},
       {"gtfs.txt", "transfer_type,from_stop_id,to_stop_id\n0,1,2\n0,2,3\n", path},
       {"numpy.txt", "# id source target\n0 1 2\n1 2 3\n", path},
       {"numpy.txt", "1.000e+00 2.000e+00\n2.000e+00 3.000e+00\n", path},
       {"excel.csv", "#,From,To\n1,1,2\n2,2,3\n", path},
       {"excel.csv", "sep=;\nRoads;;\nExported;2020\n;;\nfrom;to\n1;2\n2;3\n", path},
       {"snap.txt", "# Nodes: 3 Edges: 2\n#FromNodeId\tToNodeId\n1\t2\n2\t3\n", path},
       {"out.konect", "% sym unweighted\n% 2 3 3\n1 2 1 1200\n2 3 1 1300\n", path},
       {"a.txt", "A path of 3 vertices\n1 2 # first\n#1 3\n2 3\n", path},
       {"a.txt", "from | to\n-----+---\n1 | 2\n2 | 3\n", path},
       {"a.csv", "source,target\n1,2\n#1,3\n2,3\n", path},
       {"a.edges", "v1 v2\nv3 v4\n", "4: v1-v2 v3-v4"},
       {"a.csv", "node1,node2\nnode2,node3\n", "3: node1-node2 node2-node3"},
       {"a.edges", "node1 node2\na b\n", "2: a-b"},
       {"a.edges", "u v type\na b x\n", "2: a-b"},
       {"a.edges", "u v\nv w\n", "3: u-v v-w"},
       {"a.edges", "a b\nu v\n", "4: a-b u-v"},
       {"a.csv", "s,t\nt,u\nu,v\n", "4: s-t t-u u-v"},
       {"a.csv", "u,v,2\na,b,3\n", "4: a-b u-v"},
       {"a.edges", "source target\na b\n", "2: a-b"},
       {"a.csv", "# source,target\na,b\nc,d\n", "4: a-b c-d"},
       {"a.tsv", "\t# indented\n1\t2\n2\t3\n", path},
       {"a.edges", "hub 1\n1 2\n", "3: 1-2 1-hub"},
       {"a.csv", "source,target,weight\nsource,a,1\na,target,2\n", "3: a-source a-target"},
       {"a.csv", "person,friend,since\nAnn,Bo,2001\n", "2: Ann-Bo"}},
      false);
}

TEST_CASE("names may start with a comment mark, hold brackets or be written as decimals") {
  check_edges({{"a.csv", "from,to\n#a,#b\n# a comment, too\n%c,#a\n", "3: #a-#b #a-%c"},
               {"a.csv", "#a,b\nb,c\n", "3: #a-b b-c"},
               {"a.edges", "(0, 0) (0, 1) {}\n", "2: (0, 0)-(0, 1)"},
               {"a.csv", "from,to\n:(,a (b)\n", "2: :(-a (b)"},
               {"a.csv", "1,2.0\n2,1e+05\n100000,1\n", "3: 1-100000 1-2 100000-2"},
               {"a.edges", "1.1 1.10\n07 7\n", "4: 07-7 1.1-1.10"},
               {"a.edges", "% bip unweighted\n1 1\n1 2\n", "3: L1-R1 L1-R2"}},
              false);
}

TEST_CASE("a cut finds the one column of weights") {
  const std::string path = "3: 1-2*5 2-3*7";
  check_edges({{"a.csv", "1,2,5\n2,3,7\n", path},
               {"a.csv", "1,2,5\n2,3,7\n3,1,1\n", "3: 1-2*5 1-3 2-3*7"},
               {"a.csv", "id,from,to,kind,Distance (km)\n1,1,2,x,5\n2,2,3,x,7\n", path},
               {"a.csv", "source,target,year,edge_weight\n1,2,1999,5\n2,3,2001,7\n", path},
               {"a.csv", "FROMNODEID,TONODEID,idw,w\n1,2,x,5\n2,3,x,7\n", path},
               {"a.csv", "left,right,cost\n1,2,5\n2,3,7\n", path},
               {"a.csv", ",0,1,2\n0,1,2,5\n1,2,3,7\n", path},
               {"a.csv", "1,2,{'weight': 5, 'n': 1}\n2,3,{'weight': 7}\n", path},
               {"a.edges", "1 2 {'color': 'red'}\n2 3 {'weight': 7}\n", "3: 1-2 2-3*7"},
               {"a.csv", "source,target,id,type\n1,2,5,x\n2,3,7,x\n", "3: 1-2 2-3"}},
              true);
}

TEST_CASE("a table with several readings is rejected, with the option that settles it") {
  for (const auto& [name, text, cause] : std::vector<FileCase>{
           {"a.csv", "id,a,b\n1,10,11\n2,11,12\n", "--columns"},
           {"a.csv", "0,5,6\n1,5,7\n2,6,7\n", "row numbers"},
           {"a.txt", "\"1\" 5 6\n\"2\" 5 7\n\"3\" 6 7\n", "row numbers"},
           {"a.csv", "0,Ann,Bo\n1,Bo,Cy\n", "column 3 is no weight"},
           {"a.edges", "1 -> 2\n2 -> 3\n", "the two that hold whole numbers"},
           {"a.edges", "1 2 1 1200\n2 3 1 1300\n", "has 4 columns"},
           {"a.edges", "a b\nb c 3\nc d 4\n", "line 2: 3 fields"},
           {"a.txt", "(1, 2)\n(2, 3)\n", "has no row with an edge"},
           {"a.txt", "1 2 0,5\n2 3 1,5\n", "separator"},
           {"a.csv", "source,target\n1,2,5\n2,3,7\n", "3 fields where the header has 2"},
           {"a.csv", "source,target,cost,length\na,b,1,2\n", "could both be the weight"},
           {"a.csv", "source,target,year\na,b,1999\n", "'year' holds numbers"},
           {"a.csv", "source,source_id,target\na,1,b\n", "could both be the source"},
           {"a.csv", "who,project,start,end\na,b,1,2\n", "has 4 columns"},
           {"a.csv", "Id,Label\n1,Ann\n2,Bo\n", "'Label' does not seem to hold vertices"},
           {"a.csv", "from,to\n1,2\n3,NA\n", "missing value"},
           {"a.csv", "from,to,w\n1,2,1\nfrom,to,w\n2,3,1\n", "may be a header"},
           {"a.edges", "a b {'cost': 3}\n", "no 'weight'"},
           {"a.edges", "in out\nfrom to\nup down\n", "may be a header"},
           {"a.edges", "source a\nsource target\na target\nfrom to\n", "may be a header"},
           {"a.edges", "u v\na b\n", "may be a header"},
           {"a.txt", "gene1\tgene2\nA\tB\n", "may be a header"},
           {"a.txt", "a b\n1 5 6\n2 5 7\n3 6 7\n", "row numbers"},
           {"a.txt", "4\n1 2\n", "just the number 4"},
           {"a.txt", "#script.py\n# GMT Sat Jan 2\n# \na 1\nb {}\n", "adjacency list"},
           {"a.csv", "from,to\n1,2\n#3 Oak Ave,1\n", "may be a comment or a row"},
           {"a.csv", "1,0,1\n0,1,1\n1,1,0\n1,0,0\n0,1,0\n", "incidence matrix"},
           {"a.csv", "0.5,1,2\n0.7,2,3\n", "the two that hold whole numbers"},
           {"a.csv", "name,lat,lon\na,0.5,0.5\n", "the titles do not say"},
           {"a.edges", "s t cap\ns a 3\na t 4\n", "may be a header"},
           {"a.edges", "3 2\na b\nb c\n", "numbers of vertices and edges"},
           {"a.edges", "3 3 2\n1 2 0.5\n2 3 0.5\n", "numbers of vertices and edges"},
           {"a.txt", "0 1 1\n1 0 0\n1 0 0\n", "adjacency matrix"},
           {"a.txt", "999 1 2\n1 999 3\n2 3 999\n", "adjacency matrix"},
           {"a.csv", ",u,v\nu,0,1\nv,1,0\n", "adjacency matrix"}}) {
    CAPTURE(text);
    check_refused([&, name = name, text = text] { read_text(name, text, true); }, cause);
  }
}

TEST_CASE("--columns and --format say how to read a table") {
  const auto read_with_options = [](std::string_view text, const ReadOptions& options) {
    return format_graph(read_text("a.csv", text, options, {.edges = true}));
  };
  const std::string table = "no,Who,whom,year\n1,a,b,5\n2,b,c,7\n";
  CHECK(read_with_options(table, {.columns = {"who", "whom"}}) == "3: a-b b-c");
  CHECK(read_with_options(table, {.columns = {"2", "3", "year"}}) == "3: a-b*5 b-c*7");
  CHECK(read_with_options("0,1\n5,6\n", {.columns = {"0", "1"}}) == "2: 5-6");
  CHECK(read_with_options("0,1\n5,6\n", {.columns = {"1", "2"}}) == "4: 0-1 5-6");
  CHECK(read_with_options("a,b\nc,d\n", {.columns = {"a", "b"}}) == "2: c-d");
  CHECK(read_with_options("a,b\nc,d\n", {.format = "edges"}) == "4: a-b c-d");
  CHECK(read_with_options("3,2\n1,2\n2,3\n", {.format = "edges"}) == "3: 1-2 2-3");
  check_refused([&] { read_with_options(table, {.columns = {"who", "what"}}); },
                "no header has the titles");
  check_refused([&] { read_with_options(table, {.columns = {"2", "5"}}); }, "there is no column 5");
  check_refused([&] { read_with_options(table, {.columns = {"2", "who"}}); }, "chosen twice");
  check_refused([&] { read_with_options(table + table, {.columns = {"who", "whom"}}); },
                "line 4: the header is repeated");
  check_refused([&] { read_with_options(table, {.columns = {"2"}}); }, "two or three");
  check_refused([&] { read_with_options("p edge 1 0\n", {.columns = {"1", "2"}}); },
                "has no columns");
}

TEST_CASE("the reading of a table says which columns, header and weights it used") {
  CHECK(read_text("a.csv", "Roads\nid,from,to,cost\n1,a,b,5\n", true).reading ==
        InputDescription{
            {"columns", "source = 'from', target = 'to', weight = 'cost'; ignored: 'id'"},
            {"header", "id, from, to, cost"},
            {"skipped", "1 line of title or comment"},
            {"weights", "of the edges, from 'cost'"}});
}

}  // namespace graft::test
