// A user's spaces of several kinds, which reach graft through factories. The first argument chooses
// one, and the others are graft's. With `library`, the program makes library calls instead.

#include <cstdio>
#include <fstream>
#include <gecode/driver.hh>
#include <gecode/minimodel.hh>
#include <graft/graft.hpp>
#include <graft/spaces/refinements.hpp>
#include <iostream>
#include <random>

namespace {

/// A Script that only needs a solution.
class Queens : public Gecode::Script {
 public:
  Queens(const Gecode::Options& options, int n)
      : Gecode::Script(options), rows_(*this, n, 0, n - 1) {
    Gecode::distinct(*this, rows_);
    Gecode::distinct(*this, Gecode::IntArgs::create(n, 0, 1), rows_);
    Gecode::distinct(*this, Gecode::IntArgs::create(n, 0, -1), rows_);
    graft::branch(*this, rows_);
    Gecode::branch(*this, rows_, Gecode::INT_VAR_NONE(), Gecode::INT_VAL_MIN());
  }
  Queens(Queens& other) : Gecode::Script(other) { rows_.update(*this, other.rows_); }
  Gecode::Space* copy() override { return new Queens(*this); }
  void print(std::ostream& out) const override { out << rows_; }

 private:
  Gecode::IntVarArray rows_;
};

/// The argument is a number, or a file that holds one.
int read_size(const std::string& argument) {
  int size = 0;
  return std::ifstream(argument) >> size ? size : std::stoi(argument);
}

/// A knapsack with two capacities, drawn from a seed. It has no branchers of its own and no
/// print().
class Knapsack : public Gecode::IntMaximizeSpace {
 public:
  Knapsack(std::uint64_t seed, bool names_decisions) {
    constexpr int items = 20;
    std::mt19937_64 random(seed);
    const Gecode::BoolVarArgs packed(*this, items, 0, 1);
    const auto random_sum = [&] {
      Gecode::IntArgs amounts;
      for (int i = 0; i < items; ++i) amounts << static_cast<int>(1 + (random() % 30));
      return Gecode::sum(amounts, packed);
    };
    Gecode::rel(*this, random_sum() <= 100);
    Gecode::rel(*this, random_sum() <= 100);
    profit_ = Gecode::expr(*this, random_sum());
    if (names_decisions) graft::branch(*this, packed);
  }
  Knapsack(Knapsack& other) : IntMaximizeSpace(other) { profit_.update(*this, other.profit_); }
  Gecode::Space* copy() override { return new Knapsack(*this); }
  Gecode::IntVar cost() const override { return profit_; }

 private:
  Gecode::IntVar profit_;
};

std::unique_ptr<Knapsack> knapsack(std::uint64_t seed) {
  return std::make_unique<Knapsack>(seed, true);
}

/// Prints the best profit for one seed: by Gecode's engine, by the rule and by a new policy.
void call_library() {
  const std::unique_ptr<Knapsack> best(Gecode::bab(knapsack(7).get()));
  std::cout << best->cost() << ' ' << graft::solve(knapsack(7)).objective.value_or(0) << ' ';
  graft::TrainOptions options;
  options.updates = 5;
  options.validation = 3;
  const graft::Result result = graft::solve(knapsack(7), graft::train(knapsack, options));
  std::cout << static_cast<const Knapsack&>(*result.space).cost() << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string kind = argc > 1 ? argv[1] : "";
  if (kind == "queens") {
    const Gecode::Options options("Queens");
    return graft::main(argc - 1, argv + 1, [&](const std::string& size) {
      return new Queens(options, read_size(size));
    });
  }
  if (kind == "knapsack") return graft::main(argc - 1, argv + 1, knapsack);
  if (kind == "refused") {
    return graft::main(argc - 1, argv + 1, knapsack,
                       {.check = [](const Gecode::Space& /*solved*/) { return false; }});
  }
  if (kind == "unbranched") {
    return graft::main(argc - 1, argv + 1,
                       [](std::uint64_t seed) { return new Knapsack(seed, false); });
  }
  if (kind != "library") return 2;
  call_library();
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
