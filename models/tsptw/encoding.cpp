#include <algorithm>

#include "graft/encodings/squash.hpp"
#include "tsptw/model.hpp"

namespace graft::tsptw {
namespace {

/// The number of earliest-deadline stops in the look-ahead, and the maximum number of other stops.
constexpr int horizon = 12;

/// The durations that result from visiting one stop next, and then the other urgent stops in
/// deadline order.
struct LookAhead {
  double wait = 0;          ///< Until the stop's window opens.
  double chain_slack = 0;   ///< The minimum slack over the urgent stops.
  double direct_slack = 0;  ///< The same if each were served straight after this stop.
  double extra_travel = 0;  ///< Compared with serving the urgent stops strictly by their deadlines.
  double detour = 0;        ///< For visiting the stop on the way to the most urgent one.
  double later_detour = 0;  ///< The minimum detour between two urgent stops.
};

/// Turns a duration into a feature. `unit` is the time of a typical short leg.
float scale_duration(double duration, double unit) {
  return 3 * squash(static_cast<float>(duration / unit));
}

/// `distance` is the travel time from the head, and `nearest` that to the stop's nearest successor.
auto make_node_row(const Window& window, double now, double distance, double nearest,
                   bool reachable, double unit) {
  return Row{column<"distance">(scale_duration(distance, unit) - 1),
             column<"closes_in">(scale_duration((window.latest - now) / 4, unit) - 1.5F),
             column<"opens_in">(scale_duration((window.earliest - now) / 2, unit) - 1),
             column<"isolation">(scale_duration(nearest, unit) - 1),
             // This says whether the stop may come straight after the head.
             column<"reachable">(reachable)};
}

/// `rank` is the stop's node index; the nodes start with the earliest deadlines.
auto make_move_row(const LookAhead& ahead, int rank, double unit) {
  return Row{column<"wait">(scale_duration(2 * ahead.wait, unit)),
             column<"chain_slack">(scale_duration(ahead.chain_slack, unit)),
             column<"direct_slack">(scale_duration(ahead.direct_slack, unit) - 1),
             column<"chain_travel">(scale_duration(ahead.extra_travel, unit)),
             column<"detour">(scale_duration(2 * ahead.detour, unit) - 1),
             column<"later_detour">(scale_duration(2 * ahead.later_detour, unit) - 1.5F),
             column<"urgency">(3 / static_cast<float>(1 + rank))};
}

class HeadEncoder {
 public:
  void encode(const Node& node, Residual& residual) {
    model_ = &static_cast<const RouteModel&>(node.space);
    const Head& head = model_->head();
    select_stops(node.x);
    for (const int stop : stops_) add_node(node.x, stop, residual);
    for (int i = 0; i < length(stops_); ++i) {
      if (!node.x.contains(head.stop, stops_[i])) continue;
      residual.add_move({head.stop, stops_[i], i},
                        make_move_row(compute_look_ahead(stops_[i]), i, unit_));
    }
  }

 private:
  double time(int from, int to) const { return model_->route().timetable.time(from, to); }
  const Window& window(int stop) const { return model_->window(stop); }

  /// Lists the unvisited stops with the earliest deadlines, then those other successors of the head
  /// whose windows open first.
  void select_stops(const Domains& x) {
    const Head& head = model_->head();
    visited_.assign(x.size(), 0);
    for (int stop = 0; stop != head.stop; stop = x.min(stop)) visited_[stop] = 1;
    visited_[head.stop] = 1;
    stops_.clear();
    for (int stop = 1; stop < x.size(); ++stop) {
      if (visited_[stop] == 0) stops_.push_back(stop);
    }
    std::ranges::sort(stops_, {}, [&](int stop) { return window(stop).latest; });
    urgent_count_ = std::min(horizon, length(stops_));
    stops_.erase(std::remove_if(stops_.begin() + urgent_count_, stops_.end(),
                                [&](int stop) { return !x.contains(head.stop, stop); }),
                 stops_.end());
    std::ranges::sort(stops_.begin() + urgent_count_, stops_.end(), {},
                      [&](int stop) { return window(stop).earliest; });
    stops_.resize(std::min(length(stops_), 2 * horizon));
    unit_ = 1e-9 + model_->route().typical_leg;
  }

  void add_node(const Domains& x, int stop, Residual& residual) const {
    const Head& head = model_->head();
    double nearest = 10 * unit_;
    for (int i = 0; i < length(stops_); ++i) {
      if (stops_[i] == stop || !x.contains(stop, stops_[i])) continue;
      const double leg = time(stop, stops_[i]);
      nearest = std::min(nearest, leg);
      if (leg < 2 * unit_)
        residual.add_arc(i, static_cast<float>(0.5 * unit_ / (unit_ + (2 * leg))));
    }
    residual.label(stop);
    residual.add_node(make_node_row(window(stop), head.time, time(head.stop, stop), nearest,
                                    x.contains(head.stop, stop), unit_));
  }

  LookAhead compute_look_ahead(int to) const {
    const Head& head = model_->head();
    const double arrival = head.time + time(head.stop, to);
    const double start = std::max(arrival, window(to).earliest);
    LookAhead ahead{.wait = start - arrival,
                    .chain_slack = 20 * unit_,
                    .direct_slack = 20 * unit_,
                    .later_detour = 10 * unit_};
    double now = start;
    double travel = time(head.stop, to);
    double deadline_order_travel = 0;
    for (int i = 0, at = to, previous = head.stop; i < urgent_count_; ++i) {
      const int stop = stops_[i];
      deadline_order_travel += time(std::exchange(previous, stop), stop);
      if (stop == to) continue;
      if (at != to && window(at).earliest + time(at, to) <= window(to).latest) {
        ahead.later_detour =
            std::min(ahead.later_detour, time(at, to) + time(to, stop) - time(at, stop));
      }
      travel += time(at, stop);
      now = std::max(now + time(std::exchange(at, stop), stop), window(stop).earliest);
      ahead.chain_slack = std::min(ahead.chain_slack, window(stop).latest - now);
      ahead.direct_slack =
          std::min(ahead.direct_slack, window(stop).latest - start - time(to, stop));
    }
    ahead.extra_travel = travel - deadline_order_travel;
    ahead.detour = time(head.stop, to) + time(to, stops_[0]) - time(head.stop, stops_[0]);
    return ahead;
  }

  const RouteModel* model_ = nullptr;
  std::vector<char> visited_;
  Buffer<int> stops_;     ///< The stop of each node.
  int urgent_count_ = 0;  ///< The length of the prefix of `stops_` chosen by deadline.
  double unit_ = 1;
};

}  // namespace

Encoding make_head_encoding() {
  return {{"route-head", column_names(&make_node_row), column_names(&make_move_row)},
          [](const Node& node, Residual& residual) {
            thread_local HeadEncoder encoder;
            encoder.encode(node, residual);
          }};
}

}  // namespace graft::tsptw
