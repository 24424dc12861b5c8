// Searches long enough for the general encoding to score only shortlists, and models large enough
// for neighbourhoods to fix most variables.

#include "graft/search/engines.hpp"
#include "spaces/puzzle.hpp"

namespace graft::test {
namespace {

TEST_CASE("a long enumeration finds each way to place ten queens once") {
  for (const int threads : {1, 3}) {
    Satisfying root(Puzzle(3), [](Gecode::Space& home, Variables& v) {
      constexpr int size = 10;
      v.x = Gecode::IntVarArray(home, size, 0, size - 1);
      v.b = Gecode::BoolVarArray(home, 1, 0, 1);
      for (const int slope : {-1, 0, 1})
        Gecode::distinct(home, Gecode::IntArgs::create(size, 0, slope), v.x);
      Gecode::rel(home, v.b[0] == (v.x[0] < v.x[1]));
      graft::branch(home, v.b);
      graft::branch(home, v.ints(0, 2));
      graft::branch(home, v.x, random_policy());
    });
    Gecode::Search::Options options;
    options.threads = threads;
    const std::vector<Values> found = found_by(*dfs_engine(&root, options));
    CHECK(found.size() == 724);
    CHECK(std::set(found.begin(), found.end()).size() == 724);
  }
}

/// The heaviest set of a ring's vertices with no two neighbours, of which some are integers.
void weighted_ring(Gecode::Space& home, Variables& v) {
  constexpr int size = 28;
  v.b = Gecode::BoolVarArray(home, size, 0, 1);
  v.x = Gecode::IntVarArray(home, size / 2, 0, 1);
  v.total = Gecode::IntVar(home, 0, 1000);
  Gecode::IntArgs weights;
  for (int i = 0; i < size; ++i) {
    weights << 1 + (i * i % 17);
    Gecode::rel(home, !(v.b[i] && v.b[(i + 1) % size]));
    Gecode::rel(home, !(v.b[i] && v.b[(i + 5) % size]));
    if (i < size / 2) Gecode::channel(home, v.b[i], v.x[i]);
  }
  Gecode::linear(home, weights, v.b, Gecode::IRT_EQ, v.total);
}

TEST_CASE("neighbourhoods and proofs in turn agree with Gecode's branch and bound") {
  Maximizing plain(Puzzle(3), [](Gecode::Space& home, Variables& v) {
    weighted_ring(home, v);
    by_gecode(home, v.b);
  });
  int optimum = 0;
  Gecode::BAB<Maximizing> engine(&plain);
  while (const auto solved = std::unique_ptr<Maximizing>(engine.next()))
    optimum = solved->total.val();

  const Post post = [](Gecode::Space& home, Variables& v) {
    weighted_ring(home, v);
    graft::branch(home, v.b.slice(v.x.size()));
    graft::branch(home, v.x);
    by_gecode(home, v.b);
  };
  for (const std::string brancher : {"own", "rule", "untrained", "afc"}) {
    for (const int threads : {1, 3}) {
      INFO(brancher, " on ", threads);
      SolveOptions options;
      options.time_limit = 0;
      options.node_limit = 1'000'000;
      options.threads = threads;
      const auto run = [&] {
        return solve(std::make_unique<Maximizing>(Puzzle(3), post), options, brancher);
      };
      const Result result = run();
      CHECK(result.status == Status::optimal);
      CHECK(result.objective == optimum);
      REQUIRE(result.space);
      CHECK(variables_of(*result.space).total.val() == optimum);
      CHECK(result.solution.front() == variables_of(*result.space).x[0].val());
      if (threads == 1) CHECK(run().nodes == result.nodes);
    }
  }
}

}  // namespace
}  // namespace graft::test
