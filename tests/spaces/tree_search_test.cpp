// graft's own branch and bound, on users' spaces.

#include "graft/search/tree/tree_search.hpp"

#include "graft/brancher/attachment.hpp"
#include "spaces/puzzle.hpp"

namespace graft::test {
namespace {

/// All that the search finds, in its order, when it is paused after every so many nodes.
std::vector<Values> walk(std::unique_ptr<Gecode::Space> space, const TreeOptions& options,
                         int nodes_per_pause, bool* pruned = nullptr) {
  std::atomic<int> nodes = 0;
  TreeSearch tree(adopt(std::move(space)), [&] { return ++nodes % nodes_per_pause != 0; }, options);
  std::vector<Values> found;
  while (!tree.is_exhausted()) {
    if (const SubproblemPtr solved = tree.next())
      found.push_back(variables_of(solved->space()).values());
  }
  if (pruned != nullptr) *pruned = tree.is_pruned();
  return found;
}

TEST_CASE("the tree search is right at every copy distance, on any threads, and across pauses") {
  unsigned int seed = 0;
  for (const auto& branching : complete_branchings()) {
    for (const int distance : {1, 3, 100}) {
      for (const int threads : {1, 3}) {
        const Puzzle puzzle(++seed);
        INFO(branching.first, ", seed ", seed);
        const int nodes_per_pause = seed % 4 < 2 ? 5 : 1000;
        // With a slack of 1, solutions of the same cost are wanted too.
        const auto all = walk(std::make_unique<Satisfying>(puzzle, branching.second),
                              {threads, distance, 1}, nodes_per_pause);
        CHECK(in_any_order(all) == puzzle.solutions);
        // Threads that find solutions at the same time report them in any order.
        auto better = walk(std::make_unique<Minimizing>(puzzle, branching.second),
                           {threads, distance}, nodes_per_pause);
        std::ranges::sort(better, std::greater(),
                          [&](const Values& v) { return puzzle.cost.of(v); });
        CHECK(last_cost(puzzle, better) == puzzle.optimum());
      }
    }
  }
}

TEST_CASE("a limit on discrepancies admits the paths with at most so many") {
  const Post free_bits = [](Gecode::Space& home, Variables& v) {
    v.x = Gecode::IntVarArray(home, 0);
    v.b = Gecode::BoolVarArray(home, 6, 0, 1);
    by_gecode(home, v.b);
    graft::branch(home, v.b);
  };
  const std::array<std::size_t, 7> paths{1, 7, 22, 42, 57, 63, 64};
  for (int limit = 0; limit <= 6; ++limit) {
    for (const int distance : {1, 4}) {
      for (const int threads : {1, 3}) {
        bool pruned = false;
        const auto found = walk(std::make_unique<Satisfying>(Puzzle(3), free_bits),
                                {threads, distance, 1, {limit}}, 1000, &pruned);
        CHECK(found.size() == paths.at(limit));
        CHECK(std::set(found.begin(), found.end()).size() == found.size());
        CHECK(pruned == (limit < 6));
      }
    }
  }
}

}  // namespace
}  // namespace graft::test
