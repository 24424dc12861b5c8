// Complete searches that build their roots from the instance, and share one tree among all threads.

#include "graft/search/settings.hpp"
#include "graft/search/tree/complete_search.hpp"
#include "graft/search/tree/dive.hpp"

namespace graft {
namespace {

/// With strong propagators, cloning at every node is fastest if a path of clones fits in memory.
int choose_copy_distance_by_memory(const Subproblem& root, int vertex_count) {
  // One propagator for all edges has an advisor and arrays for each vertex, and long paths.
  const bool has_graph_propagator =
      root.model() != nullptr && !root.model()->open_degrees().empty();
  const double size = Gecode::PropagatorGroup::all.size(root.space()) +
                      (root.domains().size() * (has_graph_propagator ? 20.0 : 1.0));
  const double excess = size * vertex_count / settings::max_cloned_path_size;
  return excess <= 1 ? 1 : static_cast<int>(std::min(6 * excess, 1e9));
}

/// Branch and bound that rebuilds its model for a better incumbent, since the model may shrink.
class InstanceSearch : public Subsolver {
 public:
  InstanceSearch(SearchContext& context, const Branching& branching)
      : context_(context), branching_(branching) {}

  void run(double deadline) override {
    if (needs_rebuild()) {
      SubproblemPtr root = build_root();
      if (context_.should_stop()) return;
      const bool probes = deadline < INFINITY && context_.get_work_limit() < INFINITY;
      probe_root_ = probes && !root->failed() ? root->clone() : nullptr;
      remaining_probes_ = settings::tree_size_probes;
      probe_work_ = 0;
      // A tree that was too large is reassessed by all probes at once.
      const bool was_too_large = std::exchange(too_large_, false);
      while (was_too_large && probe_root_) probe_tree_size();
      start_tree(std::move(root));
    }
    // Nodes can be expensive, so further probes are limited to a fraction of the tree's work.
    if (probe_root_ && probe_work_ <= settings::startup_fraction * search_->get_tree_work())
      probe_tree_size();
    search_->run(deadline);
    seen_cost_limit_ = context_.get_cost_limit();
  }
  /// An exhausted, restricted model is suspended until the incumbent improves.
  double get_weight() const override {
    return search_ && search_->is_finished() && built_cost_limit_ == context_.get_cost_limit() ? 0
                                                                                               : 1;
  }
  /// The estimate is only reliable as a classification.
  double estimate_log_work() const override {
    return too_large_ || is_chain_too_long() ? INFINITY : -INFINITY;
  }

  /// Depth-first search thrashes below an early mistake. A discrepancy limit lets it escape, and
  /// resetting the count lets it correct one mistake after another on a long path.
  void find_first_solution() {
    for (int attempt = 0; !context_.has_solution() && !context_.should_stop(); ++attempt) {
      SubproblemPtr root = build_root();
      // A user's branchers are written for depth-first search, so only they get attempt 0.
      if (attempt == 0 && !root->shared_data().attached) ++attempt;
      const std::int64_t nodes =
          std::int64_t{settings::first_solution_nodes} * (root->domains().size() + 10);
      const DiscrepancyLimit limit{attempt * attempt, settings::discrepancy_memory};
      start_tree(std::move(root), attempt > 0 ? limit : DiscrepancyLimit(),
                 nodes << std::min(attempt, 30));
      search_->run(INFINITY);
      if (search_->is_finished() && !search_->get_tree().is_pruned()) return;
    }
  }

  /// Gecode's LDS engine never tightens the bound, and cannot tell its limit from exhaustion.
  void run_limited_discrepancy_search() {
    for (int limit = 1; !context_.should_stop(); limit += 1 + (limit / 3)) {
      start_tree(build_root(), {limit});
      search_->run(INFINITY);
      if (!search_->get_tree().is_pruned()) return;
    }
  }

 private:
  bool needs_rebuild() const {
    if (!search_ || search_->is_finished()) return true;
    const int open_choices = search_->get_tree().get_path().count_early_open_choices();
    return seen_cost_limit_ != context_.get_cost_limit() &&
           (!search_->can_prove() || open_choices > settings::nearly_finished_choices);
  }

  SubproblemPtr build_root() {
    search_ = nullptr;
    built_cost_limit_ = context_.get_cost_limit();
    const Facts& facts = context_.get_instance().facts;
    const Reductions safe = copy_distance_ > 1 ? Reductions::replay_safe : Reductions::all;
    // Reductions compare costs, so with rounded costs they could discard the true optimum.
    ModelOptions options = context_.make_model_options(facts.slack == 0 ? safe : Reductions::off);
    options.offer = [this](CostedSolution found) { context_.submit(std::move(found)); };
    SubproblemPtr root = context_.build_root(options);
    if (copy_distance_ == 0) {
      copy_distance_ = choose_copy_distance_by_memory(*root, facts.vertices);
      if (copy_distance_ > 1 && !context_.should_stop()) {
        root = nullptr;
        return build_root();
      }
    }
    branching_.post(*root, context_.get_options().seed);
    root->status();
    context_.update_bound(*root);
    return root;
  }

  void start_tree(SubproblemPtr root, DiscrepancyLimit limit = {}, std::int64_t node_limit = 0) {
    search_ = std::make_unique<CompleteSearch>(
        context_, std::move(root),
        CompleteSearch::Options{false, context_.get_options().threads, copy_distance_, limit,
                                node_limit});
  }

  /// Knuth's estimate (1975): a random path of depth d represents 2^d leaves.
  void probe_tree_size() {
    const double start = context_.get_work();
    const double max_work = settings::tree_size_probes * std::exp2(settings::log_estimate_error) *
                            context_.get_work_limit();
    const SubproblemPtr node = probe_root_->clone();
    for (int depth = 1;
         !too_large_ && node->status() == Gecode::SS_BRANCH && context_.try_count_node(); ++depth) {
      take_alternative(*node, random_.draw_index(2));
      too_large_ = std::ldexp((context_.get_work() - start) / depth, depth) > max_work;
    }
    probe_work_ += context_.get_work() - start;
    if (too_large_ || --remaining_probes_ == 0) probe_root_ = nullptr;
  }

  /// In a dense graph one alternative assigns many variables and the other only one. The tree is
  /// then a chain whose length random probes miss. Its subtrees are searched from the bottom, and
  /// grow polynomially in their variable count.
  bool is_chain_too_long() const {
    const double length = search_ ? search_->get_tree().get_path().count_early_open_choices() : 0;
    if (length < settings::min_chain_length) return false;
    const double remaining = std::min(1.0, length / context_.get_instance().facts.vertices);
    const double searched = std::pow(1 - remaining, settings::chain_exponent);
    return search_->get_tree_work() >
           context_.get_work_limit() * std::max(searched, settings::step_fraction);
  }

  SearchContext& context_;
  const Branching& branching_;
  Random random_{context_.get_options().seed, Stream::search};
  std::unique_ptr<CompleteSearch> search_;
  int copy_distance_ = 0;                ///< 0 until the first root is built.
  std::optional<int> built_cost_limit_;  ///< The context's cost limit when the root was built,
  std::optional<int> seen_cost_limit_;   ///< and at the end of the last slice.
  SubproblemPtr probe_root_;             ///< Null once the tree size is estimated.
  int remaining_probes_ = 0;
  double probe_work_ = 0;
  bool too_large_ = false;
};

}  // namespace

void run_branch_and_bound(SearchContext& context, const Branching& branching) {
  InstanceSearch search(context, branching);
  while (!context.should_stop() && search.get_weight() > 0) search.run(INFINITY);
}

void add_instance_search(SearchWorker& worker) {
  const Search search = worker.search;
  if (worker.analysis != nullptr || search == Search::restarts || search == Search::as_written)
    return;
  SearchContext& context = worker.context;
  const Branchers& branchers = worker.branchers;
  const std::string name = "branch and bound";
  if (search == Search::bab)
    return worker.add_exclusive(name, [&] { run_branch_and_bound(context, branchers.proof); });
  if (search == Search::lds || !context.has_solution()) {
    worker.add_exclusive("limited discrepancy search", [&context, &branchers, search] {
      InstanceSearch tree(context, branchers.quality);
      tree.find_first_solution();
      if (search == Search::lds) tree.run_limited_discrepancy_search();
    });
  }
  if (search != Search::automatic && search != Search::lns) return;
  worker.subsolvers.push_back(
      {.name = name,
       .role = SubsolverConfig::Role::complete,
       .stage = SubsolverConfig::Stage::after_solution,
       .create = [&] { return std::make_unique<InstanceSearch>(context, branchers.proof); }});
}

}  // namespace graft
