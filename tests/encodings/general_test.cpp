// The general encoding on a plain Gecode space. After a deliberate change, write general_golden.txt
// anew and review its diff:
//
//     GRAFT_WRITE_GOLDEN=1 build/bin/core_tests -tc='*general*golden*'

#include "graft/encodings/general.hpp"

#include <format>
#include <gecode/minimodel.hh>

#include "graft/branch/general.hpp"
#include "graft/brancher/attachment.hpp"
#include "graft/graph/graph.hpp"
#include "graft/model/discovery.hpp"
#include "graft/network/search_policy.hpp"
#include "graft/policies/shipped.hpp"
#include "graft/search/branching.hpp"
#include "support/golden.hpp"

namespace graft::test {
namespace {

/// Five tasks on one machine, each with a worker of its own. The first must end before the last.
class Workshop : public Gecode::IntMinimizeSpace {
 public:
  static constexpr int tasks = 5;

  Workshop() : start_(*this, tasks, 0, 90) {
    const Gecode::IntArgs duration{7, 12, 5, 20, 9};
    const Gecode::IntVarArgs worker(*this, tasks, 0, tasks);
    Gecode::unary(*this, start_, duration);
    Gecode::distinct(*this, worker);
    // The link passes through a variable that graft is not given.
    const Gecode::IntVar end(*this, 0, 200);
    Gecode::linear(*this, Gecode::IntArgs{1, -1}, Gecode::IntVarArgs{end, start_[0]},
                   Gecode::IRT_EQ, duration[0]);
    Gecode::rel(*this, end, Gecode::IRT_LQ, start_[tasks - 1]);
    cost_ = Gecode::expr(*this, start_[1] + (3 * start_[3]) + (20 * worker[2]) - start_[2]);

    graft::branch(*this, start_);
    add_feature(*this, "urgency", [](const Gecode::Space& /*home*/, int task, int time) {
      return static_cast<float>(task - time) / 50;
    });
    graft::branch(*this, worker);
    Graph teams(tasks, std::vector<Edge>{{0, 1, 2}, {1, 2, -1}, {3, 4, 1}});
    set_graph(*this, std::move(teams));
    Gecode::branch(*this, start_, Gecode::INT_VAR_MAX_MIN(), Gecode::INT_VAL_SPLIT_MIN());
  }
  Workshop(Workshop& other) : IntMinimizeSpace(other) {
    start_.update(*this, other.start_);
    cost_.update(*this, other.cost_);
  }
  Gecode::Space* copy() override { return new Workshop(*this); }
  Gecode::IntVar cost() const override { return cost_; }

 private:
  Gecode::IntVarArray start_;
  Gecode::IntVar cost_;
};

SubproblemPtr make_workshop_root() {
  SubproblemPtr root = adopt(std::make_unique<Workshop>());
  REQUIRE(root->status() == Gecode::SS_BRANCH);
  return root;
}

bool has_constraint(const ModelGraph& graph, Kind kind, const std::vector<int>& variables) {
  return std::ranges::any_of(graph.constraints, [&](const ModelGraph::Constraint& constraint) {
    return constraint.kind == kind && std::ranges::is_permutation(constraint.terms, variables, {},
                                                                  &ModelGraph::Term::variable);
  });
}

}  // namespace

TEST_CASE("subscriptions give the constraints, and probes what passes through hidden variables") {
  const SubproblemPtr root = make_workshop_root();
  const ModelGraph subscribed = discover_model_graph(*root, {.seconds = 0});
  CHECK(has_constraint(subscribed, Kind::resource, {0, 1, 2, 3, 4}));
  CHECK(has_constraint(subscribed, Kind::differ, {5, 6, 7, 8, 9}));
  CHECK_FALSE(has_constraint(subscribed, Kind::order, {0, 4}));

  const ModelGraph probed = discover_model_graph(*root, {});
  CHECK(has_constraint(probed, Kind::order, {0, 4}));
  CHECK(probed.variables[3].gradient > probed.variables[1].gradient);
  CHECK(probed.variables[1].gradient > 0);
  CHECK(probed.variables[2].gradient < 0);
  CHECK(probed.variables[Workshop::tasks + 2].gradient > 0);
}

TEST_CASE("the general encoding offers the own search's move, and splits of its phase alone") {
  const SubproblemPtr root = make_workshop_root();
  const Encoding encoding = general_encoding();
  Residual residual;
  encoding.encode(root->node(0), residual);
  const std::vector<std::string>& columns = encoding.schema.move_features;
  const auto own_column = std::ranges::find(columns, "own_move") - columns.begin();
  std::vector<Move> own;
  for (int m = 0; m < length(residual.moves); ++m) {
    CHECK(residual.moves[m].variable < Workshop::tasks);
    if (residual.move_features[(m * columns.size()) + own_column] > 0)
      own.push_back(residual.moves[m]);
  }
  // The first task has the smallest maximum, which is 83.
  REQUIRE(own.size() == 1);
  CHECK(own[0].variable == 0);
  CHECK(own[0].relation == Relation::at_most);
  CHECK(own[0].value == 41);
}

TEST_CASE("the general encoding gives its golden values") {
  const SubproblemPtr node = make_workshop_root();
  const Encoding encoding = general_encoding({"urgency"});
  const Policy policy = untrained_policy(encoding.schema, Objective::quality, 16, 2, 1);
  const std::string key = std::format("general.v{}", encoding.schema.version);
  GoldenTable table;
  const auto add_node = [&](int phase) {
    REQUIRE(node->status() == Gecode::SS_BRANCH);
    Residual residual;
    residual.rounds = policy.weights.shape.rounds;
    encoding.encode(node->node(phase), residual);
    add_residual(table, key, encoding.schema, residual);
    Ranking ranking;
    network_scorer(encoding.exact(), policy)(node->node(phase), ranking);
    add_digest(table[key + "/Q"], ranking.scores);
    for (const Policy& shipped : {get_general_policy(), get_general_policy().search->proof}) {
      Ranking ranked;
      network_scorer(encoding.exact(), shipped)(node->node(phase), ranked);
      add_digest(table[key + "/shipped-Q"], ranked.scores);
    }
  };
  add_node(0);

  // A successful branch, a failed branch and an incumbent.
  History& history = node->history();
  history.take({.variable = 3, .raises = true, .bound = 0, .gap = 100});
  history.survive(30);
  history.take({.variable = 1});
  history.take({.variable = 1, .first = false});
  history.survive(0);
  const SubproblemPtr solved = node->clone();
  for (int i = 0; const int value : {0, 30, 50, 10, 60, 1, 2, 3, 4, 5})
    solved->decide({i++, value});
  REQUIRE(solved->status() == Gecode::SS_SOLVED);
  history.reach_solution(solved->domains(), solved->cost().val());
  node->limit_cost(solved->cost().val() - 1);
  node->decide({0, 0});
  node->decide({5, 2});
  add_node(0);
  add_node(1);

  check_golden(table, GRAFT_SOURCE "/tests/encodings/general_golden.txt");
}

}  // namespace graft::test
