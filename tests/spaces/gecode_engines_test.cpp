// graft::branch() in users' spaces, under Gecode's own engines.

#include <format>
#include <gecode/driver.hh>
#include <sstream>

#include "graft/brancher/brancher.hpp"
#include "graft/search/engines.hpp"
#include "spaces/puzzle.hpp"

namespace graft::test {
namespace {

Gecode::Search::Options with_copy_distance(unsigned int distance, bool adaptive = true) {
  Gecode::Search::Options options;
  options.c_d = distance;
  options.a_d = adaptive ? 2 : distance + 1;
  return options;
}

Gecode::Search::Options with_restarts() {
  Gecode::Search::Options options;
  options.cutoff = Gecode::Search::Cutoff::luby(1);
  options.nogoods_limit = 64;
  return options;
}

/// Posts its branchers anew in each asset of a portfolio, or in each restart.
struct LateBranching : Minimizing {
  explicit LateBranching(const Puzzle& puzzle) : Minimizing(puzzle, [](auto&, auto&) {}) {}
  LateBranching(LateBranching& other) = default;
  Gecode::Space* copy() override { return new LateBranching(*this); }
  bool slave(const Gecode::MetaInfo& info) override {
    (info.type() == Gecode::MetaInfo::PORTFOLIO && info.asset() == 1 ? by_policy : by_rule)(*this,
                                                                                            *this);
    return true;
  }
};

TEST_CASE("Gecode's DFS and BAB are right with graft::branch at every copy distance") {
  for (const auto& branching : complete_branchings()) {
    for (unsigned int seed = 0; seed < 8; ++seed) {
      INFO(branching.first, ", seed ", seed);
      const Puzzle puzzle(seed, seed == 0);
      const std::array<unsigned int, 4> distances{1, 3, 100, 100};
      const auto options = with_copy_distance(distances.at(seed % 4), seed % 4 != 3);
      Satisfying all(puzzle, branching.second);
      CHECK(in_any_order(found_by(Gecode::DFS<Satisfying>(&all, options))) == puzzle.solutions);
      Maximizing best(puzzle, branching.second);
      CHECK(last_cost(puzzle, found_by(Gecode::BAB<Maximizing>(&best, options))) ==
            puzzle.optimum(true));
    }
  }
}

// Gecode's own parallel engines can end early, whatever the brancher, so these are the patched
// ones.
TEST_CASE("parallel DFS and BAB are right with graft::branch") {
  for (const auto& branching : complete_branchings()) {
    INFO(branching.first);
    const Puzzle puzzle(3);
    auto options = with_copy_distance(3);
    options.threads = 3;
    Satisfying all(puzzle, branching.second);
    CHECK(in_any_order(found_by(*dfs_engine(&all, options))) == puzzle.solutions);
    Minimizing best(puzzle, branching.second);
    CHECK(last_cost(puzzle, found_by(*bab_engine(&best, options))) == puzzle.optimum());
  }
}

TEST_CASE("restarts with no-goods reach the optimum, and the same way each time") {
  for (const auto& branching : complete_branchings()) {
    for (unsigned int seed = 0; seed < 5; ++seed) {
      INFO(branching.first, ", seed ", seed);
      const Puzzle puzzle(seed, seed == 0);
      const auto run = [&] {
        Minimizing root(puzzle, branching.second);
        return found_by(Gecode::RBS<Minimizing, Gecode::BAB>(&root, with_restarts()));
      };
      const std::vector<Values> found = run();
      CHECK(last_cost(puzzle, found) == puzzle.optimum());
      CHECK(found == run());
    }
  }
}

TEST_CASE("graft::branch may be posted in slave(), for restarts and portfolios") {
  for (unsigned int seed = 0; seed < 4; ++seed) {
    const Puzzle puzzle(seed, seed == 0);
    LateBranching restarted(puzzle);
    auto options = with_restarts();
    options.nogoods_limit = 0;  // The master has no brancher to make them.
    CHECK(last_cost(puzzle, found_by(Gecode::RBS<LateBranching, Gecode::BAB>(
                                &restarted, options))) == puzzle.optimum());
    LateBranching shared(puzzle);
    Gecode::Search::Options portfolio;
    portfolio.assets = 3;
    portfolio.slice = 2;
    CHECK(last_cost(puzzle, found_by(Gecode::PBS<LateBranching, Gecode::BAB>(
                                &shared, portfolio))) == puzzle.optimum());
  }
}

// LDS needs the same tree in each probe to find every solution once. As with AFC, it does not get
// it.
TEST_CASE("Gecode's LDS finds solutions with graft::branch") {
  const Puzzle puzzle(3);
  for (const Post post : {by_rule, by_policy}) {
    Satisfying root(puzzle, post);
    Gecode::Search::Options options;
    options.d_l = 4;
    const std::vector<Values> found = found_by(Gecode::LDS<Satisfying>(&root, options));
    CHECK(!found.empty());
    CHECK(
        std::ranges::all_of(found, [&](const Values& v) { return puzzle.solutions.contains(v); }));
  }
}

TEST_CASE("restarts that all have the same cutoff do not repeat one tree") {
  std::set<std::string> first_moves;
  const auto record = [&](const Gecode::Space&, const Gecode::Brancher&, unsigned int,
                          const Gecode::IntVar&, int i, const int& value,
                          std::ostream&) { first_moves.insert(std::format("{}={}", i, value)); };
  Satisfying root(Puzzle(1), [&](Gecode::Space& home, Variables&) {
    const Gecode::IntVarArgs pigeons(home, 7, 0, 5);
    Gecode::distinct(home, pigeons);
    graft::branch(home, pigeons, nullptr, record);
  });
  REQUIRE(root.status() == Gecode::SS_BRANCH);
  for (int restart = 0; restart < 100; ++restart) {
    const std::unique_ptr<Gecode::Space> slave(root.clone());
    const std::unique_ptr<const Gecode::Choice> choice(slave->choice());
    std::ostringstream unused;
    slave->print(*choice, 0, unused);
  }
  CHECK(first_moves.size() > 1);
}

TEST_CASE("Gecode's driver runs a script that calls graft::branch") {
  struct Script : PuzzleSpace<Gecode::IntMinimizeScript> {
    explicit Script(const Gecode::Options& options) : PuzzleSpace(Puzzle(3), by_policy, options) {}
    Script(Script& other) = default;
    Gecode::Space* copy() override { return new Script(*this); }
    void print(std::ostream& out) const override { out << "total " << total << ".\n"; }
  };
  const TemporaryDirectory directory;
  Gecode::Options options("puzzle");
  options.solutions(0);
  options.restart(Gecode::RM_LUBY);
  options.restart_scale(2);
  options.nogoods(true);
  options.interrupt(false);
  options.out_file((directory / "out").c_str());
  options.log_file((directory / "log").c_str());
  Gecode::IntMinimizeScript::run<Script, Gecode::BAB, Gecode::Options>(options);
  const std::string printed = read_file(directory / "out");
  CHECK(printed.substr(printed.rfind("total"))
            .starts_with(std::format("total {}.", *Puzzle(3).optimum())));
}

TEST_CASE("graft::branch leaves alone what its filter refuses, and counts from 0 in each call") {
  Satisfying root(Puzzle(1), [](Gecode::Space& home, Variables& v) {
    v.x = Gecode::IntVarArray(home, 3, 0, 2);
    v.b = Gecode::BoolVarArray(home, 3, 0, 1);
    graft::branch(home, v.b, [](const auto&, const auto&, int i) { return i == 0; });
    graft::branch(home, v.x, random_policy(),
                  [](const auto&, const auto&, int i) { return i > 0; });
  });
  Gecode::DFS<Satisfying> engine(&root);
  int count = 0;
  for (; const auto solved = std::unique_ptr<Satisfying>(engine.next()); ++count) {
    CHECK((solved->x[0].size() == 3 && solved->b[1].none() && solved->b[2].none()));
  }
  CHECK(count == 2 * 3 * 3);
}

TEST_CASE("tracers show graft's choices through the print functions") {
  const Puzzle puzzle(3);
  std::ostringstream commits;
  std::ostringstream nodes;
  Gecode::StdTracer tracer(commits);
  Gecode::StdSearchTracer search_tracer(nodes);
  Satisfying root(puzzle, [&](Gecode::Space& home, Variables& v) {
    graft::branch(
        home, v.b, nullptr,
        [](const Gecode::Space&, const Gecode::Brancher&, unsigned int, const Gecode::BoolVar&,
           int i, const int&, std::ostream& out) { out << "bit" << i; });
    graft::branch(home, v.x, random_policy());
    graft::name_variables(home, "number");
    Gecode::trace(home, Gecode::TE_COMMIT | Gecode::TE_POST, tracer);
  });
  Gecode::Search::Options options;
  options.tracer = &search_tracer;
  CHECK(in_any_order(found_by(Gecode::DFS<Satisfying>(&root, options))) == puzzle.solutions);
  CHECK(commits.str().find("commit") != std::string::npos);
  CHECK(nodes.str().find("bit2") != std::string::npos);
  CHECK(nodes.str().find("number[") != std::string::npos);
}

TEST_CASE("graft::branch joins a brancher group, and works on a clone") {
  const Puzzle puzzle(3);
  Gecode::BrancherGroup group;
  Satisfying root(puzzle, [&](Gecode::Space& home, Variables& v) {
    graft::branch(group(home), v.x);
    graft::branch(home, v.b);
  });
  CHECK(group.size(root) == 1);
  REQUIRE(root.status() == Gecode::SS_BRANCH);
  const std::unique_ptr<Satisfying> clone(static_cast<Satisfying*>(root.clone()));
  group.kill(*clone);
  graft::branch(*clone, clone->x, random_policy());
  CHECK(in_any_order(found_by(Gecode::DFS<Satisfying>(clone.get()))) == puzzle.solutions);
}

TEST_CASE("the general rule works as a scorer of the user's own") {
  const Puzzle puzzle(3);
  Satisfying root(puzzle, [](Gecode::Space& home, Variables& v) {
    graft::branch(home, v.x, std::make_shared<const Scorer>(make_general_rule()));
    by_gecode(home, v.b);
  });
  CHECK(in_any_order(found_by(Gecode::DFS<Satisfying>(&root))) == puzzle.solutions);
}

}  // namespace
}  // namespace graft::test
