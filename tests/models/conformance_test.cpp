// Conformance tests for every problem in stock_problems().

#include <cmath>

#include "graft/brancher/plan.hpp"
#include "graft/search/solve.hpp"
#include "graft/search/tree/tree_search.hpp"
#include "problems.hpp"
#include "support/brute_force.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

/// `tiny` is small enough for brute force, and `small` needs some search.
struct TestFamilies {
  std::string tiny;
  std::string small;
};

TestFamilies get_test_families(const Problem& problem) {
  const auto find_form = [&](const std::string& family) -> std::optional<Form> {
    try {
      Random random(0, Stream::test);
      return problem.generate(family, random)->facts.form;
    } catch (const InputError&) {
      return std::nullopt;
    }
  };
  if (find_form("er:n=1") == Form::colouring) return {"er:n=1-8,p=0.1-0.9", "er:n=30,p=0.5"};
  if (find_form("er:n=1"))
    return {"er:n=1-12,p=0.1-0.8,negative=0.3+ba:n=5-12,m=1-3", "er:n=22,p=0.3"};
  if (find_form("clustered:n=1")) return {"uniform:n=1-8+clustered:n=4-8", "uniform:n=60"};
  return {"uniform:n=1-8", "uniform:n=14"};
}

std::unique_ptr<Instance> generate_instance(const Problem& problem, const std::string& family,
                                            int i) {
  Random random(1, Stream::test, i);
  return problem.generate(family, random);
}

/// Every named brancher, and the encoding's moves under scores that carry no information.
std::vector<std::pair<std::string, Branchers>> list_branchers(const Problem& problem) {
  std::vector<std::pair<std::string, Branchers>> all;
  all.reserve(scorer_names.size() + gecode_brancher_names.size());
  for (const std::string_view name : scorer_names) {
    all.emplace_back(name, Branchers::named(problem, name));
  }
  for (const std::string_view name : gecode_brancher_names) {
    all.emplace_back(name, Branchers::named(problem, name));
  }
  using Score = float (*)();
  for (const auto& [name, score] : std::vector<std::pair<std::string, Score>>{
           {"constant scores", [] { return 0.F; }},
           {"NaN scores", [] { return NAN; }},
           {"random scores", [] {
              thread_local Random random(1, Stream::search);
              return static_cast<float>(random.draw_uniform_real());
            }}}) {
    const auto branching = [&, score = score](Objective objective) {
      return Branching(
          [score, encoding = problem.encoding(objective)](const Node& node, Ranking& out) {
            encoding.encode(node, out.residual);
            out.scores.resize(out.residual.moves.size());
            std::ranges::generate(out.scores, score);
          });
    };
    all.emplace_back(name, Branchers{branching(Objective::quality), branching(Objective::proof)});
  }
  return all;
}

/// Checks the status, bound and objective of `result` against `optimum`, under any limits.
void check_claims(const Instance& instance, const Result& result, std::optional<double> optimum) {
  const Facts& facts = instance.facts;
  if (!optimum) {
    CHECK((result.status == Status::infeasible || result.status == Status::unknown));
    return;
  }
  const double tolerance = 1e-9 * (1 + std::abs(*optimum));
  const auto same = [&](double a, double b) { return std::abs(a - b) <= tolerance; };
  CHECK(result.status != Status::infeasible);
  if (result.bound) CHECK((same(*result.bound, *optimum) || facts.better(*result.bound, *optimum)));
  if (!result.objective) return;
  CHECK(same(instance.check(result.solution).value_or(NAN), *result.objective));
  if (result.status == Status::optimal) CHECK(same(*result.objective, *optimum));
}

template <class Check>
void for_each_problem(Check check) {
  for (const auto& problem : stock_problems()) {
    CAPTURE(problem->name());
    check(*problem, get_test_families(*problem));
  }
}

constexpr std::array complete_searches{Search::automatic, Search::bab, Search::lds, Search::lns};

}  // namespace

TEST_CASE("every search and brancher proves the optimum that brute force finds") {
  // GRAFT_CONFORMANCE overrides the instance count.
  const char* count_variable = std::getenv("GRAFT_CONFORMANCE");
  const int count = count_variable != nullptr ? std::stoi(count_variable) : 200;
  for_each_problem([&](const Problem& problem, const TestFamilies& families) {
    const auto branchers = list_branchers(problem);
    for (int i = 0; i < count; ++i) {
      const std::unique_ptr<Instance> instance = generate_instance(problem, families.tiny, i);
      const std::optional<double> optimum = solve_by_brute_force(*instance);
      Random random(i, Stream::search);
      for (const auto& named : branchers) {
        SolveOptions options;
        options.search =
            random.draw_bernoulli(0.15) ? Search::dive : random.draw_element(complete_searches);
        if (random.draw_bernoulli(0.1)) options.search = Search::restarts;
        options.reductions = random.draw_bernoulli(0.5);
        options.brancher_only = random.draw_bernoulli(0.3);
        options.threads = random.draw_bernoulli(0.2) ? random.draw_integer(2, 3) : 1;
        options.node_limit = random.draw_bernoulli(0.3) ? random.draw_integer(1, 20) : 0;
        const bool timed = random.draw_bernoulli(0.1);
        options.time_limit = timed ? 3e-4 * random.draw_uniform_real() : 0;
        options.seed = i;
        INFO("instance ", i, ", ", named.first, ", search ", static_cast<int>(options.search));
        const Result result = solve(*instance, named.second, options);
        check_claims(*instance, result, optimum);
        if (options.node_limit > 0 || timed) continue;
        CHECK(result.objective.has_value() == optimum.has_value());
        // Restarts keep their first model, and that of a tour may leave out edges.
        if (options.search == Search::dive || options.search == Search::restarts) continue;
        CHECK(result.status == (optimum ? Status::optimal : Status::infeasible));
      }
    }
  });
}

TEST_CASE("on instances that need search, reductions, branchers and threads change no optimum") {
  for_each_problem([](const Problem& problem, const TestFamilies& families) {
    for (int i = 0; i < 6; ++i) {
      const std::unique_ptr<Instance> instance = generate_instance(problem, families.small, i);
      SolveOptions options;
      options.time_limit = 0;
      options.search = Search::bab;
      options.reductions = false;
      const Result plain = solve(*instance, Branchers::named(problem, "afc"), options);
      options.reductions = true;
      for (const std::string_view name : {"learned", "rule"}) {
        for (const Search search : {Search::automatic, Search::bab, Search::lds}) {
          options.search = search;
          options.threads = 1 + (i % 2);
          const Result result = solve(*instance, Branchers::named(problem, name), options);
          CHECK(result.status == plain.status);
          check_claims(*instance, result, plain.objective);
        }
      }
    }
  });
}

TEST_CASE("with one thread, a seed and a node limit, a run repeats exactly") {
  for_each_problem([](const Problem& problem, const TestFamilies& families) {
    const std::unique_ptr<Instance> instance = generate_instance(problem, families.small, 0);
    for (const std::string_view name : {"learned", "random"}) {
      for (const Search search : complete_searches) {
        SolveOptions options;
        options.search = search;
        options.time_limit = 0;
        options.node_limit = 300;
        const Result first = solve(*instance, Branchers::named(problem, name), options);
        const Result again = solve(*instance, Branchers::named(problem, name), options);
        CHECK(first.nodes <= options.node_limit);
        CHECK(first.nodes == again.nodes);
        CHECK(first.solution == again.solution);
      }
    }
  });
}

TEST_CASE("neighbourhoods hold the current solution, and their repairs are solutions") {
  for_each_problem([](const Problem& problem, const TestFamilies& families) {
    const std::unique_ptr<Instance> instance = generate_instance(problem, families.small, 1);
    const Facts& facts = instance->facts;
    const Branchers random_branchers = Branchers::named(problem, "random");
    SolveOptions options;
    options.search = Search::dive;
    const Result first = solve(*instance, random_branchers, options);
    const std::unique_ptr<Neighbourhoods> current = instance->neighbourhoods({});
    current->restart(
        first.solution,
        static_cast<int>(std::lround((*first.objective - facts.offset) * facts.scale)));
    Random random(1, Stream::search);
    for (int round = 0; round < 40; ++round) {
      auto [model, cost, centre] = current->relax(random.draw_integer(1, 12), random);
      model->limit_cost(cost);
      random_branchers.quality.post(*model, round);
      SubproblemPtr repaired = TreeSearch(std::move(model), [] { return true; }).next();
      REQUIRE(repaired);
      current->move_to(std::move(repaired));
      CHECK(instance->check(current->solution()).value_or(NAN) ==
            doctest::Approx(facts.objective(current->cost())));
    }
    CHECK_FALSE(facts.better(*first.objective, facts.objective(current->cost())));
  });
}

TEST_CASE("an encoding fills what its schema names, with finite values and open moves") {
  for_each_problem([](const Problem& problem, const TestFamilies& families) {
    for (const Objective objective : {Objective::quality, Objective::proof}) {
      const Encoding encoding = problem.encoding(objective);
      int calls = 0;
      const Branching inspecting([&](const Node& node, Ranking& /*ranking*/) {
        Residual residual;
        encoding.encode(node, residual);
        ++calls;
        CHECK(residual.node_features.size() ==
              residual.nodes() * encoding.schema.node_features.size());
        CHECK(residual.move_features.size() ==
              residual.moves.size() * encoding.schema.move_features.size());
        for (const auto* values :
             {&residual.node_features, &residual.move_features, &residual.scales}) {
          CHECK(std::ranges::all_of(*values, [](float value) { return std::isfinite(value); }));
        }
        CHECK(std::ranges::all_of(residual.moves, [&](const Move& move) {
          return splits(move, node) && std::max(move.node, move.other) < residual.nodes();
        }));
      });
      SolveOptions options;
      options.node_limit = 100;
      options.reductions = false;
      solve(*generate_instance(problem, families.small, 0), {inspecting, inspecting}, options);
      CHECK(calls > 0);
    }
  });
}

TEST_CASE("an instance round-trips through its file, and its checker rejects malformed solutions") {
  for_each_problem([](const Problem& problem, const TestFamilies& families) {
    const TemporaryDirectory directory;
    const std::unique_ptr<Instance> instance = generate_instance(problem, families.small, 0);
    const std::string path = directory.file("a." + problem.extension(), instance->text());
    CHECK(problem.read(path, "")->text() == instance->text());
    CHECK_FALSE(instance->check({}));
    CHECK_FALSE(instance->check(Solution(instance->facts.vertices, -1)));
  });
}

}  // namespace graft::test
