#include "graft/branch/general.hpp"

#include <algorithm>
#include <gecode/minimodel.hh>

#include "graft/base/text.hpp"
#include "graft/brancher/attachment.hpp"
#include "graft/brancher/brancher.hpp"
#include "graft/encodings/general.hpp"
#include "graft/encodings/heuristics.hpp"
#include "graft/network/search_policy.hpp"
#include "graft/policies/shipped.hpp"

namespace graft {
namespace {

/// cost() is virtual, and may read members that the constructor sets after it has branched.
void find_cost(Subproblem& subproblem) {
  const Gecode::Space* space = &subproblem.space();
  if (const auto* minimizing = dynamic_cast<const Gecode::IntMinimizeSpace*>(space)) {
    subproblem.set_cost({minimizing->cost(), false});
  } else if (const auto* maximizing = dynamic_cast<const Gecode::IntMaximizeSpace*>(space)) {
    subproblem.set_cost({maximizing->cost(), true});
  }
}

/// A search policy uses its quality network during the first dive, and its proof network
/// afterwards.
Scorer make_policy_scorer(const Policy& policy) {
  Scorer main = network_scorer(resolve_encoding(policy.schema), policy);
  if (!policy.search) return main;
  const Policy& proof = policy.search->proof;
  return [first = std::move(main), later = network_scorer(resolve_encoding(proof.schema), proof)](
             const Node& node, Ranking& ranking) {
    const History& history = node.subproblem->history();
    const bool dives =
        history.solution().empty() && history.failures() < Heuristics::first_dive_max_failures;
    (dives ? first : later)(node, ranking);
  };
}

template <class View, class Variables, class Filter, class Print>
void add_phase(Gecode::Home home, const Variables& x, const Policy* policy, Filter filter,
               Print print) {
  static const auto general =
      std::make_shared<const Scorer>(make_policy_scorer(get_general_policy()));
  const auto scorer =
      policy != nullptr ? std::make_shared<const Scorer>(make_policy_scorer(*policy)) : general;
  if (home.failed()) return;
  Phase phase;
  const auto local_index = [](const Node& node, int variable) {
    return variable - node.subproblem->shared_data().phases[node.phase].first(node.x);
  };
  if (filter) {
    phase.filter = [local_index, filter = std::move(filter)](const Node& node, int variable) {
      return filter(node.space, node.x.view<View>(variable), local_index(node, variable));
    };
  }
  if (print) {
    phase.print = [local_index, print = std::move(print)](
                      const Node& node, const Gecode::Brancher& brancher, unsigned int alternative,
                      int variable, int value, std::ostream& out) {
      print(node.space, brancher, alternative, node.x.view<View>(variable),
            local_index(node, variable), value, out);
    };
  }
  Subproblem& subproblem = attached_subproblem(home);
  subproblem.shared_data().find_cost = find_cost;
  if (policy != nullptr) subproblem.shared_data().policy = std::make_shared<const Policy>(*policy);
  const int phase_index = subproblem.add_phase(x, std::move(phase));
  post_brancher(home, subproblem, phase_index,
                {.scorer = scorer, .restart_seed = 1, .try_first = policy != nullptr});
}

/// The shared data for the refinement `function`. Throws InputError if there is no phase yet.
SharedModelData& get_refinable_data(Gecode::Space& home, std::string_view function) {
  SharedModelData& shared_data = attached_subproblem(home).shared_data();
  if (shared_data.phases.empty())
    throw InputError("graft::{}() must come after graft::branch()", function);
  return shared_data;
}

}  // namespace

void branch(Gecode::Home home, const Gecode::IntVarArgs& x, Gecode::IntBranchFilter filter,
            Gecode::IntVarValPrint print) {
  add_phase<Domains::IntView>(home, x, nullptr, std::move(filter), std::move(print));
}

void branch(Gecode::Home home, const Gecode::BoolVarArgs& x, Gecode::BoolBranchFilter filter,
            Gecode::BoolVarValPrint print) {
  add_phase<Domains::BoolView>(home, x, nullptr, std::move(filter), std::move(print));
}

void branch(Gecode::Home home, const Gecode::IntVarArgs& x, const Policy& policy,
            Gecode::IntBranchFilter filter, Gecode::IntVarValPrint print) {
  add_phase<Domains::IntView>(home, x, &policy, std::move(filter), std::move(print));
}

void branch(Gecode::Home home, const Gecode::BoolVarArgs& x, const Policy& policy,
            Gecode::BoolBranchFilter filter, Gecode::BoolVarValPrint print) {
  add_phase<Domains::BoolView>(home, x, &policy, std::move(filter), std::move(print));
}

void minimize(Gecode::Home home, const Gecode::IntVar& objective) {
  if (!home.failed()) attached_subproblem(home).set_cost({objective, false});
}

void maximize(Gecode::Home home, const Gecode::IntVar& objective) {
  if (!home.failed()) attached_subproblem(home).set_cost({objective, true});
}

void name_variables(Gecode::Home home, const std::string& name) {
  if (!home.failed()) get_refinable_data(home, "name_variables").phases.back().name = name;
}

void set_graph(Gecode::Home home, Graph graph) {
  if (home.failed()) return;
  Phase& phase = get_refinable_data(home, "set_graph").phases.back();
  if (phase.count != graph.size())
    throw InputError("there are {} variables for {} vertices", phase.count, graph.size());
  phase.graph = std::make_shared<const Graph>(std::move(graph));
}

void add_feature(Gecode::Home home, const std::string& name,
                 std::function<float(const Gecode::Space&, int, int)> feature) {
  static const std::vector<std::string> built_in = general_encoding().schema.move_features;
  if (!feature) throw InputError("the feature '{}' has no function", make_excerpt(name));
  if (std::ranges::count(built_in, name) > 0) {
    throw InputError("graft has a feature called '{}' already; choose another name", name);
  }
  if (home.failed()) return;
  SharedModelData& shared_data = get_refinable_data(home, "add_feature");
  shared_data.features.push_back({name, length(shared_data.phases) - 1, std::move(feature)});
}

}  // namespace graft
