#include "graft/search/branching.hpp"

#include <algorithm>

#include "graft/base/text.hpp"
#include "graft/brancher/brancher.hpp"
#include "graft/brancher/own_search.hpp"
#include "graft/network/search_policy.hpp"
#include "graft/policies/shipped.hpp"
#include "graft/search/tree/dive.hpp"
#include "graft/search/tree/gecode_branchers.hpp"

namespace graft {
namespace {

void delegate_to_gecode(Subproblem& subproblem, std::string_view name, unsigned int seed,
                        bool largest_first) {
  set_strategies(subproblem, [&](int phase) {
    return Strategy{.delegate = post_selection(subproblem, phase, name, seed, largest_first)};
  });
}

/// Without a Model's value order, Gecode's selections use the one that gives the better dive.
bool prefers_largest_values(Subproblem& subproblem) {
  if (subproblem.model() != nullptr) return false;
  SharedModelData& shared_data = subproblem.shared_data();
  std::call_once(shared_data.value_order_chosen, [&] {
    if (subproblem.status() == Gecode::SS_FAILED) return;
    const auto outcome = [&](bool largest_first) {
      const SubproblemPtr node = subproblem.clone();
      delegate_to_gecode(*node, "input-order", 0, largest_first);
      while (node->status() == Gecode::SS_BRANCH && node->domains().count_open() > 0)
        take_alternative(*node, 0);
      return node->failed() ? node->penalised_cost() : node->cost().min();
    };
    shared_data.largest_value_first = outcome(true) < outcome(false);
  });
  return shared_data.largest_value_first;
}

/// Schedules the space's own branchers first; graft's assign what they leave open.
void leave_to_own_branchers(Subproblem& subproblem) {
  set_strategies(subproblem, [](int /*phase*/) { return Strategy(); });
  for (int phase = 0; phase < length(subproblem.shared_data().phases); ++phase) {
    post_brancher(subproblem.space(), subproblem, phase, {no_preference()});
  }
}

/// A cost such as a makespan often has only a lower bound when all decisions are assigned.
void branch_on_cost(const Subproblem& subproblem) {
  const Cost cost = subproblem.cost();
  const auto best = [largest = cost.negated()](const Gecode::Space& /*home*/,
                                               const Gecode::IntVar& x, int /*position*/) {
    return largest ? x.max() : x.min();
  };
  const auto commit = [&shared_data = subproblem.shared_data()](
                          Gecode::Space& home, unsigned int alternative, const Gecode::IntVar& x,
                          int /*position*/, int value) {
    shared_data.cost_was_left_open = true;
    Gecode::rel(home, x, alternative == 0 ? Gecode::IRT_EQ : Gecode::IRT_NQ, value);
  };
  Gecode::branch(subproblem.space(), Gecode::IntVar(cost.view()), Gecode::INT_VAL(best, commit));
}

/// A function brancher posts its branchers after all existing ones. The cost's brancher must follow
/// those, so it is posted by a function brancher too.
void branch_on_cost_last(Subproblem& subproblem) {
  if (!subproblem.shared_data().attached || !subproblem.cost().exists() || subproblem.failed())
    return;
  for (Gecode::Branchers each(subproblem.space(), Gecode::BrancherGroup::all); each(); ++each) {
    if (!is_function_brancher(each.brancher())) continue;
    return Gecode::branch(subproblem.space(),
                          [find = subproblem.shared_data().find_in](Gecode::Space& clone) {
                            branch_on_cost(find(clone));
                          });
  }
  branch_on_cost(subproblem);
}

}  // namespace

bool is_brancher_name(std::string_view name) {
  return name == own_brancher_name || name == as_written_name || name == afc_restarts_name ||
         name.starts_with(solver_prefix) || std::ranges::count(scorer_names, name) > 0 ||
         std::ranges::count(gecode_brancher_names, name) > 0;
}

void require_use_of_policy(std::string_view name) {
  if (name != "learned" && name != "untrained")
    throw InputError("--policy has no effect with --brancher {}", make_excerpt(name));
}

bool comes_with_policy(const Problem& problem) {
  return problem.takes_general_policy() || problem.policy(Objective::quality) ||
         problem.policy(Objective::proof);
}

Policy policy_for(const Problem& problem, Objective objective, const std::vector<Policy>& given,
                  bool required) {
  const Objective other = objective == Objective::quality ? Objective::proof : Objective::quality;
  const auto select_network = [&](const Policy& whole) {
    return whole.search && objective == Objective::proof ? whole.search->proof : whole;
  };
  for (const Objective candidate : {objective, other}) {
    const auto found = std::ranges::find(given, candidate, &Policy::objective);
    if (found != given.end()) return select_network(*found);
    if (const std::optional<Policy> own = problem.policy(candidate)) return select_network(*own);
  }
  if (problem.takes_general_policy()) return select_network(get_general_policy());
  if (required) {
    throw InputError(
        "{0} comes with no policy: train one with 'train {0} ... -o FILE' and give "
        "--policy FILE, or choose another --brancher",
        problem.name());
  }
  const Shape shape;
  return untrained_policy(problem.encoding(objective).schema, objective, shape.width, shape.rounds,
                          0);
}

Branching::Branching(std::string_view name) : name_(own_brancher_name) {
  if (name == own_brancher_name) return;
  const auto* found = std::ranges::find(gecode_brancher_names, name);
  if (found == gecode_brancher_names.end()) {
    throw InputError(
        "unknown brancher '{}'; known: {}, {}, {}, {}, {}, or a policy or formula file",
        make_excerpt(name), join(scorer_names, ", "), own_brancher_name,
        join(gecode_brancher_names, ", "), as_written_name, afc_restarts_name);
  }
  name_ = *found;
}

void Branching::post(Subproblem& subproblem, unsigned int seed) const {
  if (subproblem.failed()) return;
  if (scorer_) {
    set_strategies(subproblem, [&](int /*phase*/) { return Strategy{scorer_}; });
  } else if (name_ == own_brancher_name) {
    subproblem.stop_observing();
    leave_to_own_branchers(subproblem);
  } else {
    subproblem.stop_observing();
    const bool largest_first = prefers_largest_values(subproblem);
    if (!subproblem.failed()) delegate_to_gecode(subproblem, name_, seed, largest_first);
  }
  branch_on_cost_last(subproblem);
}

void delegate_phases(Subproblem& subproblem, Gecode::BrancherGroup group, bool finish) {
  if (!finish) leave_to_own_branchers(subproblem);
  set_strategies(subproblem, [&](int /*phase*/) {
    return Strategy{.scorer = finish ? no_preference() : nullptr, .delegate = group};
  });
  branch_on_cost_last(subproblem);
}

const Priors& Branchers::priors() const {
  static const Priors none;
  return learned ? learned->priors : none;
}

Branchers Branchers::named(const Problem& problem, std::string_view name,
                           const std::vector<Policy>& policies, std::uint64_t seed) {
  if (name == as_written_name || name == afc_restarts_name) {
    const bool as_written = name == as_written_name;
    Branchers baseline = named(problem, as_written ? own_brancher_name : "afc");
    baseline.search = as_written ? Search::as_written : Search::restarts;
    // The model as written includes a policy that it names.
    if (as_written && (problem.policy(Objective::quality) || problem.policy(Objective::proof))) {
      const Policy own = policy_for(problem, Objective::quality, {});
      baseline.proof = Branching(network_scorer(problem.encoding_for(own), own, baseline.use));
    }
    return baseline;
  }
  if (name == own_brancher_name && !problem.has_own_search()) {
    throw InputError("the model of {} has no branchers of its own", problem.name());
  }
  auto use = std::make_shared<NetworkUse>();
  const auto branching = [&](Objective objective) {
    if (name == "rule") return Branching(problem.rule(objective));
    if (name != "learned" && name != "untrained") return Branching(name);
    Policy policy = policy_for(problem, objective, policies, name == "learned");
    if (name == "untrained") {
      const Shape shape = policy.weights.shape;
      policy = untrained_policy(policy.schema, policy.objective, shape.width, shape.rounds, seed);
    }
    return Branching(network_scorer(problem.encoding_for(policy), policy, use));
  };
  Branchers branchers{branching(Objective::quality), branching(Objective::proof), {}, use};
  branchers.with_heuristics = std::ranges::count(scorer_names, name) > 0;
  if (branchers.with_heuristics && name != "rule")
    branchers.rule.emplace(problem.rule(Objective::quality));
  if (name == "learned")
    branchers.learned = policy_for(problem, Objective::quality, policies).search;
  const std::optional<Policy> own = problem.policy(Objective::quality);
  branchers.start.emplace(own ? network_scorer(problem.encoding_for(*own), *own)
                              : problem.rule(Objective::quality));
  return branchers;
}

Policy untrained_policy(const Schema& schema, Objective objective, int width, int rounds,
                        std::uint64_t seed) {
  Random random(seed, Stream::weights);
  return {schema, objective, Weights::random(Shape(schema, width, rounds), random), ""};
}

}  // namespace graft
