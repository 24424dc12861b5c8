// The search for any space, against Gecode's branch and bound on random models.

#include "graft/policies/shipped.hpp"
#include "graft/search/search_log.hpp"
#include "graft/search/solve.hpp"
#include "graft/spaces/refinements.hpp"
#include "spaces/general_models.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

std::optional<int> compute_optimum(ModelKind kind, std::uint64_t seed) {
  GeneralModel root(kind, seed, false);
  Gecode::BAB<GeneralModel> engine(&root);
  std::optional<int> best;
  while (const std::unique_ptr<GeneralModel> better{engine.next()}) best = better->total.val();
  return best;
}

/// Whether a model that graft has never touched takes these values, at that cost.
bool is_solution(ModelKind kind, std::uint64_t seed, const Result& result) {
  GeneralModel root(kind, seed, false);
  for (int i = 0; i < root.x.size(); ++i)
    Gecode::rel(root, root.x[i], Gecode::IRT_EQ, result.solution.at(i));
  Gecode::rel(root, root.total, Gecode::IRT_EQ, static_cast<int>(result.objective.value()));
  return std::unique_ptr<GeneralModel>(Gecode::dfs(&root)) != nullptr;
}

SolveOptions make_node_limit(std::int64_t nodes, std::uint64_t seed = 1) {
  SolveOptions options;
  options.time_limit = 0;
  options.node_limit = nodes;
  options.seed = seed;
  return options;
}

Result solve_model(ModelKind kind, std::uint64_t seed, const SolveOptions& options,
                   const std::string& brancher = "rule") {
  return solve(std::make_unique<GeneralModel>(kind, seed), options, brancher);
}

TEST_CASE("no restart or neighbourhood gives a false proof, bound or solution on any model") {
  const char* count_text = std::getenv("GRAFT_CONFORMANCE");
  const int count = count_text == nullptr ? 60 : std::stoi(count_text);
  const std::array<std::string, 7> branchers{"rule", "learned",      "untrained", "own",
                                             "afc",  "afc-restarts", "as-written"};
  const std::array searches{Search::automatic, Search::automatic, Search::lns, Search::restarts};
  int proofs = 0;
  for (int seed = 0; seed < count; ++seed) {
    const auto kind = static_cast<ModelKind>(seed % model_kinds);
    const std::optional<int> optimum = compute_optimum(kind, seed);
    Random random(seed, Stream::search);
    for (const std::string& brancher : branchers) {
      SolveOptions options =
          make_node_limit(random.draw_bernoulli(0.3) ? 300 : 30'000, random.draw_index(1000));
      options.search = random.draw_element(searches);
      options.threads = random.draw_bernoulli(0.3) ? 3 : 1;
      INFO("model ", seed, ", ", brancher, ", ", to_string(options.search), ", ", options.threads,
           " threads");
      const Result result = solve_model(kind, seed, options, brancher);
      proofs += static_cast<int>(!result.limited);
      if (!result.limited) CHECK(result.status == (optimum ? Status::optimal : Status::infeasible));
      if (result.status == Status::optimal) CHECK(result.objective == optimum);
      if (result.status == Status::infeasible) CHECK(!optimum);
      if (result.bound && optimum) CHECK(*result.bound <= *optimum);
      if (result.objective) CHECK(is_solution(kind, seed, result));
    }
  }
  CHECK(proofs > 3 * count);
}

Policy make_general_policy(const Priors& priors) {
  Policy policy = get_general_policy();
  SearchPolicy parts = *policy.search;
  parts.priors = priors;
  policy.search = std::make_shared<const SearchPolicy>(parts);
  return policy;
}

Result solve_with_priors(ModelKind kind, std::uint64_t seed, const SolveOptions& options,
                         const Priors& priors, SearchLog* log = nullptr) {
  const auto problem =
      problem_of([&](std::uint64_t /*draw*/) { return new GeneralModel(kind, seed); });
  Random unused(0, Stream::test);
  const std::unique_ptr<Instance> instance = problem->generate("", unused);
  Branchers branchers = Branchers::named(*problem, "learned", {make_general_policy(priors)});
  branchers.log = log;
  return solve(*instance, branchers, options);
}

TEST_CASE("no predictions of the value network give a false proof, bound or solution") {
  int guided_count = 0;
  for (int seed = 0; seed < 6 * model_kinds; ++seed) {
    INFO("model ", seed);
    const auto kind = static_cast<ModelKind>(seed % model_kinds);
    Random random(seed, Stream::test);
    Priors priors;
    priors[Priors::share] = {{option::value_dive, 1}, {option::restricted_lns, 100}};
    Policy policy = make_general_policy(priors);
    SearchPolicy parts = *policy.search;
    // Large random weights give confident and arbitrary predictions.
    parts.values = ValueNetwork::make_untrained({"type"}, 2, random);
    for (float& weight : parts.values->weights) weight *= 4;
    policy.search = std::make_shared<const SearchPolicy>(parts);
    const auto problem =
        problem_of([&](std::uint64_t /*draw*/) { return new GeneralModel(kind, seed); });
    SolveOptions options = make_node_limit(seed % 3 == 0 ? 300 : 30'000);
    options.threads = 1 + (seed % 2);
    const Result result = solve(*problem->generate("", random),
                                Branchers::named(*problem, "learned", {policy}), options);
    const std::optional<int> optimum = compute_optimum(kind, seed);
    if (!result.limited) CHECK(result.status == (optimum ? Status::optimal : Status::infeasible));
    if (result.status == Status::optimal) CHECK(result.objective == optimum);
    if (result.bound && optimum) CHECK(*result.bound <= *optimum);
    if (result.objective) CHECK(is_solution(kind, seed, result));
    guided_count += static_cast<int>(std::ranges::any_of(result.subsolvers, [](const auto& used) {
      return used.name == option::value_dive && used.improvements > 0;
    }));
  }
  CHECK(guided_count >= 6);
}

TEST_CASE("no priors, however skewed, give a false proof or solution") {
  constexpr int count = 4 * model_kinds;
  int proofs = 0;
  for (int seed = 0; seed < count; ++seed) {
    INFO("model ", seed);
    const auto kind = static_cast<ModelKind>(seed % model_kinds);
    SearchLog log;
    solve_with_priors(kind, seed, make_node_limit(500), {}, &log);
    Random random(seed, Stream::search);
    const std::array numbers{Priors::min_value, 0.1, 1.0, Priors::max_value};
    Priors priors;
    for (const auto& [topic, names] : log.searches) {
      for (const std::string& name : names) {
        if (random.draw_bernoulli(0.4)) priors[topic][name] = random.draw_element(numbers);
      }
    }
    for (const SearchLog::Use& use : log.uses)
      priors[use.topic][use.option] = random.draw_element(numbers);
    priors[Priors::shape][option::region_network] = random.draw_element(numbers);
    priors[Priors::repair][option::quality_network] = random.draw_element(numbers);
    SolveOptions options = make_node_limit(30'000, seed);
    options.threads = random.draw_bernoulli(0.3) ? 3 : 1;
    const Result result = solve_with_priors(kind, seed, options, priors);
    const std::optional<int> optimum = compute_optimum(kind, seed);
    proofs += static_cast<int>(!result.limited);
    if (!result.limited) CHECK(result.status == (optimum ? Status::optimal : Status::infeasible));
    if (!result.limited) CHECK(result.objective == optimum);
    if (result.objective) CHECK(is_solution(kind, seed, result));
  }
  CHECK(proofs > count / 4);
}

TEST_CASE("a policy without priors searches exactly as the rule does") {
  for (const ModelKind kind : {ModelKind::job_shop, ModelKind::knapsack, ModelKind::tour}) {
    const Result rule = solve_model(kind, 7, make_node_limit(3000));
    const Result policy = solve_with_priors(kind, 7, make_node_limit(3000), {});
    CHECK(policy.solution == rule.solution);
    CHECK(policy.failures == rule.failures);
    CHECK(policy.network_calls == 0);
  }
}

TEST_CASE("the priors select the initial heuristic and the LNS options") {
  Priors priors;
  priors[Priors::initial_heuristic][option::quality_network] = 1;
  SolveOptions first = make_node_limit(3000);
  first.solution_limit = 1;
  CHECK(solve_with_priors(ModelKind::tour, 7, first, priors).network_calls > 0);

  priors = {};
  priors[Priors::shape][option::region_network] = 1000;
  SolveOptions options = make_node_limit(3000);
  options.search = Search::lns;
  SearchLog log;
  solve_with_priors(ModelKind::tour, 7, options, priors, &log);
  const auto rounds = std::ranges::count(log.uses, Priors::shape, &SearchLog::Use::topic);
  CHECK(std::ranges::count(log.uses, option::region_network, &SearchLog::Use::option) >
        0.9 * rounds);
  CHECK(rounds > 10);
}

TEST_CASE("neighbourhoods alone reach the optimum of each kind of model") {
  for (int kind = 0; kind < static_cast<int>(ModelKind::puzzle); ++kind) {
    INFO("kind ", kind);
    SolveOptions options = make_node_limit(100'000);
    options.search = Search::lns;
    options.target = compute_optimum(static_cast<ModelKind>(kind), 100);
    const Result result = solve_model(static_cast<ModelKind>(kind), 100, options);
    CHECK(result.objective == options.target);
    CHECK(!result.limited);
  }
}

TEST_CASE("a run on one thread that ends at its node limit repeats exactly") {
  for (const ModelKind kind : {ModelKind::job_shop, ModelKind::knapsack, ModelKind::tour}) {
    const Result first = solve_model(kind, 7, make_node_limit(1500));
    const Result again = solve_model(kind, 7, make_node_limit(1500));
    CHECK(first.solution == again.solution);
    CHECK(first.failures == again.failures);
    CHECK(first.improvements.size() == again.improvements.size());
  }
}

TEST_CASE("a target ends the search at the first solution that good, and proves nothing") {
  SolveOptions options = make_node_limit(100'000);
  options.target = compute_optimum(ModelKind::clusters, 3).value() + 15;
  const Result result = solve_model(ModelKind::clusters, 3, options);
  CHECK(result.status == Status::feasible);
  CHECK(result.objective <= options.target);
  REQUIRE(result.improvements.size() > 1);
  CHECK(result.improvements.end()[-2].objective > options.target);
}

TEST_CASE("a model's brancher that reads the decisions still comes after them") {
  for (const bool as_function : {false, true}) {
    auto space = std::make_unique<GeneralModel>(ModelKind::clusters, 2, false);
    Gecode::BrancherGroup::all.kill(*space);
    graft::branch(*space, space->x);
    const auto last = [](const Gecode::Space& home) {
      return static_cast<const GeneralModel&>(home).x[8].val();
    };
    const auto value = [last](const Gecode::Space& home, const Gecode::IntVar& y, int /*place*/) {
      return y.in(last(home)) ? last(home) : y.min();
    };
    if (as_function) Gecode::branch(*space, [last](Gecode::Space& home) { last(home); });
    if (!as_function) Gecode::branch(*space, Gecode::IntVar(*space, 0, 2), Gecode::INT_VAL(value));
    const Result result = solve(std::move(space), make_node_limit(500'000));
    CHECK(result.status == Status::optimal);
    CHECK(result.objective == compute_optimum(ModelKind::clusters, 2));
  }
}

TEST_CASE("values that Gecode::assign skips leave no proof, under restarts or as written") {
  const auto skipping = [] {
    auto space = std::make_unique<GeneralModel>(ModelKind::clusters, 2, false);
    Gecode::BrancherGroup::all.kill(*space);
    graft::branch(*space, space->x.slice(0, 1, 7));
    Gecode::branch(*space, space->x.slice(0, 1, 7), Gecode::INT_VAR_NONE(), Gecode::INT_VAL_MIN());
    Gecode::assign(*space, space->x, Gecode::INT_ASSIGN_MIN());
    return space;
  };
  for (const std::string brancher : {"rule", "afc-restarts", "as-written"}) {
    INFO(brancher);
    CHECK(solve(skipping(), make_node_limit(20'000), brancher).status == Status::feasible);
  }
}

}  // namespace
}  // namespace graft::test
