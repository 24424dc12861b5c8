#pragma once

#include "graft/search/subsolver.hpp"

namespace graft {

/// Divides a worker's time among its subsolvers by weighted fair queueing on two levels. The ratio
/// of complete to incomplete subsolvers depends on whether a proof seems feasible. Among complete
/// searches the leader, whose tree is estimated to be smallest, has the highest weight. A policy's
/// priors scale the ratio and the weights.
class SubsolverScheduler {
 public:
  explicit SubsolverScheduler(SearchWorker& worker);

  /// Returns when the context stops, `cancelled` is set, or no subsolver can run.
  void run(const std::atomic<bool>& cancelled);

 private:
  struct Entry {
    const SubsolverConfig* config;
    double thread_weight = 1;  ///< Spreads the complete searches over the workers.
    double prior = 1;          ///< For the current stage; 0 if it does not run in that stage.
    std::unique_ptr<Subsolver> subsolver = nullptr;
    bool started = false;
    bool has_improved = false;
    double work = 0;
    double virtual_time = 0;  ///< The sum of each slice's work over its weight.

    bool is_finished() const { return started && (!subsolver || subsolver->is_finished()); }
    double get_weight() const { return prior * (subsolver ? subsolver->get_weight() : 1); }
    bool is_runnable() const { return !is_finished() && get_weight() > 0; }
    std::int64_t get_failure_count() const {
      return subsolver ? subsolver->get_failure_count() : 0;
    }
    double estimate_log_work() const {
      return subsolver ? subsolver->estimate_log_work() : INFINITY;
    }
  };

  void order_complete_searches();
  void start_stage(bool solved);
  Priors::Topic get_topic() const { return solved_ ? Priors::proof : Priors::first_solution; }
  bool has_priors() const { return !priors_[get_topic()].empty(); }
  double get_prior(const SubsolverConfig& config) const;

  void run_initial_heuristic();
  /// Returns false if no subsolver can run.
  bool run_next_slice();
  /// Creates the subsolver if necessary, runs it, and returns the work to charge for that.
  double run_slice(Entry& entry, double deadline);
  double get_slice_deadline() const;

  Entry* select_complete();
  Entry* select_incomplete();
  bool is_in_head_start() const;
  bool is_in_first_dive(const Entry& entry) const;
  bool should_lead(const Entry& entry) const;
  /// log2 of the leader's estimated work over the available work.
  double get_log_excess() const;
  bool can_leader_finish() const;
  double get_complete_weight(const Entry& entry) const;
  /// The work of all complete searches for each unit of work of the incomplete subsolvers.
  double get_complete_ratio() const;
  /// The key of the complete searches in Priors::share.
  const char* get_complete_key() const;

  SearchWorker& worker_;
  SearchContext& context_;
  const Priors& priors_;
  SearchLog* log_;
  std::vector<Entry> complete_;
  std::vector<Entry> incomplete_;
  const Entry* leader_ = nullptr;
  const Entry* last_improver_ = nullptr;  ///< Null unless a complete search found the incumbent.
  bool solved_ = false;
  std::optional<int> cost_limit_;  ///< At the start of the slice.
  double last_improvement_work_ = 0;
  double exclusive_work_ = 0;
  double complete_credit_ = 0;  ///< The work that is owed to the complete searches.
  double incomplete_time_ = 0;  ///< The virtual time at which the last incomplete slice started.
};

}  // namespace graft
