#include "tsptw/route.hpp"

#include <limits>
#include <mdspan>

#include "graft/model/domains.hpp"
#include "graft/model/watcher.hpp"

namespace graft::tsptw {
namespace {

using Gecode::Int::IntView;

class TimeWindows : public Watcher<TimeWindows, IntView, Route> {
 public:
  TimeWindows(Gecode::Home home, const Gecode::ViewArray<IntView>& next,
              const std::shared_ptr<const Route>& route, IntView cost, Schedule schedule)
      : Watcher(home, next, route, cost), schedule_(std::move(schedule)) {}
  TimeWindows(Gecode::Space& home, TimeWindows& other)
      : Watcher(home, other),
        schedule_{{home, other.schedule_.windows}, {home, other.schedule_.head}} {}

  static Gecode::PropCost price() { return Gecode::PropCost::cubic(Gecode::PropCost::HI, 4U); }
  static bool assigned(int /*stop*/) { return true; }
  static bool narrowed(int /*stop*/) { return true; }

  Gecode::ExecStatus propagate(Gecode::Space& home,
                               const Gecode::ModEventDelta& /*delta*/) override {
    thread_local Scratch scratch;
    if (!update_head(scratch)) return Gecode::ES_FAILED;
    list_arcs(scratch);
    if (!shrink_windows(scratch) || is_overloaded(scratch)) return Gecode::ES_FAILED;
    const std::int64_t bound = reduce_costs(scratch);
    const bool is_complete = scratch.unvisited.empty();
    GECODE_ME_CHECK(is_complete ? total_.eq(home, static_cast<long long>(bound))
                                : total_.gq(home, static_cast<long long>(bound)));

    bool pruned = false;
    for (const auto& [from, to] : scratch.arcs) {
      const std::int64_t reduced_cost =
          shared_->cost(from, to) - scratch.min_out[from] - scratch.min_in[to];
      if (bound + reduced_cost <= total_.max() && meets_windows(scratch, from, to)) continue;
      GECODE_ME_CHECK(x_[from].nq(home, to));
      pruned = true;
    }
    return pruned ? Gecode::ES_NOFIX : Gecode::ES_FIX;
  }

 private:
  struct Scratch {
    std::vector<char> visited;
    Buffer<int> unvisited;
    std::int64_t path_cost = 0;
    Buffer<std::pair<int, int>> arcs;  ///< From the head, then from the unvisited stops.
    // These have an entry for each stop.
    Buffer<double> earliest_arrival;
    Buffer<double> min_incoming_time;
    Buffer<int> min_out;  ///< The cost of its cheapest arc out.
    Buffer<int> min_in;   ///< The lowest cost of an arc in, after subtracting that arc's `min_out`.
  };

  bool is_provably_late(double arrival, double latest) const {
    return shared_->timetable.is_provably_late(arrival, latest);
  }
  Head& head() const { return schedule_.head[0]; }
  Window& window(int stop) const { return schedule_.windows[stop]; }

  /// Follows the assigned path with the checker's arithmetic. Returns false if a window is missed.
  bool update_head(Scratch& scratch) const {
    const Timetable& timetable = shared_->timetable;
    scratch.visited.assign(x_.size(), 0);
    scratch.visited[0] = 1;
    scratch.path_cost = 0;
    Head at{0, 1, timetable.windows[0].earliest};
    while (x_[at.stop].assigned()) {
      const int to = x_[at.stop].val();
      const double time = timetable.compute_service_start(at.stop, at.time, to);
      if (!timetable.is_on_time(time, timetable.windows[to].latest)) return false;
      if (scratch.visited[to] != 0) break;
      scratch.visited[to] = 1;
      scratch.path_cost += shared_->cost(at.stop, to);
      at = {to, at.visited + 1, time};
    }
    head() = at;
    window(at.stop).earliest = at.time;
    scratch.unvisited.clear();
    for (int stop = 1; stop < x_.size(); ++stop) {
      if (scratch.visited[stop] != 0) continue;
      scratch.unvisited.push_back(stop);
      window(stop).earliest =
          std::max(window(stop).earliest, at.time + shared_->get_shortest_time(at.stop, stop));
    }
    return true;
  }

  void list_arcs(Scratch& scratch) const {
    scratch.arcs.clear();
    const auto list = [&](int from) {
      Domains(x_).for_values(from, [&](int to) { scratch.arcs.emplace_back(from, to); });
    };
    list(head().stop);
    for (const int stop : scratch.unvisited) list(stop);
  }

  /// Tightens each window by the earliest incoming arc and the latest outgoing arc.
  bool shrink_windows(Scratch& scratch) const {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const Timetable& timetable = shared_->timetable;
    scratch.earliest_arrival.assign(x_.size(), infinity);
    for (const auto& [from, to] : scratch.arcs) {
      scratch.earliest_arrival[to] =
          std::min(scratch.earliest_arrival[to], window(from).earliest + timetable.time(from, to));
    }
    for (const int stop : scratch.unvisited)
      window(stop).earliest = std::max(window(stop).earliest, scratch.earliest_arrival[stop]);
    double latest = -infinity;
    for (int i = length(scratch.arcs) - 1; i >= 0 && scratch.arcs[i].first != head().stop; --i) {
      const auto [from, to] = scratch.arcs[i];
      latest = std::max(latest, window(to).latest - timetable.time(from, to));
      if (scratch.arcs[i - 1].first == from) continue;
      window(from).latest = std::min(window(from).latest, std::exchange(latest, -infinity));
      if (is_provably_late(window(from).earliest, window(from).latest)) return false;
    }
    return true;
  }

  /// Overload check: whether the minimum incoming times of the stops due by some deadline exceed
  /// it.
  bool is_overloaded(Scratch& scratch) const {
    scratch.min_incoming_time.assign(x_.size(), std::numeric_limits<double>::infinity());
    for (const auto& [from, to] : scratch.arcs) {
      scratch.min_incoming_time[to] =
          std::min(scratch.min_incoming_time[to], shared_->timetable.time(from, to));
    }
    std::ranges::sort(scratch.unvisited, {}, [&](int stop) { return window(stop).latest; });
    double now = head().time;
    return std::ranges::any_of(scratch.unvisited, [&](int stop) {
      return is_provably_late(now += scratch.min_incoming_time[stop], window(stop).latest);
    });
  }

  /// Reduces the cost matrix by rows and then by columns, and returns the bound that this gives.
  std::int64_t reduce_costs(Scratch& scratch) const {
    scratch.min_out.assign(x_.size(), Gecode::Int::Limits::max);
    scratch.min_in = scratch.min_out;
    for (const auto& [from, to] : scratch.arcs)
      scratch.min_out[from] = std::min(scratch.min_out[from], shared_->cost(from, to));
    for (const auto& [from, to] : scratch.arcs) {
      scratch.min_in[to] =
          std::min(scratch.min_in[to], shared_->cost(from, to) - scratch.min_out[from]);
    }
    std::int64_t bound = scratch.path_cost + scratch.min_out[head().stop] + scratch.min_in[0];
    for (const int stop : scratch.unvisited)
      bound += std::int64_t{scratch.min_out[stop]} + scratch.min_in[stop];
    return bound;
  }

  bool meets_windows(const Scratch& scratch, int from, int to) const {
    const double arrival = window(from).earliest + shared_->timetable.time(from, to);
    if (is_provably_late(arrival, window(to).latest)) return false;
    if (from != head().stop || to == 0) return true;
    const double start = std::max(arrival, window(to).earliest);
    return std::ranges::none_of(scratch.unvisited, [&](int stop) {
      return is_provably_late(start + shared_->get_shortest_time(to, stop), window(stop).latest);
    });
  }

  Schedule schedule_;
};

}  // namespace

CostScale::CostScale(const ScaledTimetable& rescaled) : ticks(rescaled.ticks) {
  const Timetable& timetable = rescaled.timetable;
  const int n = timetable.size();
  std::vector<double> possible;
  for (int from = 0; from < n; ++from) {
    for (int to = 0; to < n; ++to) {
      if (!timetable.is_infeasible_leg(from, to)) possible.push_back(timetable.time(from, to));
    }
  }
  cap = WeightCap(possible, n);
  Scaling scaling;
  for (const double time : possible) {
    scaling.add(cap(time) / ticks);
    max_time = std::max(max_time, cap(time));
  }
  double total = 0;
  for (int from = 0; from < n; ++from) {
    total += std::min(max_time, std::ranges::max(std::span(timetable.times).subspan(from * n, n)));
  }
  fit = scaling.fit(total / ticks);
}

Route::Route(Timetable table, const CostScale& scale) : timetable(std::move(table)), scale(scale) {
  const int n = size();
  for (int from = 0; from < n; ++from) {
    for (int to = 0; to < n; ++to) {
      const double time = shortest_times.emplace_back(timetable.time(from, to));
      if (time <= 100 * scale.max_time && !scale.cap.caps(time))
        typical_leg += time / (2.0 * n * n);
      costs.push_back(scale.cost(time));
    }
    max_total_cost += *std::max_element(costs.end() - n, costs.end());
  }
  const std::mdspan times(shortest_times.data(), n, n);
  for (int via = 1; via < n; ++via) {
    for (int from = 0; from < n; ++from) {
      const double first_leg = times[from, via];
      for (int to = 0; to < n; ++to) {
        times[from, to] = std::min(times[from, to], first_leg + times[via, to]);
      }
    }
  }
}

bool is_usable_arc(const Route& route, int from, int to) {
  const std::vector<Window>& windows = route.timetable.windows;
  const double leg = route.timetable.time(from, to);
  if (from == to) return route.size() == 1;
  if (route.timetable.is_infeasible_leg(from, to)) return false;
  const double latest_departure =
      from == 0 ? 0 : std::min(windows[from].latest, windows[to].latest - leg);
  const double start = std::max(windows[from].earliest + leg, windows[to].earliest);
  for (int other = 1; other < route.size(); ++other) {
    if (other == from || other == to) continue;
    const bool before =
        from != 0 &&
        !route.timetable.is_provably_late(
            windows[other].earliest + route.get_shortest_time(other, from), latest_departure);
    const bool after =
        to != 0 && !route.timetable.is_provably_late(start + route.get_shortest_time(to, other),
                                                     windows[other].latest);
    if (!before && !after) return false;
  }
  return true;
}

Schedule post_time_windows(Gecode::Home home, const Gecode::IntVarArgs& next,
                           const std::shared_ptr<const Route>& route, const Gecode::IntVar& cost) {
  Schedule schedule{LocalArray<Window>(home, next.size()), LocalArray<Head>(home, 1)};
  std::ranges::copy(route->timetable.windows, schedule.windows.items().begin());
  if (home.failed()) return schedule;
  (void)new (home) TimeWindows(home, Gecode::ViewArray<IntView>(home, next), route, cost, schedule);
  return schedule;
}

}  // namespace graft::tsptw
