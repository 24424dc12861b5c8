#pragma once

#include "graft/search/problem.hpp"
#include "tsptw/route.hpp"

namespace graft::tsptw {

/// A successor for each stop; the cost is the travel time.
class RouteModel : public Model {
 public:
  /// See ModelOptions for `check_clock`.
  explicit RouteModel(
      std::shared_ptr<const Route> route, const std::function<void()>& check_clock = [] {});
  RouteModel(RouteModel& other);
  Gecode::Space* copy() override { return new RouteModel(*this); }

  Solution solution() const override;
  /// The successor with the earliest service start, with near ties broken by deadline.
  int preferred_value(int stop) const override;
  /// Ties go to the stop whose window closes first.
  double priority(int stop) const override;
  /// A failed dive costs its bound, and a penalty that grows with the stops that it never reached.
  double training_cost() const override;

  const Route& route() const { return *route_; }
  const Head& head() const { return schedule_.head[0]; }
  const Window& window(int stop) const { return schedule_.windows[stop]; }

 private:
  std::shared_ptr<const Route> route_;
  Schedule schedule_;
};

/// Encodes the choice of the head's successor. The nodes are stops, with arcs between close ones.
Encoding make_head_encoding();
/// Assigns the head its preferred successor.
void rank_urgent_successor(const Node& node, Ranking& ranking);

/// Reorders a segment of the tour, between its current start time and its latest feasible end time.
std::unique_ptr<Neighbourhoods> make_segment_neighbourhoods(std::shared_ptr<const Route> route);

}  // namespace graft::tsptw
