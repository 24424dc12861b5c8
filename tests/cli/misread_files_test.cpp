// The files in tests/faults are easy to read as some other instance.

#include <format>

#include "support/shell.hpp"

namespace graft::test {
namespace {

ProcessResult solve_fault(const std::string& problem, const std::string& file,
                          const std::string& options = "--json") {
  return run_shell(TemporaryDirectory(), std::format("graft solve {} $SOURCE/tests/faults/{} {}",
                                                     problem, file, options));
}

struct Answer {
  std::string problem;
  std::string file;
  double objective = 0;
  int vertices = 0;
  int edges = 0;
};

}  // namespace

TEST_CASE("files that are easy to misread give their right answers") {
  for (const Answer& answer :
       std::vector<Answer>{{"max-cut", "networkx_mixed_weights.graphml", 19.5, 4, 3},
                           {"max-cut", "networkx-weights.edgelist", 15, 6, 6},
                           {"max-cut", "edge-weight-key.graphml", 11, 3, 3},
                           {"tsp", "column-idx.csv", 14, 4, 6},
                           {"max-cut", "cost4.csv", 12, 3, 3},
                           {"vertex-cover", "geom.dimacs", 1, 3, 2},
                           {"vertex-cover", "prefixed.graphml", 1, 2, 1},
                           {"vertex-cover", "hashedge.csv", 2, 5, 3},
                           {"vertex-cover", "src.csv", 2, 4, 3},
                           {"vertex-cover", "pandas-01.csv", 3, 8, 7},
                           {"vertex-cover", "letters.edges", 2, 5, 4},
                           {"independent-set", "tuples.edgelist", 2, 4, 4},
                           {"clique", "r-index.csv", 3, 6, 6},
                           {"coloring", "floatid.csv", 3, 3, 3},
                           {"coloring", "konect-bipartite.edges", 2, 6, 4},
                           {"tsp", "distance-matrix.csv", 165, 7, 21},
                           {"tsp", "fixed_old.tsp", 48, 4, 6},
                           {"tsp", "small-coordinates.tsp", 0, 8, 28},
                           {"tsp", "hashstops.csv", 40, 5, 10},
                           {"tsp", "gtfs.csv", 162.98, 7, 21}}) {
    const ProcessResult run = solve_fault(answer.problem, answer.file);
    INFO(answer.file, ": ", run.err);
    REQUIRE(run.status == 0);
    const nlohmann::json json = run.json();
    CHECK(json["status"] == "optimal");
    CHECK(json["objective"].get<double>() == doctest::Approx(answer.objective).epsilon(1e-4));
    CHECK(json["vertices"] == answer.vertices);
    CHECK(json["edges"] == answer.edges);
  }
}

TEST_CASE("files that are no list of edges are refused with what they are") {
  for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
           {"adjacency9.csv", "adjacency matrix"},
           {"pajek.net", "Pajek"},
           {"formula.cnf", "CNF"},
           {"hitting-set.hgr", "hypergraph"},
           {"count-line.edges", "numbers of vertices and edges"},
           {"asym.graph", "2 does not list 1"}}) {
    const ProcessResult run = solve_fault("vertex-cover", file);
    INFO(file, ": ", run.err);
    CHECK(run.status == 2);
    CHECK(run.has_error_text(cause));
  }
}

TEST_CASE("a title that starts with lat or long is no coordinate") {
  CHECK(solve_fault("tsp", "column-prefix.csv").has_error_text("--columns"));
  CHECK(
      solve_fault("tsp", "column-prefix.csv", "--columns pos_x,pos_y --json").json()["objective"] ==
      14);
}

TEST_CASE("the result says how a table was read") {
  CHECK(solve_fault("vertex-cover", "pandas-01.csv", "")
            .has_output_text("\nheader     none: the first row was read as an edge\n"));
  CHECK(solve_fault("vertex-cover", "pandas-01.csv", "--columns 0,1 --json").json()["edges"] == 6);
  const nlohmann::json reading = solve_fault("tsp", "gtfs.csv").json()["reading"];
  CHECK(reading["columns"] == "latitude = 'stop_lat', longitude = 'stop_lon', name = 'stop_name'");
  CHECK(reading["unit"] == "kilometres on the Earth's surface");
  CHECK(solve_fault("tsp", "small-coordinates.tsp").has_error_text("rounds every distance"));
  CHECK(
      solve_fault("coloring", "weighted.clq").has_error_text("ignores the file's vertex weights"));
}

}  // namespace graft::test
