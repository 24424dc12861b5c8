// The brancher in a plain Gecode space under Gecode's own engines.

#include <gecode/search.hh>
#include <set>
#include <sstream>

#include "graft/branch/branch.hpp"
#include "graft/brancher/plan.hpp"
#include "graft/graph/generators.hpp"
#include "graft/search/engines.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

/// All vertex covers of a graph, with a side constraint: the first and last vertex differ.
struct Covers : Gecode::Space {
  explicit Covers(const Graph& graph) : x(*this, graph.size(), 0, 1), size(*this, 0, graph.size()) {
    for (const Edge& edge : graph.edges())
      Gecode::rel(*this, x[edge.u], Gecode::BOT_OR, x[edge.v], 1);
    Gecode::rel(*this, x[0], Gecode::IRT_NQ, x[x.size() - 1]);
    Gecode::linear(*this, x, Gecode::IRT_EQ, size);
  }
  Covers(Covers& other) : Space(other) {
    x.update(*this, other.x);
    size.update(*this, other.size);
  }
  Space* copy() override { return new Covers(*this); }
  void constrain(const Space& best) override {
    Gecode::rel(*this, size, Gecode::IRT_LE, static_cast<const Covers&>(best).size.val());
  }
  std::string text() const { return (std::ostringstream() << x).str(); }

  Gecode::BoolVarArray x;
  Gecode::IntVar size;
};

Graph make_test_graph(const std::string& family) {
  Random random(3, Stream::test);
  return generate_graph(family, random, false);
}

std::unique_ptr<Covers> make_learned_space(const Graph& graph) {
  auto space = std::make_unique<Covers>(graph);
  branch(*space, space->x, graph, shipped_policy("cover", Objective::quality));
  return space;
}

std::unique_ptr<Covers> make_baseline_space(const Graph& graph) {
  auto space = std::make_unique<Covers>(graph);
  Gecode::branch(*space, space->x, Gecode::BOOL_VAR_NONE(), Gecode::BOOL_VAL_MIN());
  return space;
}

struct PatchedDfs : Gecode::Search::Base<Covers> {
  PatchedDfs(Covers* space, const Gecode::Search::Options& options)
      : Base(dfs_engine(space, options).release()) {}
};

template <class Engine>
std::vector<std::string> collect_solutions(const std::unique_ptr<Covers>& space,
                                           const Gecode::Search::Options& options = {},
                                           std::size_t max_count = 1'000'000) {
  Engine engine(space.get(), options);
  std::vector<std::string> found;
  while (found.size() < max_count) {
    const std::unique_ptr<Covers> next(engine.next());
    if (!next) break;
    found.push_back(next->text());
  }
  return found;
}

std::multiset<std::string> to_multiset(const std::vector<std::string>& list) {
  return {list.begin(), list.end()};
}

}  // namespace

TEST_CASE("the brancher finds each solution once, with any number of threads") {
  const Graph graph = make_test_graph("er:n=18,p=0.25");
  const auto expected =
      to_multiset(collect_solutions<Gecode::DFS<Covers>>(make_baseline_space(graph)));
  REQUIRE(expected.size() > 100);
  for (const int threads : {1, 3}) {
    Gecode::Search::Options options;
    options.threads = threads;
    CHECK(to_multiset(collect_solutions<PatchedDfs>(make_learned_space(graph), options)) ==
          expected);
  }
}

TEST_CASE("the tree is the same at every copy distance, also when moves are planned ahead") {
  for (const std::string family : {"er:n=18,p=0.25", "ba:n=3000,m=3"}) {
    const Graph graph = make_test_graph(family);
    std::vector<std::string> first;
    for (const unsigned int distance : {8U, 1U, 3U, 10'000U}) {
      Gecode::Search::Options options;
      options.c_d = distance;
      const auto found =
          collect_solutions<Gecode::DFS<Covers>>(make_learned_space(graph), options, 150);
      if (first.empty()) first = found;
      CHECK(found == first);
    }
  }
}

TEST_CASE("restarts with no-goods reach the optimum") {
  const Graph graph = make_test_graph("er:n=26,p=0.25");
  const std::string best =
      collect_solutions<Gecode::BAB<Covers>>(make_baseline_space(graph)).back();
  Gecode::Search::Options options;
  options.cutoff = Gecode::Search::Cutoff::constant(5);  // Without no-goods this never ends.
  options.nogoods_limit = 1000;
  const auto found =
      collect_solutions<Gecode::RBS<Covers, Gecode::BAB>>(make_learned_space(graph), options);
  CHECK(std::ranges::count(found.back(), '1') == std::ranges::count(best, '1'));
}

TEST_CASE("a choice survives archiving, prints, and commits on an assigned variable") {
  const std::unique_ptr<Covers> space = make_learned_space(make_test_graph("er:n=18,p=0.25"));
  REQUIRE(space->status() == Gecode::SS_BRANCH);
  const std::unique_ptr<Covers> other(static_cast<Covers*>(space->clone()));
  const std::unique_ptr<const Gecode::Choice> choice(space->choice());
  Gecode::Archive archive;
  choice->archive(archive);
  const std::unique_ptr<const Gecode::Choice> restored(other->choice(archive));
  space->commit(*choice, 1);
  other->commit(*restored, 1);
  other->commit(*restored, 1);
  CHECK(space->text() == other->text());

  std::ostringstream printed;
  other->print(*restored, 1, printed);
  CHECK(printed.str().find("] != ") != std::string::npos);
  other->commit(*restored, 0);
  CHECK(other->failed());
}

TEST_CASE("invalid moves are skipped, and spaces release the scorer") {
  const Graph graph = make_test_graph("er:n=12,p=0.3");
  const auto scorer = std::make_shared<const Scorer>([](const Node& /*node*/, Ranking& ranking) {
    ranking.offer(-1, 0, 0);
    ranking.offer(99, 0, 0);
    ranking.offer(1, 7, 0);
    ranking.offer(2, 1, 1);
  });
  auto space = std::make_unique<Covers>(graph);
  branch(*space, space->x, scorer);
  CHECK(to_multiset(collect_solutions<Gecode::DFS<Covers>>(space)) ==
        to_multiset(collect_solutions<Gecode::DFS<Covers>>(make_baseline_space(graph))));
  space.reset();
  CHECK(scorer.use_count() == 1);
}

TEST_CASE("features can be added to a stock encoding, and a policy that reads them needs them") {
  const Graph graph = make_test_graph("er:n=12,p=0.3");
  const Encoding stock = vertex_states_encoding().on(std::make_shared<const Graph>(graph));
  const Encoding extended = with_move_features(
      stock, {"number"},
      [](const Node& /*node*/, std::span<const Move> moves, std::span<float> rows) {
        std::ranges::transform(moves, rows.begin(),
                               [](const Move& move) { return static_cast<float>(move.variable); });
      });
  Covers space(graph);
  const Gecode::ViewArray<Gecode::Int::BoolView> views(space, Gecode::BoolVarArgs(space.x));
  Residual plain;
  Residual more;
  stock.encode({space, Domains(views)}, plain);
  extended.encode({space, Domains(views)}, more);
  REQUIRE(more.move_features.size() == plain.move_features.size() + plain.moves.size());
  CHECK(more.move_features.back() == 11);
  CHECK(more.move_features.end()[-2] == plain.move_features.back());

  Random random(1, Stream::weights);
  const Policy policy{extended.schema, Objective::quality,
                      Weights::random(Shape(extended.schema, 8, 1), random), ""};
  check_refused([&] { branch(space, space.x, stock, policy); }, "needs the feature 'number'");
}

TEST_CASE("planned moves are on non-adjacent nodes") {
  Ranking ranking;
  for (int v = 0; v < 6; ++v) {  // A path, ranked from its start.
    if (v > 0) ranking.residual.add_arc(v - 1, 1);
    if (v < 5) ranking.residual.add_arc(v + 1, 1);
    ranking.residual.add_node({0.F});
    ranking.residual.add_move({v, 0, v}, {0.F});
    ranking.scores.push_back(static_cast<float>(v));
  }
  std::vector<int> planned;
  for (const Move& move : select_independent_moves(ranking, 3)) planned.push_back(move.variable);
  CHECK(planned == std::vector{0, 2, 4});
}

TEST_CASE("a policy or graph that does not fit is refused when posting") {
  const Graph graph = make_test_graph("er:n=12,p=0.3");
  Covers space(graph);
  Policy policy = shipped_policy("cover", Objective::quality);
  check_refused([&] { branch(space, space.x, Graph(), policy); }, "12 variables for 0 vertices");
  policy.weights.values.pop_back();
  check_refused([&] { branch(space, space.x, graph, policy); }, "sizes");
}

}  // namespace graft::test
