#include "tsptw/problem.hpp"

#include "graft/base/text.hpp"
#include "graft/policies/shipped.hpp"
#include "tsptw/model.hpp"

namespace graft::tsptw {
namespace {

class RouteInstance : public Instance {
 public:
  explicit RouteInstance(Timetable timetable) : original_(std::move(timetable)) {
    const int n = original_.size();
    ScaledTimetable exact = scale_to_exact_times(original_);
    const CostScale scale(exact);
    for (int stop = 0; stop < n; ++stop) facts.names.push_back(std::to_string(stop));
    facts.form = Form::tour;
    facts.vertices = n;
    facts.edges = n * (n - 1) / 2;
    facts.scale = scale.fit.factor;
    facts.slack = scale.fit.exact ? 0 : n;
    facts.capped_cost = scale.cap.capped_cost(scale.fit.factor / scale.ticks);
    route_ = std::make_shared<const Route>(std::move(exact.timetable), scale);
  }

  std::unique_ptr<Model> model(const ModelOptions& options) const override {
    return std::make_unique<RouteModel>(route_, options.check_clock);
  }
  std::unique_ptr<Neighbourhoods> neighbourhoods(const ModelOptions& /*options*/) const override {
    return make_segment_neighbourhoods(route_);
  }

  std::optional<double> check(const Solution& tour) const override {
    const Timetable& timetable = route_->timetable;
    const int n = timetable.size();
    Solution sorted = tour;
    std::ranges::sort(sorted);
    if (length(tour) != n || tour[0] != 0 || sorted[0] != 0 || sorted[n - 1] != n - 1 ||
        std::ranges::adjacent_find(sorted) != sorted.end()) {
      return std::nullopt;
    }
    double now = timetable.windows[0].earliest;
    double travel = 0;
    for (int i = 0; i < n; ++i) {
      const int to = tour[(i + 1) % n];
      now = timetable.compute_service_start(tour[i], now, to);
      if (!timetable.is_on_time(now, timetable.windows[to].latest)) return std::nullopt;
      travel += original_.time(tour[i], to);
    }
    return travel;
  }

  Sketch sketch() const override {
    return {std::make_shared<const Graph>(build_nearest_neighbour_graph(
        facts.vertices, [&](int from, int to) { return original_.time(from, to); }))};
  }

  std::string text() const override { return format_timetable(original_); }

 private:
  Timetable original_;  ///< In the file's units.
  std::shared_ptr<const Route> route_;
};

class RouteProblem : public Problem {
 public:
  std::string name() const override { return "tsptw"; }
  std::unique_ptr<Instance> read(const std::string& path,
                                 const std::string& format) const override {
    if (!format.empty() && to_lower(format) != "tsptw") {
      throw InputError("unknown format '{}' for time windows; known: tsptw", make_excerpt(format));
    }
    return std::make_unique<RouteInstance>(read_timetable(path));
  }
  std::unique_ptr<Instance> generate(const std::string& family, Random& random) const override {
    return std::make_unique<RouteInstance>(generate_timetable(family, random));
  }
  std::string extension() const override { return "txt"; }
  Encoding encoding(Objective /*objective*/) const override { return make_head_encoding(); }
  Scorer rule(Objective /*objective*/) const override { return rank_urgent_successor; }
  std::optional<Policy> policy(Objective objective) const override {
    return find_shipped_policy("tsptw", objective);
  }
};

}  // namespace

std::shared_ptr<const Problem> problem() { return std::make_shared<RouteProblem>(); }

}  // namespace graft::tsptw
