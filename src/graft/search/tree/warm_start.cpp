// Completes the model's warm start values to a solution.

#include "graft/search/subsolver.hpp"
#include "graft/search/tree/partial_solution.hpp"

namespace graft {

void add_warm_start(SearchWorker& worker) {
  if (worker.analysis == nullptr || worker.analysis->root.shared_data().warm_start.empty()) return;
  worker.add_exclusive("warm start", [&context = worker.context, &root = worker.analysis->root] {
    SubproblemPtr node = root.clone();
    post_consistent_moves(context, node, root.shared_data().warm_start, &Subproblem::observed,
                          false);
    complete_partial_solution(context, std::move(node));
  });
}

}  // namespace graft
