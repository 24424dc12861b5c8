// graft::solve() on users' spaces, against brute force.

#include <gecode/driver.hh>

#include "spaces/puzzle.hpp"

namespace graft::test {
namespace {

using Gecode::Space;

// Gecode works out the width of a domain in a signed integer, whose overflow the sanitizers refuse.
#ifdef __SANITIZE_ADDRESS__
constexpr int most = Gecode::Int::Limits::max / 2;
#else
constexpr int most = Gecode::Int::Limits::max;
#endif

/// Limits nodes and not time, so that a run on one thread repeats.
SolveOptions by_nodes(Search search = Search::automatic, int threads = 1) {
  SolveOptions options;
  options.search = search;
  options.time_limit = 0;
  options.node_limit = 200'000;
  options.threads = threads;
  return options;
}

/// graft refuses the brancher "own" for a model that has none, so this adds one for a variable.
Post suiting(const std::string& brancher, const Post& post) {
  if (brancher != "own") return post;
  return [post](Space& home, Variables& v) {
    post(home, v);
    by_gecode(home, v.ints(0, 1));
  };
}

/// Checks that a result is true of the puzzle and, if it `proves`, final.
void check_result(const Result& result, const Puzzle& puzzle, bool maximum, bool proves = true) {
  const std::optional<int> optimum = puzzle.optimum(maximum);
  if (!optimum) {
    CHECK(result.status == Status::infeasible);
    CHECK(!result.space);
    return;
  }
  REQUIRE(result.space);
  const Values values = variables_of(*result.space).values();
  CHECK(puzzle.solutions.contains(values));
  CHECK(result.objective == puzzle.cost.of(values));
  if (result.bound) CHECK((maximum ? *result.bound >= *optimum : *result.bound <= *optimum));
  if (!proves && result.status == Status::feasible) return;
  CHECK(result.status == Status::optimal);
  CHECK(result.objective == optimum);
  CHECK(result.bound == optimum);
}

/// Checks the minimum of a few puzzles under each kind of brancher.
void check_minima(const Post& post) {
  for (const std::string brancher : {"own", "rule", "untrained", "afc"}) {
    for (unsigned int seed = 0; seed < 5; ++seed) {
      INFO(brancher, ", seed ", seed);
      const Puzzle puzzle(seed, seed == 0);
      const SolveOptions options = by_nodes(seed % 2 == 0 ? Search::bab : Search::automatic);
      auto space = std::make_unique<Minimizing>(puzzle, suiting(brancher, post));
      check_result(solve(std::move(space), options, brancher), puzzle, false);
    }
  }
}

TEST_CASE("every search and brancher solves a user's space") {
  std::vector<std::string> branchers{"", "own", "rule", "untrained"};
  branchers.insert(branchers.end(), gecode_brancher_names.begin(), gecode_brancher_names.end());
  unsigned int run = 0;
  for (const auto& branching : complete_branchings()) {
    for (const std::string& brancher : branchers) {
      for (const Search search :
           {Search::automatic, Search::dive, Search::bab, Search::lds, Search::lns}) {
        ++run;
        INFO(branching.first, ", ", brancher, ", ", to_string(search), ", run ", run);
        const Puzzle puzzle(run, run % 11 == 0);
        const bool maximum = run % 2 == 0;
        const Post post = suiting(brancher, branching.second);
        std::unique_ptr<Space> space;
        if (maximum) space = std::make_unique<Maximizing>(puzzle, post);
        if (!maximum) space = std::make_unique<Minimizing>(puzzle, post);
        const SolveOptions options = by_nodes(search, run % 3 == 0 ? 3 : 1);
        check_result(solve(std::move(space), options, brancher), puzzle, maximum,
                     search != Search::dive);
      }
    }
  }
}

TEST_CASE("a space without a cost is solved once") {
  for (const auto& branching : complete_branchings()) {
    for (unsigned int seed = 0; seed < 3; ++seed) {
      INFO(branching.first, ", seed ", seed);
      const Puzzle puzzle(seed, seed == 0);
      const Result result = solve(std::make_unique<Satisfying>(puzzle, branching.second),
                                  by_nodes(Search::automatic, 1 + static_cast<int>(seed)));
      CHECK(result.status == (puzzle.solutions.empty() ? Status::infeasible : Status::optimal));
      if (result.space) CHECK(puzzle.solutions.contains(variables_of(*result.space).values()));
    }
  }
}

TEST_CASE("the objective may be a script's, or be named at any point of the constructor") {
  const Puzzle puzzle(3);
  const Gecode::Options script("puzzle");
  using Script = PuzzleSpace<Gecode::IntMaximizeScript>;
  check_result(solve(std::make_unique<Script>(puzzle, by_rule, script), by_nodes()), puzzle, true);
  const Post first = [](Space& home, Variables& v) {
    graft::maximize(home, v.total);
    by_rule(home, v);
  };
  check_result(solve(std::make_unique<Satisfying>(puzzle, first), by_nodes()), puzzle, true);
  const Post last = [](Space& home, Variables& v) {
    by_policy(home, v);
    home.status();
    graft::minimize(home, v.total);
  };
  check_result(solve(std::make_unique<Satisfying>(puzzle, last), by_nodes()), puzzle, false);
}

TEST_CASE("a space that fails while it is built is infeasible") {
  for (const int moment : {0, 1, 2}) {
    const Post post = [&](Space& home, Variables& v) {
      if (moment == 0) home.fail();
      by_policy(home, v);
      graft::name_variables(home, "x");
      if (moment == 1) home.fail();
      if (moment == 2) Gecode::rel(home, v.total == 999);
    };
    for (const std::string brancher : {"", "own", "untrained", "afc"}) {
      auto space = std::make_unique<Minimizing>(Puzzle(1), suiting(brancher, post));
      CHECK(solve(std::move(space), {}, brancher).status == Status::infeasible);
    }
    Minimizing root(Puzzle(1), post);
    CHECK(found_by(Gecode::BAB<Minimizing>(&root)).empty());
  }
}

TEST_CASE("the model's own branchers decide what graft's variables leave open") {
  SUBCASE("some variables") {
    check_minima([](Space& home, Variables& v) {
      graft::branch(home, v.b);
      Gecode::branch(home, v.x, Gecode::INT_VAR_ACTION_MAX(), Gecode::INT_VAL_MED());
    });
  }
  SUBCASE("all variables") {
    check_minima([](Space& home, Variables& v) {
      graft::branch(home, Gecode::IntVarArgs());
      by_gecode(home, v.x);
      by_gecode(home, v.b);
    });
  }
  SUBCASE("a set") {
    check_minima([](Space& home, Variables& v) {
      const Gecode::SetVar chosen(home, Gecode::IntSet::empty, 0, v.b.size() - 1);
      Gecode::channel(home, v.b, chosen);
      graft::branch(home, v.x);
      Gecode::branch(home, chosen, Gecode::SET_VAL_MAX_INC());
    });
  }
  SUBCASE("with a function that reads the decisions") {
    check_minima([](Space& home, Variables& v) {
      graft::branch(home, v.b);
      by_gecode(home, v.b);
      graft::branch(home, v.x);
      const auto value = [](const Space& clone, const Gecode::IntVar& x, int /*position*/) {
        return variables_of(clone).b[0].val() == 1 ? x.min() : x.max();
      };
      Gecode::branch(home, v.x, Gecode::INT_VAR_NONE(), Gecode::INT_VAL(value));
    });
  }
}

TEST_CASE("every brancher leaves what a filter refuses to the model's next brancher") {
  const Post post = [](Space& home, Variables& v) {
    v.x = Gecode::IntVarArray(home, 4, 0, 2);
    graft::branch(home, v.x, [](const auto&, const auto&, int i) { return i % 2 == 1; });
    Gecode::branch(home, [](Space& clone) {
      const Gecode::IntVarArray& x = variables_of(clone).x;
      if (x[0].size() < 3 || x[2].size() < 3 || !x[1].assigned() || !x[3].assigned()) clone.fail();
    });
  };
  for (const std::string brancher : {"rule", "untrained", "input-order", "afc", "chb", "random"}) {
    INFO(brancher);
    CHECK(solve(std::make_unique<Satisfying>(Puzzle(3), post), by_nodes(), brancher).status ==
          Status::optimal);
  }
}

TEST_CASE("Gecode::assign proves nothing about the values that it skips") {
  const Post post = [](Space& home, Variables& v) {
    by_rule(home, v);
    Gecode::assign(home, v.x, Gecode::INT_ASSIGN_MIN());
  };
  int unproved = 0;
  for (unsigned int seed = 1; seed < 12; ++seed) {
    const Puzzle puzzle(seed);
    check_result(solve(std::make_unique<Minimizing>(puzzle, post), by_nodes()), puzzle, false);
    const Result own =
        solve(std::make_unique<Minimizing>(puzzle, post), by_nodes(Search::bab), "own");
    if (own.status != Status::unknown) check_result(own, puzzle, false, false);
    unproved += static_cast<int>(own.status != Status::optimal);
  }
  CHECK(unproved > 0);
}

TEST_CASE("a cost that the decisions only bound is proved optimal") {
  const auto loosen = [](Space& home, Variables& v) {
    const Gecode::IntVar above(home, -most, most);
    Gecode::rel(home, above, Gecode::IRT_GQ, v.total);
    v.total = above;
    by_rule(home, v);
  };
  check_minima(loosen);
  check_minima([&](Space& home, Variables& v) {
    loosen(home, v);
    by_gecode(home, v.x);
    by_gecode(home, v.b);
    Gecode::assign(home, v.total, Gecode::INT_ASSIGN_MIN());
  });
}

TEST_CASE("a model that breaks symmetries in its brancher keeps its optimum") {
  const Post colour_a_wheel = [](Space& home, Variables& v) {
    v.x = Gecode::IntVarArray(home, 8, 0, 7);
    v.total = Gecode::IntVar(home, 0, 8);
    for (int i = 0; i < 7; ++i) Gecode::distinct(home, {v.x[i], v.x[(i + 1) % 7], v.x[7]});
    Gecode::nvalues(home, v.x, Gecode::IRT_EQ, v.total);
    Gecode::rel(home, v.x, Gecode::IRT_LQ, 4);
    Gecode::Symmetries symmetries;
    symmetries << Gecode::ValueSymmetry(Gecode::IntArgs::create(5, 0));
    graft::branch(home, v.x);
    Gecode::branch(home, v.x, Gecode::INT_VAR_NONE(), Gecode::INT_VAL_MIN(), symmetries);
  };
  for (const std::string brancher : {"own", "rule", "untrained", "afc"}) {
    const Result result =
        solve(std::make_unique<Minimizing>(Puzzle(1), colour_a_wheel), by_nodes(), brancher);
    CHECK(result.status == Status::optimal);
    CHECK(result.objective == 4);
  }
}

TEST_CASE("domains may span all of Gecode's integers") {
  const Post post = [](Space& home, Variables& v) {
    const Gecode::IntSet far_apart({{-most, -most + 2}, {-5, 5}, {most - 2, most}});
    v.x = Gecode::IntVarArray(home, 3, -most, most);
    Gecode::dom(home, v.x[1], far_apart);
    Gecode::rel(home, v.x, Gecode::IRT_LE);
    v.total = v.x[1];
    graft::branch(home, v.x, random_policy());
  };
  for (const std::string brancher : {"rule", "learned"}) {
    INFO(brancher);
    const Result low = solve(std::make_unique<Minimizing>(Puzzle(1), post), by_nodes(), brancher);
    CHECK(low.status == Status::optimal);
    CHECK(low.objective == -most + 1);
    const Result high = solve(std::make_unique<Maximizing>(Puzzle(1), post), by_nodes(), brancher);
    CHECK(high.status == Status::optimal);
    CHECK(high.objective == most - 1);
  }
}

}  // namespace
}  // namespace graft::test
