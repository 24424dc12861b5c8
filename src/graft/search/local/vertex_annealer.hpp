#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "graft/search/problem.hpp"

namespace graft {

/// Simulated annealing with one move for each vertex, in cooling cycles of growing length. `State`
/// is a solution that maintains each move's change in cost:
///
///     float loss(int v) const;         // By how much the move would raise the cost.
///     void move(int v);
///     int cost() const;
///     Solution solution() const;
///     const Graph& graph() const;
///     double temperature(double progress) const;   // As a cycle goes from 0 to 1.
template <class State>
class VertexAnnealer : public LocalSearch {
 public:
  VertexAnnealer(State state, Random& random)
      : state_(std::move(state)), random_(random), tolerances_(2 * block) {
    for (float& tolerance : tolerances_) tolerance = draw_tolerance();
  }

  std::optional<CostedSolution> advance(int best_cost) override {
    constexpr int work_per_call = 100'000;
    const Graph& graph = state_.graph();
    if (found_ && found_->cost >= best_cost) found_ = std::nullopt;
    best_cost_ = found_ ? found_->cost : best_cost;
    for (const std::int64_t end = work_ + work_per_call; work_ < end;) {
      try_moves(std::min(next_ + block, graph.size()));
      if (next_ == graph.size()) finish_sweep();
    }
    // Rate-limit the reports, because the caller's check reads the whole graph.
    if (!found_ || work_ < next_report_) return std::nullopt;
    next_report_ = work_ + (std::int64_t{8} * (graph.size() + graph.edge_count()));
    return std::exchange(found_, std::nullopt);
  }

 private:
  static constexpr int block = 1024;
  static constexpr int max_sweeps = 40'000;

  float draw_tolerance() { return static_cast<float>(-std::log(1 - random_.draw_uniform_real())); }

  /// The Metropolis rule with precomputed exponential variates: a move is accepted if its loss is
  /// below the temperature times a variate.
  void try_moves(int end) {
    const Graph& graph = state_.graph();
    const bool small = graph.size() <= 4 * block;
    // The last twentieth of a cycle freezes the solution.
    const double progress = static_cast<double>(sweep_) / sweeps_;
    const auto temperature =
        static_cast<float>(state_.temperature(progress) * std::min(1.0, 20.01 - (20 * progress)));
    // Refresh one variate, so that the rare large ones vary.
    tolerances_[random_.draw_index(2 * block)] = draw_tolerance();
    const float* tolerance = &tolerances_[random_.draw_index(block)];
    std::int64_t work = end - next_ + 16;
    for (int v = std::exchange(next_, end); v < end; ++v, ++tolerance) {
      const float loss = state_.loss(v);
      // Skipping some zero-loss moves keeps a sweep from undoing the previous one.
      if (loss > temperature * (*tolerance - 0.05F)) continue;
      if (small && loss > 0) keep_if_best();
      state_.move(v);
      work += 4 + graph.degree(v);
    }
    work_ += work;
  }

  void finish_sweep() {
    next_ = 0;
    keep_if_best();
    if (++sweep_ <= sweeps_) return;
    sweep_ = 0;
    sweeps_ = std::min(2 * sweeps_, max_sweeps);
  }

  void keep_if_best() {
    if (state_.cost() >= best_cost_) return;
    best_cost_ = state_.cost();
    found_ = {state_.solution(), best_cost_};
  }

  State state_;
  Random& random_;
  std::vector<float> tolerances_;
  int next_ = 0;  ///< The next vertex to try.
  int sweep_ = 0;
  int sweeps_ = 20;  ///< In this cycle.
  std::int64_t work_ = 0;
  std::int64_t next_report_ = 0;
  int best_cost_ = 0;
  std::optional<CostedSolution> found_;  ///< Better than the last report.
};

}  // namespace graft
