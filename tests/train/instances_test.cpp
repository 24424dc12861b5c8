// Which instances train, validate and are held out.

#include "graft/training/instance_source.hpp"

#include "cover/problem.hpp"
#include "graft/base/fingerprint.hpp"
#include "graft/training/instance_directory.hpp"
#include "support/support.hpp"

namespace graft::test {

TEST_CASE("a family with few distinct instances is split without overlap") {
  const auto problem = cover::vertex_cover_problem();
  for (const char* family : {"lattice:side=4-8,dim=2", "lattice:side=3-4", "er:n=4,p=0.5",
                             "ba:n=9,m=1", "lattice:side=4,dim=2+er:n=20,p=0.3"}) {
    for (const int validation : {1, 30}) {
      INFO(std::string(family), " with ", validation);
      TrainOptions options;
      options.family = family;
      options.validation = validation;
      const InstanceSource source(*problem, options);
      CHECK_FALSE(source.validation.empty());
      std::set<std::string> reserved;
      for (const NamedInstances* set : {&source.validation, &source.held_out}) {
        for (const auto& each : *set)
          CHECK(reserved.insert(compute_fingerprint(each.instance->text())).second);
      }
      Random random(1, Stream::training);
      for (int i = 0; i < 40; ++i) {
        CHECK_FALSE(reserved.contains(compute_fingerprint(source.draw(random)->text())));
      }
    }
  }
}

TEST_CASE("a family with a single instance is refused") {
  // The second is one graph, a square, in two numberings.
  for (const char* family :
       {"lattice:side=4", "lattice:side=2,dim=2+lattice:side=4,dim=1", "er:n=9,p=1"}) {
    TrainOptions options;
    options.family = family;
    check_refused([&] { const InstanceSource source(*cover::vertex_cover_problem(), options); },
                  "the same instance every time");
  }
}

TEST_CASE("a family that does not repeat itself validates on its own stream") {
  const auto problem = cover::vertex_cover_problem();
  TrainOptions options;
  options.family = "er:n=20,p=0.3";
  options.validation = 5;
  const InstanceSource source(*problem, options);
  REQUIRE(source.validation.size() == 5);
  Random random(options.seed, Stream::validation, 4);
  CHECK(source.validation[4].instance->text() == problem->generate(options.family, random)->text());
  CHECK(source.held_out.size() == 5);
  CHECK(source.seen_fingerprints.empty());
}

TEST_CASE("a directory's instances are told from its other files") {
  const TemporaryDirectory directory;
  const std::vector<std::string> instances{"1", "g1.txt", "g2.col", "names.txt", "notes.col"};
  for (const std::string& name : instances) directory.file(name, "p edge 3 2\ne 1 2\ne 2 3\n");
  directory.file("names.txt", "ann bo\nbo cy\ncy di\n");
  directory.file("README.txt", "1 2\n2 3\n");
  directory.file("about.txt", "These graphs come from the road survey.\nAsk Ann.\n");
  directory.file("best.csv", "file,value\ng1.txt,1\ng2.col,1\n");
  directory.file("g1.sol", "2\n");
  directory.file("g.log.csv", "seconds,updates,samples,validation\n0,0,0,1\n");
  directory.file("runs.csv", "instance,brancher,status,limited\n");
  directory.file("older", read_file(GRAFT_SOURCE "/tests/train/version-1.checkpoint"));
  const InstanceDirectory found(*cover::vertex_cover_problem(), directory.path());
  std::vector<std::string> paths;
  paths.reserve(instances.size());
  for (const std::string& name : instances) paths.push_back(directory / name);
  CHECK(found.instance_paths == paths);
  CHECK(found.ignored_names ==
        std::vector<std::string>{"README.txt", "about.txt", "best.csv", "g1.sol"});
}

TEST_CASE("files that are named like the output train, and renumbered copies do not") {
  const TemporaryDirectory directory;
  TrainOptions options;
  options.folder = directory.path();
  options.output = directory / "g";
  directory.file("g1.col", "p edge 3 2\ne 1 2\ne 2 3\n");
  directory.file("g2.col", "p edge 3 2\ne 1 2\ne 1 3\n");
  const auto problem = cover::vertex_cover_problem();
  check_refused([&] { const InstanceSource source(*problem, options); }, "holds 1 distinct");
  directory.file("g3.col", "p edge 3 1\ne 1 2\n");
  CHECK(InstanceSource(*problem, options).validation.at(0).instance->facts.edges == 1);
}

}  // namespace graft::test
