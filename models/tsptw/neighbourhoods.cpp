#include "tsptw/model.hpp"

namespace graft::tsptw {
namespace {

class SegmentNeighbourhoods : public Neighbourhoods {
 public:
  explicit SegmentNeighbourhoods(std::shared_ptr<const Route> route) : route_(std::move(route)) {}

  void restart(const Solution& solution, int cost) override {
    tour_ = solution;
    tour_.push_back(0);
    cost_ = cost;
    update_times();
  }

  Relaxed relax(int size, Random& random) override {
    const Timetable& timetable = route_->timetable;
    const int n = std::min(size + 1, timetable.size());
    first_ = std::clamp(random.draw_integer(-n / 2, timetable.size() - (n / 2)), 0,
                        timetable.size() - n);
    // The stops before and after the segment become the depot.
    Timetable part;
    part.tolerance = timetable.tolerance;
    for (int from = 0; from < n; ++from) {
      part.windows.push_back(timetable.windows[tour_[first_ + from]]);
      for (int to = 0; to < n; ++to) {
        part.times.push_back(
            timetable.time(tour_[first_ + from], tour_[first_ + (to == 0 ? n : to)]));
      }
    }
    part.windows[0] = {times_[first_].earliest, times_[first_ + n].latest};
    auto route = std::make_shared<Route>(std::move(part), route_->scale);
    route->typical_leg = route_->typical_leg;
    part_cost_ = 0;
    for (int i = 0; i < n; ++i) part_cost_ += route->cost(i, (i + 1) % n);
    const int centre = random.draw_index(n);
    return {std::make_unique<RouteModel>(route), part_cost_, Move{centre, (centre + 1) % n}};
  }

  void move_to(SubproblemPtr solved) override {
    const Solution order = solved->solution();
    const Solution before = tour_;
    for (int i = 0; i < length(order); ++i) tour_[first_ + i] = before[first_ + order[i]];
    if (update_times()) {
      cost_ += solved->cost().val() - part_cost_;
    } else {  // The segment's deadline was off by a rounding error.
      tour_ = before;
      update_times();
    }
  }

  Solution solution() const override { return {tour_.begin(), tour_.end() - 1}; }
  int cost() const override { return cost_; }

 private:
  /// Computes the earliest and latest time of each position. Returns false if a window is missed.
  bool update_times() {
    const Timetable& timetable = route_->timetable;
    times_.assign(tour_.size(), timetable.windows[0]);
    bool on_time = true;
    for (int i = 1; i < length(tour_); ++i) {
      times_[i].earliest =
          timetable.compute_service_start(tour_[i - 1], times_[i - 1].earliest, tour_[i]);
      on_time =
          on_time && timetable.is_on_time(times_[i].earliest, timetable.windows[tour_[i]].latest);
    }
    for (int i = length(tour_) - 2; i > 0; --i) {
      times_[i].latest = std::min(timetable.windows[tour_[i]].latest,
                                  times_[i + 1].latest - timetable.time(tour_[i], tour_[i + 1]));
    }
    return on_time;
  }

  std::shared_ptr<const Route> route_;
  Solution tour_;  ///< With the depot at both ends.
  std::vector<Window> times_;
  int cost_ = 0;
  int first_ = 0;
  int part_cost_ = 0;
};

}  // namespace

std::unique_ptr<Neighbourhoods> make_segment_neighbourhoods(std::shared_ptr<const Route> route) {
  return std::make_unique<SegmentNeighbourhoods>(std::move(route));
}

}  // namespace graft::tsptw
