#pragma once

// Small random models, as a user would write them, and their answers by brute force.

#include <algorithm>
#include <gecode/minimodel.hh>
#include <numeric>
#include <random>
#include <set>

#include "graft/encodings/general.hpp"
#include "graft/graft.hpp"
#include "graft/search/branching.hpp"
#include "support/support.hpp"

namespace graft::test {

/// The values of a puzzle's integers, and then of its Booleans.
using Values = std::vector<int>;

/// Linear constraints and a linear cost on integers with holes and on Booleans.
struct Puzzle {
  static constexpr int integers = 4;
  static constexpr int booleans = 3;

  struct Sum {
    std::vector<int> factors;
    int limit = 0;
    bool differs = false;  ///< Whether the sum must differ from the limit, rather than stay below.

    int of(const Values& values) const {
      return std::inner_product(factors.begin(), factors.end(), values.begin(), 0);
    }
  };

  /// A contradiction is one that propagation does not see before most variables are assigned.
  explicit Puzzle(unsigned int seed, bool contradictory = false) : contradictory(contradictory) {
    std::mt19937 random(seed);
    const auto within = [&](int reach) {
      return static_cast<int>(random() % ((2 * reach) + 1)) - reach;
    };
    const auto draw_sum = [&](int reach, int limit, bool differs) {
      Sum sum{std::vector<int>(integers + booleans), limit, differs};
      for (int& factor : sum.factors) factor = within(reach);
      return sum;
    };
    for (int i = 0; i < integers; ++i) {
      std::set<int> domain;
      while (domain.size() < 3) domain.insert(within(4));
      domains.emplace_back(domain.begin(), domain.end());
    }
    domains.resize(integers + booleans, {0, 1});
    for (int i = 0; i < 6; ++i) constraints.push_back(draw_sum(2, within(3), i >= 2));
    cost = draw_sum(9, 0, false);
    Values values;
    if (!contradictory) enumerate(values);
  }

  std::optional<int> optimum(bool maximum = false) const {
    std::optional<int> best;
    for (const Values& values : solutions) {
      const int value = cost.of(values);
      if (!best || (maximum ? value > *best : value < *best)) best = value;
    }
    return best;
  }

  bool contradictory;
  std::vector<std::vector<int>> domains;
  std::vector<Sum> constraints;
  Sum cost;
  std::multiset<Values> solutions;

 private:
  void enumerate(Values& values) {
    if (values.size() == domains.size()) {
      const auto holds = [&](const Sum& sum) {
        return sum.differs ? sum.of(values) != sum.limit : sum.of(values) <= sum.limit;
      };
      if (std::ranges::all_of(constraints, holds)) solutions.insert(values);
      return;
    }
    for (const int value : domains[values.size()]) {
      values.push_back(value);
      enumerate(values);
      values.pop_back();
    }
  }
};

struct Variables {
  Gecode::IntVarArray x;
  Gecode::BoolVarArray b;
  Gecode::IntVar total;

  Gecode::IntVarArgs ints(int first = 0, int count = -1) const {
    return Gecode::IntVarArgs(x).slice(first, 1, count);
  }
  Values values() const {
    Values all;
    for (const Gecode::IntVar& variable : x) all.push_back(variable.val());
    for (const Gecode::BoolVar& variable : b) all.push_back(variable.val());
    return all;
  }
};

/// Posts the branchers of a puzzle.
using Post = std::function<void(Gecode::Space&, Variables&)>;

/// A puzzle as a space with any base class. cost() overrides the base's, where that has one.
template <class Base>
class PuzzleSpace : public Base, public Variables {
 public:
  template <class... Arguments>
  PuzzleSpace(const Puzzle& puzzle, const Post& post, const Arguments&... arguments)
      : Base(arguments...) {
    using namespace Gecode;
    x = IntVarArray(*this, Puzzle::integers);
    b = BoolVarArray(*this, Puzzle::booleans, 0, 1);
    total = IntVar(*this, -1000, 1000);
    for (int i = 0; i < x.size(); ++i) x[i] = IntVar(*this, IntSet(IntArgs(puzzle.domains[i])));
    IntVarArgs all(x);
    for (const BoolVar& bit : b) all << channel(*this, bit);
    for (const Puzzle::Sum& sum : puzzle.constraints) {
      linear(*this, IntArgs(sum.factors), all, sum.differs ? IRT_NQ : IRT_LQ, sum.limit);
    }
    linear(*this, IntArgs(puzzle.cost.factors), all, IRT_EQ, total);
    if (puzzle.contradictory) {
      for (int i = 0; i < b.size(); ++i) rel(*this, b[i], IRT_NQ, b[(i + 1) % b.size()]);
    }
    post(*this, *this);
  }
  PuzzleSpace(PuzzleSpace& other) : Base(other) {
    x.update(*this, other.x);
    b.update(*this, other.b);
    total.update(*this, other.total);
  }

  Gecode::Space* copy() override { return new PuzzleSpace(*this); }
  // NOLINTNEXTLINE(modernize-use-override): a plain Space has no cost().
  Gecode::IntVar cost() const { return total; }
};

using Satisfying = PuzzleSpace<Gecode::Space>;
using Minimizing = PuzzleSpace<Gecode::IntMinimizeSpace>;
using Maximizing = PuzzleSpace<Gecode::IntMaximizeSpace>;

inline const Variables& variables_of(const Gecode::Space& space) {
  return dynamic_cast<const Variables&>(space);
}

inline const Policy& random_policy() {
  static const Policy policy =
      untrained_policy(general_encoding().schema, Objective::quality, 8, 2, 1);
  return policy;
}

inline void by_rule(Gecode::Space& home, Variables& v) {
  graft::branch(home, v.x);
  graft::branch(home, v.b);
}

inline void by_policy(Gecode::Space& home, Variables& v) {
  graft::branch(home, v.b, random_policy());
  graft::branch(home, v.x, random_policy());
}

inline void by_gecode(Gecode::Home home, const Gecode::IntVarArgs& x) {
  Gecode::branch(home, x, Gecode::INT_VAR_SIZE_MIN(), Gecode::INT_VAL_SPLIT_MAX());
}

inline void by_gecode(Gecode::Home home, const Gecode::BoolVarArgs& b) {
  Gecode::branch(home, b, Gecode::BOOL_VAR_NONE(), Gecode::BOOL_VAL_MAX());
}

/// Ways to branch that each reach every solution of a puzzle once.
inline std::vector<std::pair<std::string, Post>> complete_branchings() {
  using Gecode::Space;
  return {
      {"rule", by_rule},
      {"policy", by_policy},
      {"Gecode's before, between and after",
       [](Space& home, Variables& v) {
         by_gecode(home, v.ints(0, 1));
         graft::branch(home, v.b.slice(0, 1, 2));
         Gecode::branch(home, v.x[1], Gecode::INT_VALUES_MIN());
         graft::branch(home, v.ints(1), random_policy());
         by_gecode(home, v.x);
         by_gecode(home, v.b);
       }},
      {"empty, assigned and repeated variables",
       [](Space& home, Variables& v) {
         graft::branch(home, Gecode::IntVarArgs());
         graft::branch(home, Gecode::BoolVarArgs(), random_policy());
         graft::branch(home, v.ints() + Gecode::IntVar(home, 7, 7) + v.ints(), random_policy());
         graft::branch(home, Gecode::BoolVarArgs(v.b) + v.b[0]);
         graft::branch(home, v.x);
       }},
      {"status() between the calls",
       [](Space& home, Variables& v) {
         graft::branch(home, v.b, random_policy());
         home.status();
         graft::branch(home, v.x, random_policy());
       }},
      {"filters",
       [](Space& home, Variables& v) {
         const auto odd = [](const Space&, const auto&, int i) { return i % 2 == 1; };
         graft::branch(home, v.x, odd);
         graft::branch(home, v.b, random_policy(), odd);
#ifndef __SANITIZE_ADDRESS__  // Gecode 6.2 never frees a filter.
         Gecode::branch(home, v.x, Gecode::INT_VAR_NONE(), Gecode::INT_VAL_MIN(), odd);
#endif
         by_gecode(home, v.x);
         by_gecode(home, v.b);
       }},
      {"a function that posts the rest",
       [](Space& home, Variables& v) {
         graft::branch(home, v.ints(0, 2));
         Gecode::branch(home, [](Space& clone) {
           graft::branch(clone, variables_of(clone).b);
           by_gecode(clone, variables_of(clone).x);
         });
       }},
  };
}

/// All that an engine finds, in its order.
template <class Engine>
std::vector<Values> found_by(Engine&& engine) {
  std::vector<Values> found;
  while (const auto solved = std::unique_ptr<Gecode::Space>(engine.next())) {
    found.push_back(variables_of(*solved).values());
  }
  return found;
}

inline std::multiset<Values> in_any_order(const std::vector<Values>& found) {
  return {found.begin(), found.end()};
}

/// The cost of the last solution.
inline std::optional<int> last_cost(const Puzzle& puzzle, const std::vector<Values>& found) {
  return found.empty() ? std::nullopt : std::optional(puzzle.cost.of(found.back()));
}

}  // namespace graft::test
