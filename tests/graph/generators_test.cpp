#include "graft/graph/generators.hpp"

#include "graft/graph/components.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

Graph draw_family(std::string_view family) {
  Random random(1, Stream::test);
  return generate_graph(family, random, false);
}

}  // namespace

TEST_CASE("each family has the number of edges that its parameters imply") {
  const auto near = [](double edges) { return doctest::Approx(edges).epsilon(0.08); };
  CHECK(draw_family("geometric:n=4000,degree=10").edge_count() == near(20'000));
  CHECK(draw_family("geometric:n=30,degree=1000").edge_count() == 435);
  CHECK(draw_family("small-world:n=100,m=3,p=0").edge_count() == 300);
  CHECK(draw_family("dense:n=300,p=0.6").edge_count() == near(0.6 * 44'850));
  CHECK(draw_family("grid:side=10").edge_count() == 180);
  CHECK(draw_family("grid:side=10,diagonals=1").edge_count() == 342);
  CHECK(draw_family("planted:n=30,groups=3,p=1").edge_count() == 300);
  CHECK(draw_family("community:n=30,groups=3,p=1,q=0").edge_count() == 135);
}

TEST_CASE("copies are disjoint, and a planted graph with two groups is bipartite") {
  const std::vector<Component> parts =
      find_components(draw_family("planted:n=20,groups=2,p=0.9,copies=7"));
  CHECK(parts.size() == 7);
  CHECK(std::ranges::all_of(parts, &Component::bipartite));
  CHECK_FALSE(find_components(draw_family("planted:n=20,groups=3,p=0.9")).at(0).bipartite);
}

TEST_CASE("a family that is too large is rejected before it is drawn") {
  for (const char* family : {"geometric:n=2000000,degree=50", "grid:side=5000", "dense:n=100000",
                             "community:n=1000000,groups=100", "er:n=1000000,p=0,copies=3"}) {
    check_refused([&] { draw_family(family); }, "the limit is");
  }
}

}  // namespace graft::test
