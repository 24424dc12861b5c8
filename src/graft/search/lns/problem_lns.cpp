// Large neighbourhood search on an instance's own Neighbourhoods, repaired by the branchers.

#include "graft/search/settings.hpp"
#include "graft/search/subsolver.hpp"
#include "graft/search/tree/dive.hpp"
#include "graft/search/tree/tree_search.hpp"

namespace graft {
namespace {

class ProblemLns : public Subsolver {
 public:
  ProblemLns(SearchWorker& worker, int thread)
      : context_(worker.context),
        branchers_(worker.branchers),
        random_(context_.get_options().seed, Stream::search, thread),
        current_(
            context_.get_instance().neighbourhoods(context_.make_model_options(Reductions::all))) {
    restart_at_best();
  }

  void run(double deadline) override {
    if (context_.get_best_cost() < min_seen_cost_) restart_at_best();
    for (double start = context_.get_work(); context_.try_count_node(deadline);) {
      Operator& next = *std::ranges::min({&improving_, &plateau_, &diving_}, {}, &Operator::work);
      stall_size_ = apply(next) ? 0 : stall_size_ + next.size;
      unsubmitted_size_ += next.size;
      if (unsubmitted_size_ >= settings::submit_interval_sweeps * vertex_count_) submit_if_best();
      if (stall_size_ > settings::stall_sweeps * vertex_count_) perturb();
      const double end = context_.get_work();
      next.work += end - std::exchange(start, end);
    }
    submit_if_best();
  }
  bool covers_instance() const override { return covers_instance_; }

 private:
  /// A kind of iteration. Each adapts its size to a target success rate, and all get equal work.
  struct Operator {
    double success_rate;
    int node_limit = 0;
    double size = settings::initial_problem_size;
    double work = 0;
  };

  Neighbourhoods::Relaxed relax(double size, bool force_change) {
    Neighbourhoods::Relaxed relaxed = current_->relax(static_cast<int>(size), random_);
    if (force_change && relaxed.centre) relaxed.model->decide(*relaxed.centre, false);
    return relaxed;
  }

  SubproblemPtr repair_by_dive(SubproblemPtr node) {
    branchers_.quality.post(*node, random_.draw_index(1 << 30));
    node = dive(std::move(node), branchers_.quality, [&] { return context_.try_count_node(); });
    return node->status() == Gecode::SS_SOLVED ? std::move(node) : nullptr;
  }

  /// Runs one iteration, and returns whether it improved the current solution.
  bool apply(Operator& kind) {
    auto [node, cost, centre] = relax(kind.size, &kind == &plateau_);
    SubproblemPtr repaired;
    bool success = false;
    if (&kind == &diving_) {
      repaired = repair_by_dive(std::move(node));
      success = repaired && repaired->cost().val() <= cost;
      if (!success) repaired = nullptr;
    } else {
      const bool strict = &kind == &improving_;
      node->limit_cost(strict ? cost - 1 : cost);
      (strict ? branchers_.proof : branchers_.quality).post(*node, random_.draw_index(1 << 30));
      int nodes = kind.node_limit + static_cast<int>(kind.size / 2);
      TreeSearch tree(std::move(node), [&] { return --nodes >= 0 && context_.try_count_node(); });
      while (SubproblemPtr better = tree.next()) repaired = std::move(better);
      context_.add_failures(tree.get_failure_count());
      success = tree.is_exhausted();
      covers_instance_ = covers_instance_ || (success && kind.size >= vertex_count_);
    }
    kind.size *= std::exp(settings::size_step * (static_cast<double>(success) - kind.success_rate));
    kind.size = std::max(settings::min_problem_size,
                         std::min({kind.size, vertex_count_, settings::max_problem_size}));
    if (!repaired) return false;
    const bool improved = repaired->cost().val() < cost;
    current_->move_to(std::move(repaired));
    return improved;
  }

  /// Forces a change on the incumbent, and accepts the result at any cost.
  void perturb() {
    submit_if_best();
    if (current_->cost() > context_.get_best_cost()) restart_at_best();
    const double size = std::min(2 * diving_.size, settings::max_problem_size);
    if (SubproblemPtr other = repair_by_dive(relax(size, true).model))
      current_->move_to(std::move(other));
    stall_size_ = 0;
  }

  void restart_at_best() {
    const CostedSolution best = context_.get_best();
    current_->restart(best.solution, best.cost);
    min_seen_cost_ = best.cost;
  }

  void submit_if_best() {
    min_seen_cost_ = std::min(min_seen_cost_, current_->cost());
    if (current_->cost() >= context_.get_best_cost()) return;
    context_.submit({current_->solution(), current_->cost(), current_->space()});
    unsubmitted_size_ = 0;
  }

  SearchContext& context_;
  const Branchers& branchers_;
  Random random_;
  std::unique_ptr<Neighbourhoods> current_;
  double vertex_count_ = context_.get_instance().facts.vertices;
  /// Branch and bound for a better solution, and for a different one that is no worse.
  Operator improving_{settings::improving_success_rate, settings::improving_nodes};
  Operator plateau_{settings::plateau_success_rate, settings::plateau_nodes};
  Operator diving_{settings::dive_success_rate};  ///< One dive, accepted if it is no worse.
  double stall_size_ = 0;                         ///< Vertices freed since the last improvement,
  double unsubmitted_size_ = 0;                   ///< and since the last submitted solution.
  int min_seen_cost_ = 0;                         ///< A better incumbent is another subsolver's.
  bool covers_instance_ = false;
};

}  // namespace

void add_problem_lns(SearchWorker& worker) {
  if (worker.analysis == nullptr &&
      (worker.search == Search::automatic || worker.search == Search::lns)) {
    worker.add_parallel(option::neighbourhoods,
                        [&](int thread) { return std::make_unique<ProblemLns>(worker, thread); });
  }
}

}  // namespace graft
