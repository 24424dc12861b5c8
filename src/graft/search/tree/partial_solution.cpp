#include "graft/search/tree/partial_solution.hpp"

#include "graft/search/branching.hpp"
#include "graft/search/settings.hpp"
#include "graft/search/tree/tree_search.hpp"

namespace graft {

bool post_consistent_moves(SearchContext& context, SubproblemPtr& node, std::span<const Move> moves,
                           Domains (Subproblem::*get_domains)() const, bool refutes) {
  const auto try_posting = [&](bool taken) {
    SubproblemPtr next = node->clone();
    for (const Move& move : moves) next->decide(std::invoke(get_domains, *next), move, taken);
    if (next->status() == Gecode::SS_FAILED) return false;
    node = std::move(next);
    return true;
  };
  if (!context.try_count_node()) return false;
  if (try_posting(true)) return true;
  if (moves.size() == 1) return !refutes || try_posting(false);
  return post_consistent_moves(context, node, moves.first(moves.size() / 2), get_domains,
                               refutes) &&
         post_consistent_moves(context, node, moves.subspan(moves.size() / 2), get_domains,
                               refutes);
}

void complete_partial_solution(SearchContext& context, SubproblemPtr node, double deadline) {
  const int copy_distance = choose_copy_distance(*node);
  std::int64_t remaining_nodes =
      std::int64_t{settings::first_solution_nodes} * (node->domains().count_open() + 50);
  Branching(own_brancher_name).post(*node, 0);
  TreeSearch tree(std::move(node),
                  [&] { return --remaining_nodes > 0 && context.try_count_node(deadline); },
                  {.copy_distance = copy_distance});
  if (SubproblemPtr solved = tree.next()) context.submit(std::move(solved));
}

}  // namespace graft
