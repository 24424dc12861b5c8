#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace Gecode {
class Space;
}

namespace graft {

enum class Search : std::uint8_t { automatic, dive, bab, lds, lns, restarts, as_written };
enum class Status : std::uint8_t { optimal, feasible, infeasible, unknown };

inline constexpr std::array all_searches{Search::automatic, Search::dive, Search::bab,
                                         Search::lds,       Search::lns,  Search::restarts,
                                         Search::as_written};

std::string_view to_string(Search search);
std::string_view to_string(Status status);

/// The best objective at one moment of a run.
struct Improvement {
  double seconds = 0;
  double objective = 0;
  int subsolver = -1;  ///< The index of its source in Result::subsolvers.
};

/// The totals of one subsolver or start-up step, over all workers.
struct SubsolverStatistics {
  std::string name;
  double seconds = 0;
  std::int64_t improvements = 0;
};

/// Objectives and bounds are in the instance's own units.
struct Result {
  Status status = Status::unknown;
  bool limited = false;  ///< Whether a limit or an interrupt ended the search.
  std::optional<double> objective;
  std::optional<double> bound;
  std::vector<int> solution;
  /// Of a user's own Gecode model: the solved space, which is of that model's class.
  std::shared_ptr<const Gecode::Space> space;
  std::vector<Improvement> improvements;        ///< From the first solution on.
  std::vector<SubsolverStatistics> subsolvers;  ///< In the order in which they started.
  double seconds = 0;
  std::int64_t nodes = 0;
  std::int64_t failures = 0;
  std::int64_t network_calls = 0;
  double network_seconds = 0;
};

struct Progress {
  double seconds = 0;
  std::optional<double> objective;
  std::optional<double> bound;
  std::int64_t nodes = 0;
};

struct SolveOptions {
  Search search = Search::automatic;
  double time_limit = 10;       ///< Seconds; 0 for none.
  std::int64_t node_limit = 0;  ///< 0 for none.
  int threads = 1;
  std::uint64_t seed = 1;
  bool reductions = true;
  std::stop_token interrupt;                      ///< A stop request ends the search.
  std::function<void(const Progress&)> progress;  ///< Called a few times a second.
  /// Limits are checked between nodes, and one node of a huge instance can take seconds. If the
  /// search overruns the time limit or an interrupt, a watchdog thread calls this once with the
  /// current result, so that a program can print it and exit.
  std::function<void(const Result&)> overdue;
  /// Called with each better solution, by one thread at a time. It has no status or bound yet.
  std::function<void(const Result&)> improved;
  std::optional<double> target;     ///< The search stops at the first objective that is this good.
  std::int64_t solution_limit = 0;  ///< Stops after this many improvements; 0 for none.
  /// Disables decomposition, the instance's local search, and exact search inside propagators.
  bool brancher_only = false;
};

}  // namespace graft
