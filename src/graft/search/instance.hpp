#pragma once

#include <gecode/search.hh>

#include "graft/base/read_options.hpp"
#include "graft/network/policy.hpp"
#include "graft/search/form.hpp"
#include "graft/search/lns/neighbourhoods.hpp"

namespace graft {

/// Which solution-discarding reductions a model may post. They keep an optimum of the pure problem,
/// but recomputation may apply them in a different order.
enum class Reductions : std::uint8_t {
  off,
  replay_safe,  ///< Only those that keep the same optimum in every order.
  all,          ///< For dives, and for engines that clone at every node.
};

/// Storage for an instance that clones one root instead of rebuilding it. The clones share Gecode's
/// failure counts and graft's History.
struct RootCache {
  std::mutex mutex;  // Cloning writes to the original.
  SubproblemPtr root;
  SubproblemPtr unpropagated;  ///< See SolvableInstance::prepare().
};

/// A solution with its cost in the instance's model.
struct CostedSolution {
  Solution solution;
  int cost = 0;
  std::shared_ptr<const Gecode::Space> space = nullptr;  ///< The solved space, if there is one.
};

struct ModelOptions {
  Reductions reductions = Reductions::all;
  /// An upper bound on the cost. The caller posts it; a model may use it to prune more.
  std::optional<int> cost_limit;
  /// A model that is slow to build polls this, and skips optional work once it returns true.
  std::function<bool()> should_stop = [] { return false; };
  /// Whether the model must not share Gecode's failure counts with earlier runs.
  bool fresh = true;
  /// Call it about every millisecond during mandatory work. It throws to cancel the build.
  std::function<void()> check_clock = [] {};
  RootCache* cache = nullptr;  ///< One for each run, or null.
  ProbeBudget probe_budget = {};
  bool brancher_only = false;  ///< See SolveOptions.
  /// If set, a propagator may submit a solution with it, from any thread, and then prune by it.
  std::function<void(CostedSolution)> offer = {};
};

/// An instance's metadata.
struct Facts {
  Form form = Form::variables;
  int vertices = 0;
  std::int64_t edges = 0;
  std::vector<std::string> names;  ///< Empty if the vertices are numbered from 1.
  std::vector<std::string> notes;  ///< Warnings about the input file.
  InputDescription reading;
  Traits traits;  ///< Empty for the stock problems.

  /// A cost represents the objective `offset + cost / scale`; `scale` is negative to maximise.
  double offset = 0;
  double scale = 1;
  /// With rounded weights, a cost's rounding error is at most half of this.
  int slack = 0;
  /// Solutions of at least this cost contain a capped weight (see WeightCap). Their costs are
  /// ordered correctly, but understate their objectives.
  int capped_cost = Gecode::Int::Limits::max;

  bool has_objective = true;       ///< False for a satisfaction problem.
  bool keeps_spaces = false;       ///< Whether each solution comes with its solved space.
  bool steps_may_be_long = false;  ///< Whether propagation can be slow even on a small instance.
  /// Whether `auto` and `lns` use the subsolvers for any space in place of neighbourhoods(). A
  /// Solution must then be the values of the decision variables.
  bool uses_general_search = false;

  double objective(double cost) const { return offset + (cost / scale); }
  bool better(double objective, double than) const {
    return scale > 0 ? objective < than : objective > than;
  }
  std::string name(int vertex) const {
    return names.empty() ? std::to_string(vertex + 1) : names[vertex];
  }
};

class SolvableInstance;

/// A reduced instance as independent components. Its costs are in the instance's units.
class Decomposition {
 public:
  virtual ~Decomposition() = default;

  /// Combines one solution for each component to a solution of the instance.
  virtual CostedSolution join(std::span<const CostedSolution> solutions) const = 0;

  /// Each has a quick solution, and exact, non-negative costs.
  std::vector<std::shared_ptr<const SolvableInstance>> parts;
  /// The instance's cost is the sum or, unless `costs_add`, the maximum of this and the parts'.
  int own_cost = 0;
  bool costs_add = true;
};

/// A decomposition into disjoint sets of a graph's vertices.
struct VertexParts : Decomposition {
  /// Scatters the components' values over `vertex_count` vertices; the others get `default_value`.
  Solution scatter_values(std::span<const CostedSolution> solutions, int vertex_count,
                          int default_value) const {
    Solution values(vertex_count, default_value);
    auto vertex = part_vertices.begin();
    for (const CostedSolution& part : solutions) {
      for (const int value : part.solution) values[*vertex++] = value;
    }
    return values;
  }

  std::vector<int> part_vertices;  ///< The components' vertices in the whole graph, concatenated.
};

/// A problem-specific local search that does not use Gecode. It need not be thread-safe.
class LocalSearch {
 public:
  virtual ~LocalSearch() = default;
  /// Runs for a fraction of a millisecond, and may return a solution below `best_cost`.
  virtual std::optional<CostedSolution> advance(int best_cost) = 0;
};

/// What the search needs of an instance. Several threads call it at once.
class SolvableInstance {
 public:
  virtual ~SolvableInstance() = default;

  /// A root of the search, without a Branching.
  virtual SubproblemPtr root(const ModelOptions& options) const = 0;
  /// The objective, computed from the input; none if `candidate` is infeasible.
  virtual std::optional<double> objective_of(const CostedSolution& candidate) const = 0;
  /// Called before a run's clock starts, so that reading the input is not timed.
  virtual void prepare(RootCache& /*cache*/) const {}
  /// The restart sequence that the model requests, or null.
  virtual std::unique_ptr<Gecode::Search::Cutoff> own_cutoff() const { return nullptr; }
  /// A solution that takes almost no time, such as a greedy one.
  virtual std::optional<CostedSolution> quick_solution() const { return std::nullopt; }
  /// For costs that are too coarsely rounded for `solution`: the same instance with a scale that
  /// suits it, and with it as the quick solution. It may return null.
  virtual std::unique_ptr<SolvableInstance> rescaled(const Solution& /*solution*/) const {
    return nullptr;
  }

  /// The default clones root(), and fixes the variables outside a connected region.
  virtual std::unique_ptr<Neighbourhoods> neighbourhoods(const ModelOptions& options) const;
  /// These two are called only where reductions are allowed, and may return null.
  virtual std::unique_ptr<Decomposition> decompose(const ModelOptions& /*options*/) const {
    return nullptr;
  }
  virtual std::unique_ptr<LocalSearch> local_search(const CostedSolution& /*start*/,
                                                    Random& /*random*/) const {
    return nullptr;
  }

  Facts facts;
};

using Place = std::array<double, 2>;

/// An instance as a graph, for drawings and explanations.
struct Sketch {
  std::shared_ptr<const Graph> graph;  ///< On the vertices of Facts; null if there is none.
  std::vector<Place> places = {};      ///< The vertices' coordinates, if the input has them.
  bool cuts = false;                   ///< Whether edges between a subset and the rest matter.
};

/// What output and drawing need of an instance.
class PrintableInstance {
 public:
  virtual ~PrintableInstance() = default;

  /// The instance as a file for InstanceReader::read().
  virtual std::string text() const = 0;
  /// The solution in the model's own output format, or "" if it has none.
  virtual std::string print(const Gecode::Space& /*solved*/) const { return ""; }
  virtual Sketch sketch() const { return {}; }
};

/// One immutable instance. Override model() and check() if its space is a Model, and otherwise
/// root() and objective_of().
class Instance : public SolvableInstance, public PrintableInstance {
 public:
  virtual std::unique_ptr<Model> model(const ModelOptions& /*options*/) const { return nullptr; }
  /// The objective, computed without Gecode; none if the solution is infeasible.
  virtual std::optional<double> check(const Solution& /*solution*/) const { return std::nullopt; }

  SubproblemPtr root(const ModelOptions& options) const override { return model(options); }
  std::optional<double> objective_of(const CostedSolution& candidate) const override {
    return check(candidate.solution);
  }
};

}  // namespace graft
