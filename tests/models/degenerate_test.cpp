#include "problems.hpp"
#include "support/solving.hpp"

namespace graft::test {

TEST_CASE("degenerate instances get the right answer and status from every search") {
  struct Case {
    std::string file;
    std::string text;
    std::map<std::string, std::optional<double>> optima;
  };
  const auto graph = [](double cover, double set, double clique, double colours, double cut,
                        double balanced) -> decltype(Case::optima) {
    return {{"vertex-cover", cover}, {"independent-set", set}, {"clique", clique},
            {"coloring", colours},   {"max-cut", cut},         {"balanced-cut", balanced}};
  };
  const std::string cities = "TYPE: TSP\nEDGE_WEIGHT_TYPE: EUC_2D\nDIMENSION: ";
  const std::string matrix = "TYPE: ATSP\nEDGE_WEIGHT_TYPE: EXPLICIT\nDIMENSION: ";
  const std::vector<Case> cases{
      {"no vertices.mc", "0 0\n", graph(0, 0, 0, 0, 0, 0)},
      {"one vertex.mc", "1 0\n", graph(0, 1, 1, 1, 0, 0)},
      {"no edges.mc", "5 0\n", graph(0, 5, 1, 1, 0, 0)},
      {"only a loop.mc", "1 1\n1 1 4\n", graph(1, 0, 1, 1, 0, 0)},
      {"disconnected.mc", "6 4\n1 2 1\n2 3 1\n1 3 1\n4 5 1\n", graph(3, 3, 3, 3, 3, 3)},
      {"zero.mc", "3 3\n1 2 0\n2 3 0\n1 3 0\n", graph(2, 1, 3, 3, 0, 0)},
      {"negative.mc", "3 3\n1 2 -1\n2 3 -2\n1 3 -4\n", graph(2, 1, 3, 3, 0, -3)},
      {"no cities.tsp", cities + "0\n", {{"tsp", 0}}},
      {"one.csv", "3,4\n", {{"tsp", 0}}},
      {"two.csv", "0,0\n3,4\n", {{"tsp", 10}}},
      {"three.csv", "0,0\n3,4\n3,0\n", {{"tsp", 12}}},
      {"identical.csv", "1,1\n1,1\n1,1\n1,1\n1,1\n1,1\n1,1\n", {{"tsp", 0}}},
      {"two places.csv", "0,0\n3,4\n0,0\n3,4\n0,0\n3,4\n", {{"tsp", 10}}},
      {"two.atsp", matrix + "2\nEDGE_WEIGHT_SECTION\n0 1 5 0\n", {{"tsp", 6}}},
      {"negative.atsp",
       matrix + "3\nEDGE_WEIGHT_SECTION\n0 -1 -2 -3 0 -4 -5 -7 0\n",
       {{"tsp", -12}}},
      {"depot.txt", "1\n0\n0 5\n", {{"tsptw", 0}}},
      {"two.txt", "2\n0 2\n3 0\n0 9\n0 9\n", {{"tsptw", 5}}},
      {"zero.txt", "3\n0 0 0\n0 0 0\n0 0 0\n0 0\n0 0\n0 0\n", {{"tsptw", 0}}},
      {"out of reach.txt", "2\n0 2\n3 0\n0 9\n0 1\n", {{"tsptw", std::nullopt}}},
      {"late return.txt", "2\n0 2\n3 0\n0 4\n0 9\n", {{"tsptw", std::nullopt}}},
      {"reversed window.txt", "2\n0 2\n3 0\n0 99\n7 6\n", {{"tsptw", std::nullopt}}},
      {"clash.txt", "3\n0 1 1\n1 0 1\n1 1 0\n0 9\n1 1\n1 1\n", {{"tsptw", std::nullopt}}},
  };
  for (const auto& problem : stock_problems()) {
    for (const Case& each : cases) {
      if (!each.optima.contains(problem->name())) continue;
      const std::optional<double> optimum = each.optima.at(problem->name());
      const auto instance = read_test_instance(*problem, each.file, each.text);
      for (const char* name : {"learned", "rule", "afc"}) {
        for (const Search search :
             {Search::automatic, Search::dive, Search::bab, Search::lds, Search::lns}) {
          INFO(problem->name(), ", ", each.file, ", ", std::string(name), ", ", to_string(search));
          SolveOptions options;
          options.search = search;
          options.threads = search == Search::bab ? 2 : 1;
          const Result result = solve(*instance, Branchers::named(*problem, name), options);
          CHECK(result.objective.has_value() == optimum.has_value());
          if (search == Search::dive && result.status == Status::feasible) continue;
          CHECK(result.objective == optimum);
          CHECK(result.status == (optimum ? Status::optimal : Status::infeasible));
        }
      }
    }
  }
}

}  // namespace graft::test
