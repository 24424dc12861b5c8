#pragma once

#include <atomic>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "graft/graph/graph.hpp"
#include "graft/model/domains.hpp"
#include "graft/model/model_graph.hpp"
#include "graft/network/residual.hpp"

namespace graft {

struct CostNetwork;
struct Policy;

/// The variables of one call of graft::branch(). Like Gecode's branchers, phases run in the order
/// of the calls.
struct Phase {
  bool boolean = false;
  int offset = 0;  ///< The decision variables of its kind that earlier phases have.
  int count = 0;
  std::string name = {};                    ///< Empty unless the user gave one.
  std::shared_ptr<const Graph> graph = {};  ///< If not null, it has a vertex for each variable.
  /// Gecode's filter and print functions, for the variable of that number among all decisions.
  std::function<bool(const Node&, int variable)> filter = {};
  std::function<void(const Node&, const Gecode::Brancher&, unsigned int alternative, int variable,
                     int value, std::ostream&)>
      print = {};

  /// The number of its first variable among all decisions.
  int first(const Domains& x) const { return offset + (boolean ? x.integers() : 0); }
};

/// A user's feature of the moves on one phase's variables, which it numbers from 0.
struct UserFeature {
  std::string name;
  int phase = 0;
  std::function<float(const Gecode::Space&, int variable, int value)> compute;
};

/// The time that discover_model_graph() may take.
struct ProbeBudget {
  double seconds = 0.04;
  /// Whether to use only estimated time, so that the graph is reproducible.
  bool repeatable = true;
};

/// The data that all clones of a space share. After the first clone, only its lazily computed
/// members change.
struct SharedModelData {
  std::vector<Phase> phases;
  std::vector<UserFeature> features;
  /// For each decision variable, a number for the model's array that it comes from. If this is
  /// empty, each phase counts as one array.
  std::vector<int> array_of;
  std::map<int, std::string> array_names;  ///< By those numbers, where the model gives a name.
  std::set<std::string> constraint_names;  ///< Of those that a front end has recorded.
  /// Values to try first, for variables of Subproblem::observed().
  std::vector<Move> warm_start;
  /// Optional. Given a stable root and arrays of decision variables, it returns the cost as tables
  /// over the variables that earlier arrays do not determine. It returns null if there are none, or
  /// if they need more than about `max_work` constraint evaluations.
  std::function<std::unique_ptr<CostNetwork>(
      const Subproblem& root, const std::vector<std::vector<int>>& arrays, double max_work)>
      tabulate;
  /// Returns the subproblem of any of these spaces.
  const Subproblem& (*find_in)(const Gecode::Space&) = nullptr;
  /// Sets the cost of a complete space, for a front end that cannot do so earlier.
  void (*find_cost)(Subproblem&) = nullptr;
  /// Whether the subproblem was attached to a space that is no Model. Such a space may have
  /// branchers of its own, and may need one to assign the cost.
  bool attached = false;
  /// Whether all branchers have ever left the cost open, so that graft chose its value.
  std::atomic<bool> cost_was_left_open = false;
  /// Whether the space's own branchers are only a front end's defaults.
  bool own_branchers_are_defaults = false;

  std::shared_ptr<const Policy> policy;  ///< The one that graft::branch() was given, if any.

  ProbeBudget probe_budget;
  std::unique_ptr<std::once_flag> graph_built = std::make_unique<std::once_flag>();
  std::shared_ptr<const ModelGraph>
      model_graph;  ///< Discovered, unless a front end has recorded it.

  std::once_flag value_order_chosen;
  bool largest_value_first = false;  ///< For Gecode's variable selections.
};

}  // namespace graft
