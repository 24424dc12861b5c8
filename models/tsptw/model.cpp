#include "tsptw/model.hpp"

namespace graft::tsptw {

RouteModel::RouteModel(std::shared_ptr<const Route> route, const std::function<void()>& check_clock)
    : route_(std::move(route)) {
  const int n = route_->size();
  const Gecode::IntVarArgs next(*this, n, 0, n - 1);
  set_variables(next, Gecode::IntVar(*this, 0, route_->max_total_cost));
  for (int from = 0; from < n; ++from) {
    check_clock();
    Gecode::IntArgs successors;
    for (int to = 0; to < n; ++to) {
      if (is_usable_arc(*route_, from, to)) successors << to;
    }
    Gecode::dom(*this, next[from], Gecode::IntSet(successors));
  }
  Gecode::circuit(*this, next, Gecode::IPL_VAL);
  schedule_ = post_time_windows(*this, next, route_, cost());
}

RouteModel::RouteModel(RouteModel& other)
    : Model(other),
      route_(other.route_),
      schedule_{{*this, other.schedule_.windows}, {*this, other.schedule_.head}} {}

Solution RouteModel::solution() const {
  Solution tour{0};
  while (length(tour) < route_->size()) tour.push_back(domains().min(tour.back()));
  return tour;
}

int RouteModel::preferred_value(int stop) const {
  std::pair best{INFINITY * 1.0, 0};
  domains().for_values(stop, [&](int to) {
    const double start =
        std::max(window(stop).earliest + route_->timetable.time(stop, to), window(to).earliest);
    best = std::min(best, {(12 * start) + window(to).latest, to});
  });
  return best.second;
}

double RouteModel::priority(int stop) const {
  return stop == 0 ? INFINITY : -route_->timetable.windows[stop].latest;
}

double RouteModel::training_cost() const {
  if (!failed()) return cost().val();
  const double mean_max_leg = static_cast<double>(route_->max_total_cost) / route_->size();
  return cost().min() + (mean_max_leg * (4 + (0.5 * (route_->size() - head().visited))));
}

void rank_urgent_successor(const Node& node, Ranking& ranking) {
  const auto& model = static_cast<const RouteModel&>(node.space);
  ranking.offer(model.head().stop, model.preferred_value(model.head().stop), 0);
}

}  // namespace graft::tsptw
