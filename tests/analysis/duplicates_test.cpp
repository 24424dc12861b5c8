// Copies of an instance are recognised, and count once.

#include <format>
#include <numeric>
#include <set>

#include "cover/problem.hpp"
#include "graft/base/fingerprint.hpp"
#include "graft/evaluation/trial_file.hpp"
#include "graft/explain/explanation.hpp"
#include "graft/policies/shipped.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

/// A DIMACS text with its vertices numbered, and its lines listed, in a random order.
std::string renumber_graph(const Graph& graph, int seed) {
  Random random(seed, Stream::test);
  std::vector<int> numbers(graph.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  random.shuffle(numbers);
  std::vector<Edge> edges = graph.edges();
  random.shuffle(edges);
  std::string text = std::format("p edge {} {}\n", graph.size(), edges.size());
  for (const Edge& edge : edges) text += std::format("e {} {}\n", numbers[edge.u], numbers[edge.v]);
  return text;
}

}  // namespace

TEST_CASE("a fingerprint survives renumbering, and nothing else") {
  std::set<std::string> distinct;
  for (const char* family : {"er:n=40,p=0.2", "er:n=40,p=0.02", "ba:n=60,m=1", "lattice:side=5",
                             "lattice:side=6,dim=2", "lattice:side=36,dim=1"}) {
    Random random(1, Stream::test);
    const auto instance = cover::vertex_cover_problem()->generate(family, random);
    const std::string fingerprint = compute_fingerprint(instance->text());
    CHECK(distinct.insert(fingerprint).second);
    for (const int seed : {1, 2, 3}) {
      CHECK(compute_fingerprint(renumber_graph(*instance->sketch().graph, seed)) == fingerprint);
    }
  }
  // Counting neighbours cannot tell a hexagon from two triangles.
  for (const char* text :
       {"p edge 6 6\ne 1 2\ne 2 3\ne 3 4\ne 4 5\ne 5 6\ne 6 1\n",
        "p edge 6 6\ne 1 2\ne 2 3\ne 3 1\ne 4 5\ne 5 6\ne 6 4\n", "p edge 3 1\ne 1 2\n",
        "p edge 4 1\ne 1 2\n", "p edge 3 2\ne 1 2\ne 3 3\n", "p edge 3 1\nn 1 5\ne 1 2\n",
        "p edge 3 1\nn 3 5\ne 1 2\n", "3 2\n1 2 1\n2 3 1\n", "3 2\n1 2 1\n2 3 -1\n",
        "3 2\nno graph\n"}) {
    CHECK(distinct.insert(compute_fingerprint(text)).second);
  }
  CHECK(compute_fingerprint("3 2\n1 2 -1\n2 3 1\n") == compute_fingerprint("3 2\n1 2 1\n2 3 -1\n"));
  CHECK(compute_fingerprint("% a.dzn\nsolve satisfy;") ==
        compute_fingerprint("% b.dzn\nsolve satisfy;"));
}

TEST_CASE("explain holds out no copy of what it fits on") {
  const auto problem = cover::vertex_cover_problem();
  const auto explain_seeds = [&](const std::vector<int>& fitted, const std::vector<int>& held_out) {
    ExplainOptions options;
    options.solve.node_limit = 100;
    for (const auto& [list, seeds] :
         {std::pair(&options.fitted, fitted), std::pair(&options.held_out, held_out)}) {
      for (const int seed : seeds) {
        Random random(seed, Stream::test);
        list->push_back({"graph", problem->generate("er:n=30,p=0.3", random)});
      }
    }
    return explain(*problem, shipped_policy("cover", Objective::quality), options).text;
  };
  CHECK(explain_seeds({1, 1}, {1, 1}).starts_with("On 1 instance that it was fitted on"));
  CHECK(explain_seeds({1, 2, 3}, {3, 2, 1}).find("1 held-out graphs, with fits on 2") !=
        std::string::npos);
}

TEST_CASE("results merge only if their names stand for the same inputs") {
  const auto file = [](const std::string& instance, const TrialInputs& inputs) {
    return TrialFile{"tsp", {{instance, "my.formula", false, {}, 1, std::nullopt, inputs}}};
  };
  TrialFile all = file("a", {"f", "i", "b"});
  check_refused([&] { all.merge(file("a", {"g", "i", "b"}), "x"); }, "version of the instance a");
  check_refused([&] { all.merge(file("a", {"f", "i unweighted", "b"}), "x"); }, "other options");
  check_refused([&] { all.merge(file("c", {"g", "j", "c"}), "x"); }, "brancher my.formula");
  all.merge(file("copy", {"f", "j", "b"}), "x");
  all.merge(file("unrecorded", {}), "x");
  CHECK(all.trials.size() == 3);
  CHECK(all.get_distinct_trials().size() == 2);
}

}  // namespace graft::test
