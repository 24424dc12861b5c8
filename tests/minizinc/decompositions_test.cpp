// The solver library under each version of MiniZinc, against MiniZinc's own decompositions on
// random arguments. GRAFT_DIFFERENTIAL=N runs N times as many cases.

#include <format>
#include <map>

#include "minizinc/random_call.hpp"
#include "minizinc/solutions.hpp"
#include "minizinc/versions.hpp"

namespace graft::test {
namespace {

struct Global {
  const char* file;
  const char* call;
  const char* signature;  ///< As for a Native.
};

const std::vector<Global> library_globals{
    {"all_different", "all_different(a0)", "i[n]"},
    {"all_equal", "all_equal(a0)", "i[n]"},
    {"alldifferent_except_0", "alldifferent_except_0(a0)", "i-1:2[n]"},
    {"among", "among(a0, a1, a2)", "i i[n] S"},
    {"arg_max", "a2 = arg_max(a0) + arg_max(a1)", "i[n] b[n] i"},
    {"arg_max", "maximum_arg(a0, a1) /\\ maximum_arg(a2, a3)", "i[n] i b[n] i"},
    {"arg_min", "minimum_arg(a0, a1) /\\ minimum_arg(a2, a3)", "i[n] i b[n] i"},
    {"arg_min", "a2 = arg_min(a0) + arg_min(a1)", "i[n] b[n] i"},
    {"bin_packing", "bin_packing(a0, a1, a2)", "I0:5 i[n] I0:3[n]"},
    {"bin_packing_capa", "bin_packing_capa(a0, a1, a2)", "I0:5[m] i-1:3[n] I0:3[n]"},
    {"bin_packing_load", "bin_packing_load(a0, a1, a2)", "i0:3[m] i-1:3[n] I0:2[n]"},
    {"circuit", "circuit(a0)", "i-1:n[n]"},
    {"count", "count(a0, a1, a2)", "i[n] i i"},
    {"cumulative", "cumulative(a0, a1, a2, a3)", "i[n] i0:2[n] i0:2[n] i-1:4"},
    {"cumulative", "cumulative(a0, a1, a2, a3)", "i[n] I0:3[n] I0:3[n] i-1:4"},
    {"decreasing", "decreasing(a0) /\\ decreasing(a1)", "i[n] b[m]"},
    {"diffn", "diffn(a0, a1, a2, a3)", "i[n] i-1:1[n] i-1:2[n] i0:2[n]"},
    {"diffn", "diffn(a0, a1, a2, a3)", "i[n] i-1:1[n] I0:2[n] I0:2[n]"},
    {"disjoint", "disjoint(a0, a1)", "s s"},
    {"disjunctive", "disjunctive(a0, a1)", "i[n] i0:3[n]"},
    {"disjunctive_strict", "disjunctive_strict(a0, a1)", "i[n] i0:3[n]"},
    {"global_cardinality", "global_cardinality(a0, a1, a2)", "i-1:2[n] I-1:2[m] i-1:2[m]"},
    {"global_cardinality", "global_cardinality(a0, a1, a2, a3)",
     "i-1:2[n] I-1:2[m] I-1:1[m] I0:5[m]"},
    {"global_cardinality_closed", "global_cardinality_closed(a0, a1, a2)",
     "i0:2[n] I0:2[m] i0:2[m]"},
    {"global_cardinality_closed", "global_cardinality_closed(a0, a1, a2, a3)",
     "i0:2[n] I0:2[m] I-1:1[m] I0:5[m]"},
    {"increasing", "increasing(a0) /\\ increasing(a1)", "i[n] b[m]"},
    {"int_set_channel", "int_set_channel(a0, a1)", "i-1:3[m] s-1:3[n]"},
    {"inverse", "inverse(a0, a1)", "i-1:n[n] i-1:n[n]"},
    {"lex_less", "lex_less(a0, a1) /\\ lex_less(a2, a3)", "i[n] i[m] b[n] b[m]"},
    {"lex_lesseq", "lex_lesseq(a0, a1) /\\ lex_lesseq(a2, a3)", "i[n] i[m] b[n] b[m]"},
    {"link_set_to_booleans", "link_set_to_booleans(a0, a1)", "s1:2 b[n]"},
    {"member", "member(a0, a1) /\\ member(a2, a3)", "i[n] i b[m] b"},
    {"nvalue", "nvalue(a0, a1)", "i i[n]"},
    {"partition_set", "partition_set(a0, a1)", "s0:2[n] S0:2"},
    {"range", "range(a0, a1, a2)", "i-1:2[n] s1:2 s"},
    {"regular", "regular(a0, 3, 2, array2d(1..3, 1..2, a1), a2, a3)", "i0:3[n] I0:3[6] I1:3 S1:3"},
    {"sort", "sort(a0, a1)", "i0:3[n] i0:3[n]"},
    {"table", "table(array1d(a0), array2d(1..3, 1..length(a0), a1))", "i-1:1[n] I-1:1[3n]"},
    {"table", "table(array1d(a0), array2d(1..3, 1..length(a0), a1))", "b[n] B[3n]"},
    {"value_precede", "value_precede(a0, a1, a2)", "I0:2 I0:2 i-1:2[n]"},
};

/// The distinct solutions of a flattened model, and its final status.
std::set<std::string> list_outcome(const TemporaryDirectory& directory, const std::string& name) {
  const ProcessResult run = solve_flatzinc(read_file(directory / (name + ".fzn")), {"-a"});
  const std::multiset<std::string> found = split_solutions(run);
  std::set<std::string> outcome(found.begin(), found.end());
  outcome.insert(run.err);
  return outcome;
}

}  // namespace

TEST_CASE("library globals have the solutions of their decompositions on random arguments") {
  const TemporaryDirectory directory;
  std::vector<std::string> names;
  for (int round = 0; round < 2 * get_differential_factor(); ++round) {
    for (const auto& [file, call, signature] : library_globals) {
      Random random(names.size(), Stream::test);
      const Native native{call, signature, nullptr, {}, random.draw_bernoulli(0.75) ? 2 : 0};
      const std::string suffix =
          round % 2 == 0 ? "" : random.draw_element(std::vector{"_reif", "_reif", "_imp"});
      names.push_back(std::format("m{}", names.size()));
      directory.file(names.back() + ".mzn",
                     std::format("include \"{}.mzn\";\n{}", file,
                                 RandomCall(native, suffix, 300, false, random).minizinc()));
    }
  }

  // MiniZinc itself refuses some arguments, such as an empty array for arg_max.
  MiniZinc().flatten(directory, names, "-G std");
  const std::size_t generated = names.size();
  std::erase_if(names, [&](const std::string& name) {
    return read_file(directory / (name + ".fzn")).empty();
  });
  CHECK(names.size() > generated * 2 / 3);
  std::map<std::string, std::set<std::string>> expected;
  for (const std::string& name : names) {
    REQUIRE(read_file(directory / (name + ".fzn")).find("gecode_") == std::string::npos);
    expected[name] = list_outcome(directory, name);
  }

  for (const MiniZinc& version : list_minizinc_versions()) {
    version.flatten(directory, names);
    for (const std::string& name : names) {
      INFO(version.name(), "\n", read_file(directory / (name + ".mzn")),
           read_file(directory / (name + ".log")));
      const std::set<std::string> found = list_outcome(directory, name);
      CHECK_MESSAGE((found == expected[name]), found.size(), " lines in place of ",
                    expected[name].size());
    }
  }
}

}  // namespace graft::test
