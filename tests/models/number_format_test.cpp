// Checksums in checkpoints and result files are computed from these spellings.

#include <limits>

#include "graft/base/text.hpp"
#include "graft/graph/graph_file.hpp"
#include "support/support.hpp"
#include "tsp/cities.hpp"
#include "tsptw/timetable.hpp"

namespace graft::test {

TEST_CASE("format_number uses an exponent only below 1e-4 and from 1e16 on") {
  CHECK(format_number(0.0) == "0");
  CHECK(format_number(-0.0) == "-0");
  CHECK(format_number(100000.0) == "100000");
  CHECK(format_number(-2.5e15) == "-2500000000000000");
  CHECK(format_number(9999999999999998.0) == "9999999999999998");
  CHECK(format_number(1e16) == "1e+16");
  CHECK(format_number(12345678901234567890.0) == "1.2345678901234567e+19");
  CHECK(format_number(0.0001) == "0.0001");
  CHECK(format_number(0.00009) == "9e-05");
  CHECK(format_number(0.1 + 0.2) == "0.30000000000000004");
  CHECK(format_number(-std::numeric_limits<double>::min()) == "-2.2250738585072014e-308");
  CHECK(format_number(std::numeric_limits<double>::infinity()) == "inf");
}

TEST_CASE("format_number gives a float only the digits that identify it") {
  CHECK(format_number(0.1F) == "0.1");
  CHECK(format_number(0.0001F) == "0.0001");
  CHECK(format_number(12345678848.0F) == "12345679000");
  CHECK(format_number(std::numeric_limits<float>::quiet_NaN()) == "nan");
  CHECK(join(std::vector{1e5F, 0.1F}, ",") == "100000,0.1");
}

TEST_CASE("instance writers spell round numbers without an exponent") {
  const TemporaryDirectory directory;
  const std::string graph = "p edge 2 1\nn 1 100000\nn 2 0.0001\ne 1 2 3000000\n";
  const GraphFile file = read_graph(directory.file("graph.dimacs", graph), {}, {true, true});
  CHECK(format_graph_file(file.graph, true, file.vertex_weights) == graph);

  const std::string timetable = "2\n0 100000\n200000 0\n0 9000000\n100000 7000000\n";
  CHECK(tsptw::format_timetable(tsptw::read_timetable(directory.file("stops.txt", timetable))) ==
        timetable);

  const std::string header = "NAME : graft\nTYPE : TSP\nDIMENSION : 3\nEDGE_WEIGHT_TYPE : ";
  for (const std::string body :
       {"EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 100000 0\n3 0 2000000\nEOF\n",
        "EXPLICIT\nEDGE_WEIGHT_FORMAT : FULL_MATRIX\nEDGE_WEIGHT_SECTION\n"
        " 0 100000 200000\n 100000 0 300000\n 200000 300000 0\nEOF\n"}) {
    const std::string path = directory.file("cities.tsp", header + body);
    CHECK(tsp::format_tsplib(tsp::read_cities(path, {})) == header + body);
  }
}

}  // namespace graft::test
