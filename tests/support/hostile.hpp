#pragma once

// What the fuzzer and the seeded property tests feed to our readers. Each target may throw
// InputError; anything else is a fault.

#include <sys/mman.h>
#include <unistd.h>

#include <format>

#include "graft/base/text.hpp"
#include "graft/evaluation/best_values.hpp"
#include "graft/evaluation/report.hpp"
#include "graft/evaluation/trial_file.hpp"
#include "graft/explain/formula.hpp"
#include "graft/policies/shipped.hpp"
#include "problems.hpp"

namespace graft::test {

struct Target {
  std::string name;
  std::string sample;  ///< An input that it accepts.
  std::function<void(std::string_view)> feed;
};

/// The path of a file in memory that holds the bytes until the next call.
inline std::string write_to_memory_file(std::string_view bytes) {
  static const int file = memfd_create("input", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, bytes.data(), bytes.size(), 0) < 0) std::abort();
  return std::format("/proc/self/fd/{}", file);
}

/// Changes the file by lines of "KEY VALUE", and gives it a checksum that matches.
inline std::string with_metadata(TensorFile file, std::string_view changes) {
  for (Lines lines("changes", changes); lines.next_nonblank();) {
    const std::string key(lines.words()[0]);
    file.metadata[key] = lines.words().back();
    if (lines.words().size() == 1) file.tensors.erase(key);
  }
  return file.bytes();
}

/// Reads an instance and, if it is small, solves it: the search checks each solution.
inline Target make_instance_target(const std::shared_ptr<const Problem>& problem,
                                   const std::string& format, const std::string& sample) {
  return {problem->name() + " " + format, sample,
          [=, branchers = Branchers::named(*problem, "learned")](std::string_view bytes) {
            const std::unique_ptr<Instance> instance =
                problem->read(write_to_memory_file(bytes), format);
            SolveOptions options;
            options.node_limit = 30;
            if (instance->facts.vertices <= 12) solve(*instance, branchers, options);
          }};
}

inline std::vector<Target> list_fuzz_targets() {
  const auto cuts = cut::max_cut_problem();
  const auto tours = tsp::problem();
  const Policy policy = shipped_policy("cover", Objective::proof);
  TrialFile trials{"tsp", {{"a", "rule", false, {}}, {"a", "afc", false, {}}}};
  trials.trials[0].result.objective = 3;
  trials.trials[0].result.improvements = {{0.1, 4}, {0.2, 3}};
  return {
      make_instance_target(coloring::problem(), "dimacs", "c x\np edge 4 3\ne 1 2\ne 2 3\ne 3 1\n"),
      make_instance_target(cover::vertex_cover_problem(), "", "# x\na b\nb c\nc c\n"),
      make_instance_target(cuts, "", "4 3\n1 2 1.5\n2 3 -2\n3 1 1e3\n"),
      make_instance_target(balanced_cut::problem(), "csv",
                           "from;to;weight\n\"a\"\"\";b;1,5\nb;c;2\n"),
      make_instance_target(cuts, "metis", "3 2 11 1\n5 2 1\n5 1 1 3 2\n5 2 2\n"),
      make_instance_target(cuts, "mtx",
                           "%%MatrixMarket matrix coordinate\n3 3 2\n2 1 0.5\n3 2 4\n"),
      make_instance_target(
          cuts, "graphml",
          "<graphml><key id='w' attr.name='weight'><default>2</default></key><graph>"
          "<node id='a'/><edge source='a' target='b'><data key='w'>3</data></edge>"
          "</graph></graphml>"),
      make_instance_target(cuts, "dot", "graph { a -- b [weight=2]; \"c\" -- { a b } }"),
      make_instance_target(
          tours, "tsplib",
          "TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n"
          "2 5 0\n3 5 7\n4 0 9\nFIXED_EDGES_SECTION\n1 3\n-1\nEOF\n"),
      make_instance_target(
          tours, "",
          "TYPE: ATSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_SECTION\n"
          "0 1 2 3\n4 0 5 6\n7 8 0 9\n1 2 3 0\n"),
      make_instance_target(tours, "points", "name,x,y\na,0,0\nb,1.5,0\nc,2,3\nd,0,1\ne,7,7\n"),
      make_instance_target(tsptw::problem(), "", "3\n0 1 2\n1 0 3.5\n2 3 0\n0 100\n0 50\n5 50\n"),
      {"policy", policy.tensors().bytes(),
       [](std::string_view bytes) { Policy::parse(bytes, "p"); }},
      {"policy metadata", "width 16\nrounds 0\nformat_version 1\nobjective proof\n",
       [=](std::string_view text) { Policy::parse(with_metadata(policy.tensors(), text), "p"); }},
      {"formula", "objective proof\nencoding cover-cliques\n-2 * move.gap * around.degree\n",
       [=](std::string_view text) {
         Formula::parse("f", text, [&](Objective, const std::string&) {
           return policy.schema;
         }).to_text();
       }},
      {"best values", "file,problem,value\nx/a.tsp,tsp,7\n",
       [](std::string_view text) {
         BestValues(write_to_memory_file(text), "tsp").find("x/a.tsp.gz");
       }},
      {"trials", trials.to_csv(),
       [](std::string_view text) {
         render_comparison_report(Evaluator(TrialFile::read(write_to_memory_file(text)).trials),
                                  "");
       }},
  };
}

}  // namespace graft::test
