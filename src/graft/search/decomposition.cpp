#include "graft/search/decomposition.hpp"

#include "graft/search/settings.hpp"
#include "graft/search/tree/complete_search.hpp"

namespace graft {
namespace {

class ComponentSolver {
 public:
  using SearchFunction = std::function<void(SearchContext&)>;

  ComponentSolver(SearchContext& context, std::unique_ptr<Decomposition> decomposition)
      : context_(context),
        decomposition_(std::move(decomposition)),
        bounds_(decomposition_->parts.size()),
        total_bound_(decomposition_->own_cost) {
    for (int i = 0; i < length(bounds_); ++i) {
      if (i % 256 == 255 && context.should_stop()) throw Timeout();
      incumbents_.push_back(decomposition_->parts[i]->quick_solution().value());
      open_.push_back(i);
    }
    std::ranges::stable_sort(open_, {}, [&](int i) { return get_size(get_facts(i)); });
    finish_pass();
  }

  /// Most of many components are so easy that a dive and LNS would only delay their proof.
  void prove_small_components(const Branching& branching) {
    if (length(open_) < settings::many_components) return;
    const SubsolverScope scope(context_, "small components");
    SolveOptions options = make_options(0);
    options.node_limit = settings::small_component_nodes;
    for (const int i : open_) {
      if (get_facts(i).vertices > settings::small_component_size) continue;
      solve(i, options, [&](SearchContext& part) { run_branch_and_bound(part, branching); });
    }
    finish_pass();
  }

  /// Each pass divides the whole remaining limit. Another follows if some of it stays unused.
  void solve_open_components(const SearchFunction& search) {
    for (int pass = 0; !open_.empty() && !context_.should_stop(); ++pass) {
      double remaining_size = 0;
      for (const int i : open_) remaining_size += get_size(get_facts(i));
      int remaining_count = length(open_);
      for (const int i : open_) {
        const double size = get_size(get_facts(i));
        SolveOptions options = make_options(pass);
        set_limit(options, std::max(size / remaining_size, 0.5 / remaining_count--), pass);
        if (get_facts(i).vertices > settings::small_component_size || open_.size() == 1)
          options.threads = context_.get_options().threads;
        solve(i, options, search);
        remaining_size -= size;
      }
      finish_pass();
    }
  }

 private:
  static double get_size(const Facts& facts) { return 1.0 * facts.vertices + facts.edges; }
  const Facts& get_facts(int i) const { return decomposition_->parts[i]->facts; }
  /// If the total cost is a maximum, a component only has to reach the total bound.
  int get_target_cost(int i) const { return decomposition_->costs_add ? bounds_[i] : total_bound_; }
  bool is_solved(int i) const { return incumbents_[i].cost <= get_target_cost(i); }
  int convert_to_cost(int i, double objective) const {
    return static_cast<int>(std::lround((objective - get_facts(i).offset) * get_facts(i).scale));
  }

  SolveOptions make_options(int pass) const {
    SolveOptions options;
    options.search = context_.get_options().search;
    options.seed = context_.get_options().seed + pass;
    options.time_limit = 0;
    return options;
  }

  /// Assigns `fraction` of the remaining limit or, without one, a node limit that grows by pass.
  void set_limit(SolveOptions& options, double fraction, int pass) const {
    const double work = fraction * (context_.get_work_limit() - context_.get_work());
    if (context_.get_options().node_limit > 0) {
      options.node_limit = std::max<std::int64_t>(1, std::llround(work));
    } else if (context_.is_time_limited()) {
      options.time_limit = std::max(work, 1e-6);
    } else if (open_.size() > 1) {
      options.node_limit = std::int64_t{settings::small_component_nodes}
                           << std::min(2 * (pass + 1), 40);
    }
  }

  void solve(int i, SolveOptions options, const SearchFunction& search) {
    if (is_solved(i) || context_.should_stop()) return;
    options.target = get_facts(i).objective(get_target_cost(i));
    // The component's context calls both callbacks under its mutex.
    options.improved = [&](const Result& result) {
      const int cost = convert_to_cost(i, *result.objective);
      if (cost >= incumbents_[i].cost) return;
      incumbents_[i] = {result.solution, cost};
      changed_ = true;
      source_ = result.improvements.back().subsolver;
      if (context_.get_work() >= next_join_) join();
    };
    if (context_.get_options().node_limit == 0) {
      options.progress = [&](const Progress& progress) {
        if (progress.bound) raise_bound(i, *progress.bound);
        if (context_.get_work() >= next_join_) join();
      };
    }
    SearchContext component(*decomposition_->parts[i], options, &context_);
    component.submit(incumbents_[i]);
    try {
      search(component);
    } catch (const Timeout&) {  // NOLINT(bugprone-empty-catch): the context has the incumbent.
    }
    if (const std::optional<double> bound = component.get_result().bound) raise_bound(i, *bound);
  }

  void raise_bound(int i, double objective) {
    const int bound = std::max(bounds_[i], convert_to_cost(i, objective));
    total_bound_ = decomposition_->costs_add ? total_bound_ + (bound - bounds_[i])
                                             : std::max(total_bound_, bound);
    bounds_[i] = bound;
    context_.update_bound(total_bound_);
  }

  /// Joining and checking a solution reads the whole instance, so it is rate-limited.
  void join() {
    if (!std::exchange(changed_, false)) return;
    context_.submit(decomposition_->join(incumbents_), source_);
    const double size = get_size(context_.get_instance().facts);
    next_join_ =
        context_.get_work() + context_.convert_to_work(settings::join_seconds_per_element * size);
  }

  void finish_pass() {
    std::erase_if(open_, [&](int i) { return is_solved(i); });
    join();
    context_.update_bound(total_bound_);
  }

  SearchContext& context_;
  std::unique_ptr<Decomposition> decomposition_;
  std::vector<CostedSolution> incumbents_;
  std::vector<int> bounds_;
  int total_bound_;
  std::vector<int> open_;      ///< The unsolved components, in order of size.
  bool changed_ = true;        ///< Whether `incumbents_` has changed since the last join(),
  std::optional<int> source_;  ///< and the subsolver that changed it last.
  double next_join_ = 0;
};

std::unique_ptr<ComponentSolver> decompose(SearchContext& context) try {
  const SubsolverScope scope(context, "decomposition");
  const double deadline =
      context.is_time_limited() ? context.get_deadline(settings::presolve_fraction) : INFINITY;
  ModelOptions options = context.make_model_options(Reductions::all);
  options.check_clock = [&] {
    if (context.should_stop() || context.get_work() > deadline) throw Timeout();
  };
  options.check_clock();
  std::unique_ptr<Decomposition> decomposition = context.get_instance().decompose(options);
  if (!decomposition) return nullptr;
  return std::make_unique<ComponentSolver>(context, std::move(decomposition));
} catch (const Timeout&) {
  return nullptr;
}

}  // namespace

bool solve_components(SearchContext& context, const Branching& proof_branching,
                      const std::function<void(SearchContext&)>& search) {
  const Facts& facts = context.get_instance().facts;
  // Reductions compare costs, so with rounded costs they could discard the true optimum.
  if (!context.get_options().reductions || context.get_options().brancher_only || facts.slack > 0 ||
      facts.keeps_spaces) {
    return false;
  }
  const std::unique_ptr<ComponentSolver> solver = decompose(context);
  if (!solver) return false;
  solver->prove_small_components(proof_branching);
  solver->solve_open_components(search);
  return true;
}

}  // namespace graft
