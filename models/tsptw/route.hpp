#pragma once

#include <memory>

#include "graft/model/local_array.hpp"
#include "graft/search/scaling.hpp"
#include "tsptw/timetable.hpp"

namespace graft::tsptw {

/// Scales travel times to Gecode's integers. The factor depends only on feasible legs, so that a
/// huge time that marks a forbidden leg does not round the others to zero.
struct CostScale {
  explicit CostScale(const ScaledTimetable& rescaled);

  int cost(double time) const {
    return static_cast<int>(std::lround(std::min(time, max_time) * fit.factor / ticks));
  }

  double ticks;
  double max_time = 0;  ///< Longer legs are infeasible or capped, and cost the same.
  WeightCap cap;
  Scaling::Fit fit;  ///< For times in the file's units.
};

/// A timetable with what propagation needs.
struct Route {
  Route(Timetable timetable, const CostScale& scale);

  int size() const { return timetable.size(); }
  int cost(int from, int to) const { return costs[(from * size()) + to]; }
  /// The shortest-path time through any stops other than the depot.
  double get_shortest_time(int from, int to) const { return shortest_times[(from * size()) + to]; }

  Timetable timetable;
  CostScale scale;
  std::vector<int> costs;
  std::vector<double> shortest_times;
  int max_total_cost = 0;
  double typical_leg = 0;  ///< Half the mean travel time, without huge ones.
};

/// The end of the path that is decided from the depot on: its last stop, how many stops it has, and
/// when service starts at the last.
struct Head {
  int stop = 0;
  int visited = 1;
  double time = 0;
};

/// The times that the propagator keeps in the space. The depot's earliest time is for leaving, and
/// its latest for returning.
struct Schedule {
  LocalArray<Window> windows;
  LocalArray<Head> head;
};

/// Posts that the successors `next`, which must form a circuit, meet every window and cost `cost`.
/// It tightens the windows along the remaining arcs, and prunes an arc from the head that would
/// make some stop late. The cost bound is the row and column reduction of the cost matrix.
Schedule post_time_windows(Gecode::Home home, const Gecode::IntVarArgs& next,
                           const std::shared_ptr<const Route>& route, const Gecode::IntVar& cost);

/// Whether some tour may have the arc `from`-`to`: every other stop must fit before or after it.
bool is_usable_arc(const Route& route, int from, int to);

}  // namespace graft::tsptw
