// Search::as_written: Gecode's own branch and bound, with the restarts that the model requests. Its
// neighbourhoods are those of the space's master() and slave().

#include <boost/core/demangle.hpp>

#include "graft/brancher/own_search.hpp"
#include "graft/search/engines.hpp"
#include "graft/search/subsolver.hpp"

namespace graft {
namespace {

struct ContextStop : Gecode::Search::Stop {
  explicit ContextStop(SearchContext& context) : context(context) {}
  bool stop(const Gecode::Search::Statistics& /*statistics*/,
            const Gecode::Search::Options& /*options*/) override {
    return !context.try_count_node();
  }
  SearchContext& context;
};

/// Gecode's engines do not report that a Gecode::assign() brancher has skipped values. A function
/// brancher may post such a brancher too.
bool may_skip_values(const Gecode::Space& space) {
  for (Gecode::Branchers each(space, Gecode::BrancherGroup::all); each(); ++each) {
    const std::string kind = boost::core::demangle(typeid(each.brancher()).name());
    const bool assigns =
        kind.starts_with("Gecode::ViewValBrancher") && (kind.find(", 1u, ") != std::string::npos);
    if (assigns || is_function_brancher(each.brancher())) return true;
  }
  return false;
}

void search_as_written(SearchContext& context, const Branching& branching) {
  const SubproblemPtr root = context.build_root(context.make_model_options(Reductions::off));
  branching.post(*root, context.get_options().seed);
  root->status();
  context.update_bound(*root);
  if (root->failed()) return context.set_proved();
  const bool proves = is_exhaustive(*root) && !may_skip_values(root->space()) &&
                      context.get_instance().facts.slack == 0;

  ContextStop stop(context);
  Gecode::Search::Options options;
  options.stop = &stop;
  options.threads = context.get_options().threads;
  options.cutoff = context.get_instance().own_cutoff().release();  // The engine deletes it.
  const auto submit_solutions = [&](auto& engine) {
    while (const Gecode::Space* solved = engine.next()) {
      context.submit(SubproblemPtr(const_cast<Subproblem*>(&root->shared_data().find_in(*solved))));
    }
    context.add_failures(static_cast<std::int64_t>(engine.statistics().fail));
    if (proves && !engine.stopped()) context.set_proved();
  };
  if (options.cutoff == nullptr) return submit_solutions(*bab_engine(&root->space(), options));
  Gecode::RBS<Gecode::Space, Gecode::BAB> restarting(&root->space(), options);
  submit_solutions(restarting);
}

}  // namespace

void add_search_as_written(SearchWorker& worker) {
  if (worker.search != Search::as_written) return;
  worker.add_exclusive("as written",
                       [&] { search_as_written(worker.context, worker.branchers.proof); });
}

}  // namespace graft
