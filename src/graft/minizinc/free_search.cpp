#include "graft/minizinc/free_search.hpp"

#include <iostream>

#include "graft/base/text.hpp"
#include "graft/minizinc/instance.hpp"
#include "graft/minizinc/problem.hpp"
#include "graft/search/solve.hpp"

namespace graft::flatzinc {
namespace {

Search parse_search(const SolverOptions& options) {
  if (options.search.value() == nullptr) return Search::automatic;
  for (const Search search : all_searches) {
    if (to_string(search) == to_lower(options.search.value())) return search;
  }
  throw InputError("unknown search '{}'; --help lists them", make_excerpt(options.search.value()));
}

/// The one of `--policy`, or none. Throws InputError if it does not suit the phases.
std::vector<Policy> load_given_policies(const SolverOptions& options,
                                        const std::vector<Decisions>& phases) {
  if (options.policy.value() == nullptr) return {};
  const Policy policy = Policy::load(options.policy.value());
  for (const Decisions& phase : phases) phase.get_encoding(policy.schema);
  return {policy};
}

Branchers make_branchers(const SolverOptions& options, const std::vector<Decisions>& phases,
                         const std::vector<Policy>& policies) {
  const std::optional<NamedPolicy> named = find_named_policy(phases);
  const std::string name =
      options.brancher.value() != nullptr ? to_lower(options.brancher.value()) : "learned";
  if (!policies.empty()) require_use_of_policy(name);
  for (const Decisions& phase : phases) {
    if (policies.empty() && name == "learned" && !phase.describe_missing_policy().empty())
      throw InputError("{}", phase.describe_missing_policy());
  }
  return Branchers::named(*make_minizinc_problem("MODEL.mzn", named), name, policies,
                          options.seed());
}

}  // namespace

FreeSearch choose_free_search(const SolverOptions& options) {
  const bool own_option = options.brancher.value() != nullptr || options.target.value() != nullptr;
  if (parse_search(options) == Search::as_written) {
    if (own_option)
      throw InputError("fzn-graft takes no --brancher or --target with --search as-written");
    return FreeSearch::never;
  }
  if (own_option || options.free() || options.search.value() != nullptr) return FreeSearch::always;
  // These steer Gecode's engines, so whoever gives them wants those.
  if (options.restart() != Gecode::RM_NONE || options.failure_limit > 0 ||
      options.c_d() != Gecode::Search::Config::c_d) {
    return FreeSearch::never;
  }
  return options.policy.value() != nullptr ? FreeSearch::always : FreeSearch::unless_annotated;
}

Result run_free_search(BuiltSpace built, const SolverOptions& options, SolveOptions limits,
                       SolutionPrinter& printer) {
  Gecode::Search::Options engine;
  engine.threads = options.threads();
  limits.threads = static_cast<int>(engine.expand().threads);
  limits.search = parse_search(options);
  limits.node_limit = options.node_limit;
  limits.seed = options.seed();
  if (options.target.value() != nullptr) {
    limits.target = parse_number(options.target.value());
    if (!limits.target)
      throw InputError("--target is '{}', which is no number",
                       make_excerpt(options.target.value()));
  }
  limits.improved = [&](const Result& best) {
    printer.hold(std::static_pointer_cast<const FlatSpace>(best.space));
    if (options.prints_improvements()) printer.flush();
  };

  const std::vector<Policy> policies = load_given_policies(options, built.phases);
  const Branchers branchers = make_branchers(options, built.phases, policies);
  Gecode::FlatZinc::FlatZincOptions for_annotations("");
  SubproblemPtr root = adopt_built_space(std::move(built), for_annotations);
  // One run builds its space once.
  const SpaceInstance instance({[&] { return std::move(root); }});
  for (const Policy& policy : policies) {
    if (const std::string warning = policy.get_mismatch_warning(instance.facts.traits);
        !warning.empty())
      std::cerr << warning << '\n';
  }
  return solve(instance, branchers, limits);
}

}  // namespace graft::flatzinc
