#pragma once

// To add a search technique, write one source file with a Subsolver and a function that adds it to
// a SearchWorker, and register that function in solve.cpp. local/problem_local_search.cpp is the
// shortest example.

#include <map>
#include <typeindex>

#include "graft/search/context.hpp"
#include "graft/search/model_analysis.hpp"
#include "graft/search/search_log.hpp"

namespace graft {

/// A search that runs in time slices, and submits its solutions to the SearchContext.
class Subsolver {
 public:
  virtual ~Subsolver() = default;

  /// Searches until about SearchContext::get_work() reaches `deadline`. It may return earlier.
  virtual void run(double deadline) = 0;
  virtual bool is_finished() const { return false; }
  /// 0 suspends it. For an incomplete subsolver it is also a factor on its share of the work.
  virtual double get_weight() const { return 1; }

  /// For a complete search: its failures so far, and log2 of the work that its whole tree needs.
  virtual std::int64_t get_failure_count() const { return 0; }
  virtual double estimate_log_work() const { return INFINITY; }
  /// For LNS: whether its neighbourhoods are so large that a proof is worth trying.
  virtual bool covers_instance() const { return false; }
};

/// What the scheduler knows of a subsolver before it creates it.
struct SubsolverConfig {
  enum class Role : std::uint8_t {
    exclusive,   ///< Runs alone and to completion before the others, in order of registration.
    complete,    ///< Its exhausted tree is a proof.
    incomplete,  ///< LNS, local search or a restricted search.
  };
  enum class Stage : std::uint8_t {
    always,
    before_solution,
    after_solution,
    initial_heuristic,  ///< Runs only if a policy names it under Priors::initial_heuristic.
  };

  std::string name = {};  ///< Its key in Priors and in Result::subsolvers.
  Role role = Role::incomplete;
  Stage stage = Stage::always;
  /// Called at its first time slice. It returns null if the technique does not apply.
  std::function<std::unique_ptr<Subsolver>()> create = {};
  std::string setup_name = {};  ///< If not empty, create() is a time slice with this name.
  double delay_seconds = 0;     ///< An incomplete subsolver starts no earlier.

  // For complete searches:
  bool restarts = false;
  bool preferred = false;       ///< See settings::preferred_weight.
  bool needs_prior = false;     ///< Whether it runs only where the priors list it.
  bool has_slow_nodes = false;  ///< Whether it calls a network or the general rule.
};

/// Objects that all workers of a search share, one for each type, created on first use.
class SharedObjects {
 public:
  template <class Object>
  Object& get() {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<void>& object = objects_[typeid(Object)];
    if (!object) object = std::make_shared<Object>();
    return *static_cast<Object*>(object.get());
  }

 private:
  std::mutex mutex_;
  std::map<std::type_index, std::shared_ptr<void>> objects_;
};

/// The subsolvers of one scheduler, and the data that they are created from.
struct SearchWorker {
  SearchContext& context;
  const Branchers& branchers;
  SharedObjects& shared;
  Search search;
  int index;
  /// Not null in the general search, which has one worker for each thread. Otherwise there is a
  /// single worker, whose subsolvers start their own threads.
  const ModelAnalysis* analysis;
  Random random{context.get_options().seed, Stream::search, static_cast<std::uint64_t>(index)};
  bool initial_heuristic_succeeded = false;
  bool skips_greedy_dives = false;  ///< Whether the incumbent is likely to beat those of LNS.
  std::vector<SubsolverConfig> subsolvers = {};

  /// Adds an exclusive subsolver that calls `function` once.
  void add_exclusive(std::string name, std::function<void()> function);
  /// Adds an incomplete subsolver that runs one `create(thread)` on each thread, after a solution.
  void add_parallel(std::string name, std::function<std::unique_ptr<Subsolver>(int thread)> create);
};

/// Adds the subsolvers of every registered technique that applies to `worker`.
void register_subsolvers(SearchWorker& worker);

}  // namespace graft
