// The model analysis of the general search, and the components of its LNS.

#include <numeric>

#include "graft/brancher/attachment.hpp"
#include "graft/search/lns/annealing.hpp"
#include "graft/search/lns/bandit.hpp"
#include "graft/search/lns/neighbourhood_generator.hpp"
#include "graft/search/lns/variable_fixer.hpp"
#include "graft/search/solve.hpp"
#include "graft/search/tree/tree_search.hpp"
#include "spaces/general_models.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

/// A model with its analyses, given its first solution.
struct AnalysedModel {
  explicit AnalysedModel(ModelKind kind) : root(adopt(std::make_unique<GeneralModel>(kind, 5))) {
    root->status();
    analysis.emplace(*root);
    first = complete(root->clone());
    solution = first->solution();
    tasks.emplace(*analysis, solution, [] { return true; });
    primary = find_primary_arrays(*analysis, solution, first->cost().val(), [](SubproblemPtr node) {
      return complete(std::move(node)) != nullptr;
    });
  }

  static SubproblemPtr complete(SubproblemPtr node) {
    Branching(own_brancher_name).post(*node, 0);
    return TreeSearch(std::move(node), [] { return true; }).next();
  }

  SubproblemPtr root;
  std::optional<ModelAnalysis> analysis;
  SubproblemPtr first;
  Solution solution;
  std::optional<TaskAnalysis> tasks;
  std::vector<int> primary;
};

TEST_CASE("probes find the durations of a job shop's tasks, and which share a machine") {
  const AnalysedModel shop(ModelKind::job_shop);
  const Gecode::IntArgs durations = GeneralModel(ModelKind::job_shop, 5).durations;
  REQUIRE(!shop.tasks->empty());
  for (int task = 0; task < durations.size(); ++task) {
    CHECK(shop.tasks->get_duration(task) == durations[task]);
    CHECK(shop.tasks->get_conflicts(task).size() == 4);
  }
  CHECK(shop.tasks->get_disjunctions().size() == 40);
  CHECK(AnalysedModel(ModelKind::tour).tasks->empty());
}

TEST_CASE("the positions in a tour are found to follow from its successors") {
  const AnalysedModel tour(ModelKind::tour);
  CHECK(tour.analysis->arrays.size() == 2);
  CHECK(tour.primary == std::vector{0});
  CHECK(find_permutation_base(tour.analysis->arrays[0], tour.solution) == 0);
}

TEST_CASE("every neighbourhood has its size, and keeps the current solution") {
  std::set<FixingMode> modes;
  for (int kind = 0; kind < static_cast<int>(ModelKind::puzzle); ++kind) {
    const AnalysedModel model(static_cast<ModelKind>(kind));
    Random random(1, Stream::search);
    const VariableFixer fixer(*model.analysis, *model.tasks, model.solution);
    NeighbourhoodGenerator generator(*model.analysis, random);
    for (const FixingScheme& scheme : fixer.list_schemes(model.primary)) {
      modes.insert(scheme.mode);
      std::vector<int> candidates;
      fixer.list_variables(scheme, model.solution, candidates);
      for (const NeighbourhoodType type : generator.list_types(model.primary, model.solution)) {
        INFO("kind ", kind, ", mode ", scheme.mode, ", type ", type);
        const Region& freed =
            generator.generate(type, {*model.root, candidates, model.solution, 3}, -1);
        CHECK(freed.size() >= std::min(3, length(candidates)));
        CHECK(freed.size() <= 5);
        const SubproblemPtr node = model.root->clone();
        fixer.post(*node, scheme, model.solution, freed);
        node->status();
        CHECK(clone_at_solution(*node, model.solution) != nullptr);
      }
    }
  }
  CHECK(modes.size() == 5);
}

TEST_CASE("fixing precedences lets all of a schedule move") {
  const AnalysedModel shop(ModelKind::job_shop);
  std::vector<int> all(shop.solution.size());
  std::iota(all.begin(), all.end(), 0);
  const SubproblemPtr node = shop.root->clone();
  shop.tasks->post_partial_order(*node, all, shop.solution);
  REQUIRE(node->status() != Gecode::SS_FAILED);
  CHECK(node->domains().count_open() == length(all));
  // A propagator with a new id would have a record that Gecode keeps until the run ends.
  const auto highest_id = [](const Subproblem& of) {
    unsigned int id = 0;
    for (Gecode::Propagators each(of.space(), Gecode::PropagatorGroup::all); each(); ++each)
      id = std::max(id, each.propagator().id());
    return id;
  };
  CHECK(highest_id(*node) == highest_id(*shop.root));
  // With every order fixed, the earliest starts are a schedule.
  CHECK(clone_at_solution(*shop.root, node->values()) != nullptr);
}

TEST_CASE("no-goods keep a restarted search from visiting any solution twice or never") {
  const auto count_solutions = [](int nodes_per_run) {
    auto space = std::make_unique<GeneralModel>(ModelKind::clusters, 1);
    Gecode::rel(*space, space->total, Gecode::IRT_EQ, 10);
    const SubproblemPtr root = adopt(std::move(space));
    Branching("afc").post(*root, 0);
    int solutions = 0;
    while (root->status() != Gecode::SS_FAILED) {
      // A Path, unlike a TreeSearch, does not ask for ever better solutions.
      Path path(3, {}, 100);
      OpenNode node{root->clone()};
      for (int left = nodes_per_run; node.subproblem && left > 0; --left) {
        const Gecode::SpaceStatus status = node.subproblem->status();
        solutions += static_cast<int>(status == Gecode::SS_SOLVED);
        status == Gecode::SS_BRANCH ? path.descend(node) : void(node = path.backtrack(10));
      }
      if (!node.subproblem) break;
      path.post_nogoods(root->space());
    }
    return solutions;
  };
  const int all = count_solutions(1'000'000);
  CHECK(all > 20);
  CHECK(count_solutions(97) == all);
}

TEST_CASE("a bandit goes by the reward for each unit of work, and notices a change") {
  Random random(1, Stream::search);
  Bandit bandit(3);
  const auto count_pulls = [&](int expected, std::array<double, 3> chances) {
    const std::array<double, 3> work{1, 1, 20};
    int pulls = 0;
    for (int round = 0; round < 3000; ++round) {
      const int option = bandit.choose(random);
      bandit.update(option, static_cast<double>(random.draw_bernoulli(chances.at(option))),
                    work.at(option));
      pulls += static_cast<int>(option == expected);
    }
    return pulls;
  };
  CHECK(count_pulls(1, {0.1, 0.4, 1}) > 2500);
  CHECK(count_pulls(0, {0.9, 0.1, 1}) > 1500);
}

TEST_CASE("annealing accepts nothing worse until it stalls, and heats up while it stays so") {
  Random random(1, Stream::search);
  Annealing annealing;
  annealing.record_new_best(2);
  const auto highest_limit = [&](int sweeps) {
    int highest = 0;
    for (int round = 0; round < 10 * sweeps; ++round) {
      annealing.record_iteration(0.1);
      CHECK(!annealing.advance(1000, 1000));
      highest = std::max(highest, annealing.draw_threshold(1000, random).value_or(0));
    }
    return highest;
  };
  CHECK(highest_limit(10) == 1000);
  const int first = highest_limit(40);
  CHECK(first > 1000);
  CHECK(highest_limit(160) > first + 20);
}

}  // namespace
}  // namespace graft::test
