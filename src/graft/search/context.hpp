#pragma once

#include <atomic>
#include <cmath>
#include <mutex>

#include "graft/base/stopwatch.hpp"
#include "graft/search/instance.hpp"
#include "graft/search/options.hpp"

namespace graft {

/// Thrown by ModelOptions::check_clock.
struct Timeout {};

/// Whether exhausting the tree below `root` is a proof; see Model::exhaustive.
inline bool is_exhaustive(const Subproblem& root) {
  return root.model() == nullptr || root.model()->exhaustive;
}

/// The state that all subsolvers of one solve() share: limits, incumbent, bound and statistics. All
/// member functions are thread-safe.
class SearchContext {
 public:
  /// A component's context adds its statistics to `parent`, and stops when `parent` does.
  SearchContext(const SolvableInstance& instance, const SolveOptions& options,
                SearchContext* parent = nullptr);

  const SolvableInstance& get_instance() const { return *instance_; }
  const SolveOptions& get_options() const { return options_; }

  /// Whether the search must return: at a limit, on an interrupt, or for rescale().
  bool should_stop() { return should_stop(watch_.seconds()); }
  /// Whether solve() must return. Unlike should_stop(), it calls no progress callback.
  bool is_at_limit() const { return is_at_limit(watch_.seconds()); }
  /// Counts a node, unless should_stop() or the work has reached `deadline`.
  bool try_count_node(double deadline = INFINITY);
  std::int64_t get_node_count() const { return nodes_; }
  void add_failures(std::int64_t failures) { get_top_level().failures_ += failures; }

  /// Elapsed seconds or, for reproducibility under a node limit, nodes.
  double get_work() const { return get_work(watch_.seconds()); }
  /// Infinite without a limit.
  double get_work_limit() const;
  double convert_to_work(double seconds) const;
  /// The work after a further `fraction` of the limit.
  double get_deadline(double fraction) const { return get_work() + (fraction * get_work_limit()); }
  bool is_time_limited() const { return options_.node_limit == 0 && options_.time_limit > 0; }

  /// Records that a model of the whole instance is too slow for the time limit.
  void set_model_too_slow() { model_too_slow_ = true; }
  bool is_model_too_slow() const { return model_too_slow_; }
  /// Their `check_clock` throws Timeout once should_stop().
  ModelOptions make_model_options(Reductions reductions);
  /// Builds a root, and posts `options.cost_limit` on it.
  SubproblemPtr build_root(const ModelOptions& options) const;

  /// Checks the solution against the input, and keeps it if it improves the incumbent. Throws
  /// std::logic_error if checker and model disagree. `source` indexes Result::subsolvers, and
  /// defaults to the active SubsolverScope.
  void submit(CostedSolution candidate, std::optional<int> source = std::nullopt);
  void submit(SubproblemPtr solved);
  void submit_quick_solution();
  /// Switches to Instance::rescaled() if the incumbent needs finer costs, and returns whether it
  /// did. No model or neighbourhood of the old instance may exist.
  bool rescale();

  bool has_solution() const { return cost_limit_ != no_cost_limit; }
  /// The highest cost that may still be an improvement; none before the first solution.
  std::optional<int> get_cost_limit() const;
  /// These three require has_solution().
  int get_best_cost() const { return cost_limit_ + 1 - instance_->facts.slack; }
  CostedSolution get_best();
  /// The name of the subsolver that found the incumbent.
  std::string get_best_source();

  /// Takes the lower bound of a root that is propagated but not branched on.
  void update_bound(const Subproblem& root);
  void update_bound(int cost);
  /// Records that the tree of an exhaustive root is exhausted.
  void set_proved() { proved_ = true; }

  Result get_result();

 private:
  friend class SubsolverScope;
  static constexpr int no_cost_limit = std::numeric_limits<int>::max();

  SearchContext& get_top_level() { return parent_ != nullptr ? *parent_ : *this; }
  double get_work(double seconds) const;
  bool should_stop(double seconds);
  bool is_at_limit(double seconds) const;
  void check_objective(double objective, int cost) const;
  bool is_improvement(double objective, int cost) const;
  void raise_bound(int cost);
  std::optional<double> get_objective_bound() const;

  const SolvableInstance* instance_;
  const SolveOptions& options_;
  SearchContext* parent_;
  Stopwatch watch_;
  RootCache cache_;
  std::atomic<std::int64_t> nodes_ = 0;
  std::atomic<std::int64_t> failures_ = 0;
  std::atomic<int> cost_limit_ = no_cost_limit;
  std::atomic<int> latest_subsolver_ = -1;  ///< The source on threads without a SubsolverScope.
  std::atomic<int> best_source_ = -1;
  std::atomic<bool> proved_ = false;
  std::atomic<bool> target_reached_ = false;
  std::atomic<bool> model_too_slow_ = false;
  std::atomic<bool> needs_rescaling_ = false;
  std::atomic<double> next_progress_ = 0;

  std::mutex mutex_;  // Guards the members below.
  Result result_;
  Solution min_cost_solution_;  ///< With rounded costs, it may differ from `result_.solution`.
  std::optional<int> bound_;
  std::vector<std::unique_ptr<SolvableInstance>> rescaled_;  ///< The last is current or pending.
};

/// Attributes the time of its lifetime, and the solutions submitted meanwhile by this thread or by
/// threads that it starts, to the entry `name` of Result::subsolvers.
class SubsolverScope {
 public:
  SubsolverScope(SearchContext& context, std::string_view name);
  ~SubsolverScope();
  SubsolverScope(const SubsolverScope&) = delete;
  SubsolverScope& operator=(const SubsolverScope&) = delete;

 private:
  SearchContext& top_level_;
  Stopwatch watch_;
  int outer_;
};

}  // namespace graft
