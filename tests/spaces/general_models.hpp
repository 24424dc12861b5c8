#pragma once

// Random models of several kinds, each a little too large for one turn of the portfolio.

#include <gecode/minimodel.hh>
#include <gecode/set.hh>

#include "graft/base/random.hpp"
#include "graft/graft.hpp"

namespace graft::test {

enum class ModelKind : std::uint8_t { job_shop, project, tour, knapsack, clusters, sets, puzzle };
inline constexpr int model_kinds = 7;

/// Without `with_graft`, it is a plain Gecode model, whose branch and bound gives the optimum.
class GeneralModel : public Gecode::IntMinimizeSpace {
 public:
  GeneralModel(ModelKind kind, std::uint64_t seed, bool with_graft = true)
      : total(*this, -10'000, 10'000) {
    Random random(seed, Stream::test);
    const std::array posts{&GeneralModel::job_shop, &GeneralModel::project,  &GeneralModel::tour,
                           &GeneralModel::knapsack, &GeneralModel::clusters, &GeneralModel::sets,
                           &GeneralModel::puzzle};
    (this->*posts.at(static_cast<int>(kind)))(random);
    if (with_graft) graft::branch(*this, x);
    if (with_graft && followers.size() > 0) graft::branch(*this, followers);
    if (kind <= ModelKind::project) {
      Gecode::branch(*this, x, Gecode::INT_VAR_AFC_SIZE_MAX(), Gecode::INT_VAL_SPLIT_MIN());
    } else {
      Gecode::branch(*this, x, Gecode::INT_VAR_NONE(), Gecode::INT_VAL_MAX());
    }
    Gecode::branch(*this, followers, Gecode::INT_VAR_NONE(), Gecode::INT_VAL_MIN());
    Gecode::branch(*this, groups, Gecode::SET_VAR_NONE(), Gecode::SET_VAL_MIN_INC());
  }
  GeneralModel(GeneralModel& other) : IntMinimizeSpace(other) {
    x.update(*this, other.x);
    followers.update(*this, other.followers);
    groups.update(*this, other.groups);
    total.update(*this, other.total);
  }
  Gecode::Space* copy() override { return new GeneralModel(*this); }
  Gecode::IntVar cost() const override { return total; }

  Gecode::IntVarArray x;
  Gecode::IntVarArray followers;  ///< They follow from `x`.
  Gecode::SetVarArray groups;
  Gecode::IntVar total;
  Gecode::IntArgs durations;  ///< Of a schedule's tasks. Clones have none.

 private:
  static Gecode::IntArgs draw(Random& random, int count, int low, int high) {
    Gecode::IntArgs values;
    while (values.size() < count) values << random.draw_integer(low, high);
    return values;
  }

  void post_tasks(Random& random, int count) {
    durations = draw(random, count, 2, 9);
    x = Gecode::IntVarArray(*this, count, 0, 9 * count);
    Gecode::IntVarArgs ends;
    for (int i = 0; i < count; ++i) ends << Gecode::expr(*this, x[i] + durations[i]);
    Gecode::max(*this, ends, total);
  }

  void job_shop(Random& random) {
    constexpr int jobs = 5;
    constexpr int machines = 4;
    post_tasks(random, jobs * machines);
    std::vector<int> machine_of;
    for (int job = 0; job < jobs; ++job) {
      std::vector<int> order{0, 1, 2, 3};
      random.shuffle(order);
      machine_of.insert(machine_of.end(), order.begin(), order.end());
    }
    for (int a = 0; a < x.size(); ++a) {
      if ((a + 1) % machines != 0) Gecode::rel(*this, x[a] + durations[a] <= x[a + 1]);
      for (int b = 0; b < a; ++b) {
        if (machine_of[a] != machine_of[b]) continue;
        Gecode::rel(*this, x[a] + durations[a] <= x[b] || x[b] + durations[b] <= x[a]);
      }
    }
  }

  void project(Random& random) {
    post_tasks(random, 8);
    for (int b = 4; b < x.size(); ++b) {
      const int a = random.draw_index(b);
      Gecode::rel(*this, x[a] + durations[a] <= x[b]);
    }
    Gecode::cumulative(*this, 5, x, durations, draw(random, x.size(), 1, 4));
  }

  /// The stops' places in the tour follow from their successors.
  void tour(Random& random) {
    constexpr int stops = 8;
    x = Gecode::IntVarArray(*this, stops, 0, stops - 1);
    followers = Gecode::IntVarArray(*this, stops, 0, stops - 1);
    Gecode::circuit(*this, draw(random, stops * stops, 1, 50), x, total);
    Gecode::rel(*this, followers[0] == 0);
    for (int i = 0; i < stops; ++i)
      Gecode::rel(*this, Gecode::element(followers, x[i]) == (followers[i] + 1) % stops);
    Gecode::rel(*this, followers[2] < followers[5]);
  }

  void knapsack(Random& random) {
    x = Gecode::IntVarArray(*this, 48, 0, 1);
    Gecode::linear(*this, x, Gecode::IRT_LQ, 3);
    for (int row = 0; row < 2; ++row)
      Gecode::linear(*this, draw(random, x.size(), 1, 30), x, Gecode::IRT_LQ, 30);
    Gecode::linear(*this, draw(random, x.size(), -40, -1), x, Gecode::IRT_EQ, total);
  }

  void clusters(Random& random) {
    x = Gecode::IntVarArray(*this, 9, 0, 2);
    Gecode::BoolVarArgs together;
    for (int a = 0; a < x.size(); ++a) {
      for (int b = 0; b < a; ++b) together << Gecode::expr(*this, x[a] == x[b]);
    }
    Gecode::linear(*this, draw(random, together.size(), -9, 12), together, Gecode::IRT_EQ, total);
  }

  /// Only the model's own brancher decides the last set.
  void sets(Random& random) {
    x = Gecode::IntVarArray(*this, 7, 0, 2);
    groups = Gecode::SetVarArray(*this, 4, Gecode::IntSet::empty, 0, x.size() - 1, 1, 3);
    Gecode::channel(*this, x, groups.slice(0, 1, 3));
    Gecode::rel(*this, groups[3], Gecode::SRT_SUB, groups[0]);
    Gecode::IntVarArgs weights(*this, groups.size(), -1000, 1000);
    for (int g = 0; g < groups.size(); ++g) {
      Gecode::weights(*this, Gecode::IntArgs::create(x.size(), 0), draw(random, x.size(), -20, 20),
                      groups[g], weights[g]);
    }
    Gecode::linear(*this, weights, Gecode::IRT_EQ, total);
  }

  /// About half of these have no solution.
  void puzzle(Random& random) {
    x = Gecode::IntVarArray(*this, 13, 0, 1);
    for (int row = 0; row < 2; ++row)
      Gecode::linear(*this, draw(random, x.size(), 1, 60), x, Gecode::IRT_EQ, 200);
    Gecode::linear(*this, x, Gecode::IRT_EQ, total);
  }
};

}  // namespace graft::test
