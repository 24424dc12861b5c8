// Every native constraint, and the checker, against brute force. GRAFT_DIFFERENTIAL=N runs N times
// as many cases, and GRAFT_NATIVE=NAME only those of the constraints whose names contain NAME.

#include <algorithm>
#include <gecode/kernel.hh>

#include "graft/minizinc/model/checker.hpp"
#include "minizinc/random_call.hpp"
#include "minizinc/solutions.hpp"

namespace graft::test {
namespace {

/// Gecode numbers groups of branchers through the whole process, and each FlatZinc model gets a
/// table as long as the highest number. Without a fresh start, a long run would take quadratic
/// time.
struct GroupNumbers : Gecode::Group {
  static void restart() { next = GROUPID_DEF + 1; }
};

/// Whether the checker accepts the call's constraint with those values of its variables.
bool is_accepted_by_checker(const flatzinc::FlatModel& model, const Values& values) {
  using flatzinc::Type;
  flatzinc::Assignment assignment;
  for (const flatzinc::Variable& x : model.variables) {
    const std::int64_t value = values.at(std::stoi(std::string(x.name.substr(1))) - 10);
    if (x.type == Type::set) {
      std::vector<flatzinc::Interval> elements;
      for (const std::int64_t element : list_elements(value))
        elements.push_back({element, element});
      assignment.sets.emplace_back(elements);
    } else if (x.type == Type::real) {
      assignment.floats.push_back(static_cast<double>(value));
    } else {
      assignment.integers.push_back(static_cast<int>(value));
    }
  }
  return flatzinc::is_satisfied(model, model.constraints.back(), assignment);
}

/// Compares one random call, and returns its number of solutions, or -1 if they were wrong.
int compare_call(const RandomCall& call, bool large, const char* copy_distance) {
  INFO(call.flatzinc());
  GroupNumbers::restart();
  const auto model = flatzinc::parse_flatzinc(call.flatzinc(), "call");
  CHECK(std::ranges::none_of(
      call.list_assignments(false) | std::views::take(20),
      [&](const Values& values) { return is_accepted_by_checker(*model, values); }));
  std::vector<Values> expected = call.list_assignments();
  const ProcessResult run = solve_flatzinc(call.flatzinc(), {"-a", "-c-d", copy_distance});
  if (large && run.has_error_text("beyond Gecode's limit")) return 0;
  std::vector<Values> found = read_solutions(run.out);
  std::ranges::sort(expected);
  std::ranges::sort(found);
  const bool right =
      found == expected && run.out.ends_with("=====\n") && !run.has_output_text("UNKNOWN");
  CHECK_MESSAGE(right, found.size(), " solutions in place of ", expected.size(), ". ", run.err);
  return right ? length(found) : -1;
}

void compare_with_brute_force(const std::vector<Native>& natives) {
  const char* only = std::getenv("GRAFT_NATIVE");
  const int cases = 60 * get_differential_factor();
  for (std::uint64_t seed = 0; const Native& native : natives) {
    std::vector<std::string> suffixes = native.reifications;
    suffixes.emplace_back();
    for (const std::string& suffix : suffixes) {
      ++seed;
      const std::string name = native.name + suffix;
      if (only != nullptr && name.find(only) == std::string::npos) continue;
      int solvable = 0;
      int solutions = 0;
      for (int i = 0; i < cases && solutions >= 0; ++i) {
        Random random(seed, Stream::test, i);
        const bool large = i % 5 < 2;
        const RandomCall call(native, suffix, i % 8 == 7 ? 4000 : 400, large, random);
        solutions = compare_call(call, large, i % 2 == 0 ? "1" : "8");
        solvable += solutions > 0 ? 1 : 0;
      }
      CHECK_MESSAGE((solutions < 0 || solvable > cases / 12), name, " seldom has a solution");
    }
  }
}

}  // namespace

TEST_CASE("native built-ins have exactly their solutions") {
  compare_with_brute_force(list_builtin_natives());
}

TEST_CASE("native globals have exactly their solutions") {
  compare_with_brute_force(list_global_natives());
}

}  // namespace graft::test
