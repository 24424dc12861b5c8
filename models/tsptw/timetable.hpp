#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "graft/base/random.hpp"

namespace graft::tsptw {

inline constexpr int max_stops = 500;

struct Window {
  double earliest = 0;
  double latest = 0;
};

/// Travel times and windows of arrival. The tour leaves stop 0, the depot, as its window opens, and
/// must be back before it closes. Waiting is free.
struct Timetable {
  std::vector<double> times;  ///< Row by row.
  std::vector<Window> windows;
  /// The relative rounding error that a sum of times may have; see scale_to_exact_times().
  double tolerance = 0;

  int size() const { return length(windows); }
  double time(int from, int to) const { return from == to ? 0 : times[(from * size()) + to]; }

  /// When service starts at `to`, after leaving `from` at `now`.
  double compute_service_start(int from, double now, int to) const {
    return std::max(now + time(from, to), windows[to].earliest);
  }
  double get_rounding_error(double arrival) const {
    return tolerance * std::max(std::abs(arrival), std::abs(windows[0].earliest));
  }
  bool is_on_time(double arrival, double latest) const {
    return arrival <= latest + get_rounding_error(arrival);
  }
  /// For propagation, which sums times in another order than a tour and so needs a larger
  /// tolerance.
  bool is_provably_late(double arrival, double latest) const {
    if (arrival <= latest) return false;
    return std::isinf(arrival) ||
           arrival > latest + (1000 * (tolerance + get_rounding_error(arrival)));
  }
  /// Whether the leg misses the window of `to` even at the earliest departure.
  bool is_infeasible_leg(int from, int to) const {
    return is_provably_late(windows[from].earliest + time(from, to), windows[to].latest);
  }
};

/// A timetable with `ticks` units for each original unit.
struct ScaledTimetable {
  Timetable timetable;
  double ticks = 1;
};

/// Makes sums of times reliable. Decimal times are scaled to integers, which doubles add exactly.
/// Other times get a tolerance of a few ulps. Throws InputError if a window's opening time is too
/// large for a double's precision.
ScaledTimetable scale_to_exact_times(Timetable timetable);

/// Reads n, then an n by n matrix of travel times, then each stop's earliest and latest arrival.
Timetable read_timetable(const std::string& path);
std::string format_timetable(const Timetable& timetable);

/// Draws from "uniform:n=,w=" as Dumas et al. (1995) did: n stops on a square of side 50, with
/// windows that reach up to w (60 by default) to either side of the arrivals of one tour.
Timetable generate_timetable(const std::string& family, Random& random);

}  // namespace graft::tsptw
