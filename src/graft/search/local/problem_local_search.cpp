// Runs an instance's own LocalSearch.

#include "graft/search/settings.hpp"
#include "graft/search/subsolver.hpp"

namespace graft {
namespace {

struct ProblemLocalSearch : Subsolver {
  ProblemLocalSearch(SearchContext& context, int thread)
      : context(context),
        random(context.get_options().seed, Stream::search, context.get_options().threads + thread),
        search(context.get_instance().local_search(context.get_best(), random)) {}

  void run(double deadline) override {
    while (context.try_count_node(deadline)) {
      if (auto better = search->advance(context.get_best_cost()))
        context.submit(*std::move(better));
    }
  }
  double get_weight() const override {
    return context.get_best_source() == option::neighbourhoods ? settings::min_local_search_weight
                                                               : settings::local_search_weight;
  }

  SearchContext& context;
  Random random;
  std::unique_ptr<LocalSearch> search;
};

}  // namespace

void add_problem_local_search(SearchWorker& worker) {
  const SolveOptions& options = worker.context.get_options();
  if (worker.analysis != nullptr || worker.search != Search::automatic || !options.reductions ||
      options.brancher_only) {
    return;
  }
  worker.add_parallel(option::local_search, [&worker](int thread) {
    auto subsolver = std::make_unique<ProblemLocalSearch>(worker.context, thread);
    return subsolver->search ? std::move(subsolver) : nullptr;
  });
}

}  // namespace graft
