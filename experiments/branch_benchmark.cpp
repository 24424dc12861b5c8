// branch-benchmark VERTICES: the first cover of a BA graph, in a plain Gecode space under Gecode's
// own engine.

#include <gecode/search.hh>

#include "graft/branch/branch.hpp"
#include "graft/graph/generators.hpp"

namespace {

struct PlainCover : Gecode::Space {
  explicit PlainCover(const graft::Graph& graph) {
    const Gecode::BoolVarArgs x(*this, graph.size(), 0, 1);
    for (const graft::Edge& edge : graph.edges())
      Gecode::rel(*this, x[edge.u], Gecode::BOT_OR, x[edge.v], 1);
    graft::branch(*this, x, graph, graft::shipped_policy("cover", graft::Objective::quality));
  }
  PlainCover(PlainCover& other) = default;
  Gecode::Space* copy() override { return new PlainCover(*this); }
};

}  // namespace

int main(int argc, char** argv) try {
  graft::Random random(1, graft::Stream::test);
  const std::string vertices = argc > 1 ? argv[1] : "1000";
  PlainCover root(graft::generate_graph("ba:m=4,n=" + vertices, random, false));
  // The default of a clone every eight nodes would take memory in proportion to the size squared.
  Gecode::Search::Options options;
  options.c_d = std::stoi(vertices);
  return std::unique_ptr<PlainCover>(Gecode::dfs(&root, options)) ? 0 : 1;
} catch (const std::exception&) {
  return 2;
}
