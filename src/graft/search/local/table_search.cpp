// Simulated annealing on a model's CostNetwork, in cycles of growing length. Its moves need no
// propagation, so they are far faster than LNS iterations. The model checks each cycle's result.

#include "graft/search/lns/repair_search.hpp"
#include "graft/search/local/table_annealer.hpp"
#include "graft/search/settings.hpp"

namespace graft {
namespace {

class TableLocalSearch : public Subsolver {
 public:
  TableLocalSearch(SearchWorker& worker, const CostNetwork& network)
      : worker_(worker),
        context_(worker.context),
        analysis_(*worker.analysis),
        repair_search_(worker),
        network_(network),
        annealer_(network, analysis_.root.cost().min(), worker.random) {
    start_at_best();
    // Without an incumbent, the first moves only remove forbidden entries.
    for (int step = 0; step < 2 * length(network_.variables); ++step) annealer_.step(1);
    cycle_.max_temperature = std::max(1.0, annealer_.compute_max_change());
  }

  /// Returns at the end of a cycle at the latest.
  void run(double deadline) override {
    const double start = context_.get_work();
    if (cycle_.step == 0) start_at_best();
    while (cycle_.get_progress() < 1 && context_.try_count_node(deadline)) anneal();
    const bool ended = cycle_.get_progress() >= 1;
    if (ended) submit_best();
    cycle_.work += context_.get_work() - start;
    if (ended) plan_cycle();
  }
  double get_weight() const override { return weight_; }

 private:
  struct Cycle {
    double max_temperature = 1;
    std::int64_t step_count = 0;
    std::int64_t step = 0;
    double work = 0;

    double get_progress() const {
      return static_cast<double>(step) / static_cast<double>(step_count);
    }
  };

  std::int64_t get_min_step_count() const {
    constexpr int min_samples = 100;  // For each temperature of the first cycle.
    return std::int64_t{settings::min_cycle_steps} *
           std::max(min_samples, length(network_.variables));
  }

  void start_at_best() {
    annealer_.start_at(context_.has_solution() ? context_.get_best().solution
                                               : analysis_.root.values());
  }

  double get_temperature(double progress) const {
    constexpr double min_temperature = 0.1;  // Costs are integers, so this allows no uphill move.
    const double max_temperature = cycle_.max_temperature;
    if (!uphill_.empty())
      return max_temperature * std::pow(min_temperature / max_temperature, progress);
    // If costs have several scales, linear cooling spends most of the time on the largest.
    return min_temperature + (max_temperature * (1 - progress));
  }

  void anneal() {
    const double temperature = get_temperature(cycle_.get_progress());
    double increase = 0;
    for (int step = 0; step < settings::steps_per_node; ++step)
      increase += std::max(0.0, annealer_.step(temperature));
    if (!uphill_.empty())
      uphill_[static_cast<int>(cycle_.get_progress() * length(uphill_))] += increase / temperature;
    cycle_.step += settings::steps_per_node;
  }

  void plan_cycle() {
    if (!uphill_.empty()) {
      // Uphill activity is low both far above the melting temperature and in the frozen state.
      const double threshold = settings::melting_activity * std::ranges::max(uphill_);
      const auto stage =
          std::ranges::find_if(uphill_, [&](double sum) { return sum >= threshold; });
      melting_temperature_ = get_temperature(1.0 * (stage - uphill_.begin()) / length(uphill_));
      uphill_.clear();
    }
    const double weight =
        weight_ * worker_.branchers.priors().get_value(Priors::share, option::local_search);
    const double available =
        (context_.get_work_limit() - context_.get_work()) * weight / (1 + weight);
    const double growth = std::min(settings::table_cycle_growth, available / 2 / cycle_.work);
    // A cycle that starts below the melting temperature keeps part of the incumbent.
    const double range = context_.has_solution() ? settings::start_temperature_range : 1;
    cycle_ = {
        melting_temperature_ / std::pow(range, worker_.random.draw_uniform_real()),
        std::max(get_min_step_count(), static_cast<std::int64_t>(growth * cycle_.step_count))};
  }

  /// A stable clone of the root with `values` for the network's variables, or null if it fails.
  SubproblemPtr clone_with(const Solution& values) const {
    SubproblemPtr node = analysis_.light_root->clone();
    for (const CostNetwork::Variable& x : network_.variables)
      node->decide({x.decision, values[x.decision]});
    return node->status() == Gecode::SS_FAILED ? nullptr : std::move(node);
  }

  /// Renames values in order of first occurrence, as value precedence constraints require.
  Solution canonicalise_values(Solution solution) const {
    const Domains x = analysis_.root.domains();
    int min_value = Gecode::Int::Limits::max;
    std::map<int, int> renamed;
    for (const int i : analysis_.get_array(network_.variables[0].decision).all) {
      min_value = std::min(min_value, x.min(i));
      if (!x.open(i)) renamed[x.min(i)] = x.min(i);
    }
    for (const CostNetwork::Variable& variable : network_.variables) {
      int& value = solution[variable.decision];
      const std::int64_t next =
          std::min<std::int64_t>(min_value + std::ssize(renamed), Gecode::Int::Limits::max);
      value = renamed.try_emplace(value, next).first->second;
    }
    return solution;
  }

  void submit_best() {
    const int limit = context_.get_cost_limit().value_or(analysis_.root.cost().max());
    if (annealer_.best_cost() > limit) {
      weight_ = std::max(std::min(weight_, settings::min_local_search_weight),
                         weight_ * settings::stall_weight_decay);
      return;
    }
    Solution values(analysis_.array_of.size());
    annealer_.write_best(values);
    SubproblemPtr node = clone_with(values);
    if (!node) node = clone_with(canonicalise_values(values));
    if (node) {
      // The tables assume the best value for each variable that the decisions leave open.
      node->limit_cost(std::min(limit, node->cost().min()));
      node = repair_search_.complete(std::move(node));
    }
    weight_ = node ? settings::local_search_weight : weight_ * settings::rejection_weight_decay;
    if (node) context_.submit(std::move(node));
  }

  SearchWorker& worker_;
  SearchContext& context_;
  const ModelAnalysis& analysis_;
  RepairSearch repair_search_;
  const CostNetwork& network_;
  TableAnnealer annealer_;
  Cycle cycle_{.step_count = get_min_step_count()};
  /// For each stage of the first cycle, which spans all temperatures, the sum of the cost increases
  /// over the temperature. It is empty after that cycle.
  std::vector<double> uphill_ = std::vector<double>(settings::min_cycle_steps);
  double melting_temperature_ = 0;
  double weight_ = settings::local_search_weight;
};

struct SharedCostNetwork {
  std::once_flag built;
  std::unique_ptr<CostNetwork> network;  ///< Null if the cost has no tables, or too large ones.
};

std::unique_ptr<Subsolver> create_table_search(SearchWorker& worker) {
  auto& shared = worker.shared.get<SharedCostNetwork>();
  std::call_once(shared.built, [&context = worker.context, &analysis = *worker.analysis, &shared] {
    std::vector<std::vector<int>> arrays;
    std::ranges::transform(analysis.arrays, std::back_inserter(arrays), &VariableArray::open);
    const double seconds = settings::startup_fraction *
                           (context.get_work_limit() - context.get_work()) /
                           context.convert_to_work(1);
    shared.network = analysis.root.shared_data().tabulate(
        analysis.root, arrays,
        std::min(settings::max_table_evaluations,
                 seconds * settings::table_evaluations_per_second));
  });
  return shared.network ? std::make_unique<TableLocalSearch>(worker, *shared.network) : nullptr;
}

}  // namespace

void add_table_local_search(SearchWorker& worker) {
  if (worker.analysis == nullptr || !worker.analysis->root.shared_data().tabulate) return;
  // An instance that is solved soon after the head start does not wait for its tables.
  worker.subsolvers.push_back({.name = option::local_search,
                               .create = [&] { return create_table_search(worker); },
                               .delay_seconds = 2 * settings::head_start_seconds});
}

}  // namespace graft
