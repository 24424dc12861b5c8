// Spaces for which graft::solve() could not vouch for its answer.

#include "spaces/puzzle.hpp"

namespace graft::test {
namespace {

/// Has an objective that only its constrain() knows.
struct Constraining : Satisfying {
  using Satisfying::Satisfying;
  Constraining(Constraining& other) = default;
  Gecode::Space* copy() override { return new Constraining(*this); }
  void constrain(const Gecode::Space& best) override {
    Gecode::rel(*this, total < variables_of(best).total.val());
  }
};

struct Lexicographic : Gecode::IntLexMinimizeSpace {
  Lexicographic() : x(*this, 2, 0, 3) { graft::branch(*this, x); }
  Lexicographic(Lexicographic& other) : IntLexMinimizeSpace(other) { x.update(*this, other.x); }
  Gecode::Space* copy() override { return new Lexicographic(*this); }
  Gecode::IntVarArgs cost() const override { return x; }
  Gecode::IntVarArray x;
};

struct Fractional : Gecode::FloatMaximizeSpace {
  Fractional() : share(*this, 0, 3) { graft::branch(*this, Gecode::IntVarArgs(*this, 2, 0, 3)); }
  Fractional(Fractional& other) : FloatMaximizeSpace(other) { share.update(*this, other.share); }
  Gecode::Space* copy() override { return new Fractional(*this); }
  Gecode::FloatVar cost() const override { return share; }
  Gecode::FloatVar share;
};

TEST_CASE("an objective that graft cannot see is refused") {
  const std::string advice = "graft::minimize";
  check_refused([] { solve(std::make_unique<Constraining>(Puzzle(3), by_rule)); }, advice);
  const Post open_objective = [](Gecode::Space& home, Variables& v) {
    v.total = Gecode::IntVar(home, 0, 5);
    by_rule(home, v);
  };
  check_refused([&] { solve(std::make_unique<Constraining>(Puzzle(3), open_objective)); }, advice);
  check_refused([] { solve(std::make_unique<Lexicographic>()); }, advice);
  check_refused([] { solve(std::make_unique<Fractional>()); }, advice);
}

TEST_CASE("a cost is not guessed while constraints on other variables are undecided") {
  const Post post = [](Gecode::Space& home, Variables& v) {
    const Gecode::IntVarArgs hidden(home, 4, 0, 9);
    v.total = Gecode::IntVar(home, 2, 9);
    Gecode::distinct(home, hidden);
    Gecode::rel(home, hidden, Gecode::IRT_LQ, v.total);
    by_rule(home, v);
  };
  check_refused([&] { solve(std::make_unique<Minimizing>(Puzzle(3), post)); }, "undecided");
}

TEST_CASE("a space must name its decisions, and all before it is cloned") {
  const Post none = [](Gecode::Space& home, Variables& v) { by_gecode(home, v.x); };
  check_refused([&] { solve(std::make_unique<Minimizing>(Puzzle(3), none)); }, "no decision");
  const Post late = [](Gecode::Space& home, Variables& v) {
    by_rule(home, v);
    home.status();
    delete home.clone();
    graft::minimize(home, v.total);
  };
  check_refused([&] { solve(std::make_unique<Satisfying>(Puzzle(3), late)); }, "cloned");
}

}  // namespace
}  // namespace graft::test
