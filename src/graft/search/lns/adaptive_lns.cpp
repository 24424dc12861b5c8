// Adaptive large neighbourhood search on any space. Bandits choose each iteration's fixing scheme,
// neighbourhood type, repair and failure limit.
//
// On a large model, cloning the root and propagating the fixed variables would dominate. So a
// series of iterations may share a frame: a clone in which all but a larger region is fixed.

#include <ranges>

#include "graft/search/lns/annealing.hpp"
#include "graft/search/lns/bandit.hpp"
#include "graft/search/lns/region_network.hpp"
#include "graft/search/lns/repair_search.hpp"
#include "graft/search/lns/variable_fixer.hpp"
#include "graft/search/settings.hpp"

namespace graft {
namespace {

/// The options of one choice of an iteration, with their bandit.
struct OptionSet {
  OptionSet() = default;
  OptionSet(Priors::Topic topic, const auto& options, auto get_key, const Priors& priors)
      : topic(topic), log_sizes(options.size()) {
    std::vector<double> rates;
    rates.reserve(options.size());
    for (const auto& each : options)
      rates.push_back(priors.get_value(topic, names.emplace_back(std::invoke(get_key, each))));
    // Uniform priors only list the options.
    const bool informative = std::ranges::adjacent_find(rates, std::not_equal_to()) != rates.end();
    bandit =
        informative ? Bandit(std::move(rates), settings::prior_strength) : Bandit(length(rates));
  }

  Priors::Topic topic = Priors::fixing_mode;
  std::vector<std::string> names;
  std::vector<double> log_sizes;  ///< A neighbourhood's log size is the sum over its options.
  Bandit bandit;
};

int get_failure_limit(int level) {
  return settings::min_repair_failures *
         static_cast<int>(std::pow(settings::repair_failure_growth, level));
}

double get_initial_size(int level) {
  return settings::initial_size * std::pow(settings::initial_size_growth, level);
}

class AdaptiveLns : public Subsolver {
 public:
  /// Analyses the incumbent, and runs the greedy dives.
  explicit AdaptiveLns(SearchWorker& worker);

  void run(double deadline) override;
  bool covers_instance() const override { return mean_freed_fraction_ > 0.5; }

 private:
  enum Dimension : std::uint8_t { scheme, type, repair, failure_limit, dimension_count };
  struct Iteration {
    double reward = 0;
    int freed_count = 0;
  };

  void set_up_options(const Branchers& branchers);
  void run_greedy_dives(double time_factor);
  /// Returns the total reward of its iterations.
  double iterate_in_frame(int scheme_index);
  Iteration iterate(int scheme_index);
  void update_option(OptionSet& options, int index, double reward, double start, double end);
  /// Updates the region network's features, and logs an improvement as a training example.
  void record_changes(const NeighbourhoodRequest& request, const Region& freed,
                      const Subproblem* solved);
  SubproblemPtr clone_root(const Repair& method) const;
  /// Makes `solved` the current solution, and returns the reward.
  double accept(SubproblemPtr solved);
  void reset_current(const CostedSolution& solution);
  /// Adopts a better incumbent from another subsolver, merged with this one's changes since `start`
  /// if that is better still. Threads mostly improve different parts of a large solution.
  void synchronise(const CostedSolution& start);

  SearchContext& context_;
  const ModelAnalysis& analysis_;
  Random& random_;
  SearchLog* log_;
  CostedSolution current_ = context_.get_best();
  CostedSolution best_ = current_;
  RepairSearch repair_search_;
  std::vector<int> primary_arrays_;
  TaskAnalysis tasks_;
  VariableFixer fixer_{analysis_, tasks_, current_.solution};
  NeighbourhoodGenerator generator_{analysis_, random_};
  std::optional<RegionNetwork> region_network_;  ///< If it is an option, or is being trained.
  Annealing annealing_;

  /// The first `unframed_count_` start from the root, and the others from a frame.
  std::vector<FixingScheme> schemes_ = fixer_.list_schemes(primary_arrays_);
  int unframed_count_ = 0;
  std::vector<NeighbourhoodType> types_ = generator_.list_types(primary_arrays_, current_.solution);
  std::vector<Repair> repairs_ = repair_search_.prepare(primary_arrays_, tasks_);
  std::array<OptionSet, dimension_count> options_;
  OptionSet frame_types_;
  SubproblemPtr frame_;        ///< Null outside iterate_in_frame().
  SubproblemPtr light_frame_;  ///< See ModelAnalysis::light_root.

  std::vector<int> candidates_;
  double mean_freed_fraction_ = 0;
};

AdaptiveLns::AdaptiveLns(SearchWorker& worker)
    : context_(worker.context),
      analysis_(*worker.analysis),
      random_(worker.random),
      log_(worker.branchers.log),
      repair_search_(worker),
      primary_arrays_(find_primary_arrays(
          analysis_, current_.solution, current_.cost,
          [&](SubproblemPtr node) { return repair_search_.complete(std::move(node)) != nullptr; })),
      tasks_(analysis_, current_.solution,
             [&, deadline = context_.get_deadline(settings::startup_fraction)] {
               return context_.try_count_node(deadline);
             }) {
  if (schemes_.empty()) schemes_.emplace_back();
  unframed_count_ = length(schemes_);
  for (int i = 0; i < unframed_count_; ++i) {
    fixer_.list_variables(schemes_[i], current_.solution, candidates_);
    // If only an order is fixed, a frame is no smaller than the root.
    if (schemes_[i].mode > FixingMode::ones ||
        length(candidates_) < 4 * settings::frame_size_factor)
      continue;
    schemes_.push_back(schemes_[i]);
    schemes_.back().name += ", in a frame";
  }
  set_up_options(worker.branchers);
  repair_search_.save_values(current_.solution);
  if (worker.skips_greedy_dives) return;
  run_greedy_dives(worker.initial_heuristic_succeeded
                       ? worker.branchers.priors().get_value(Priors::share, option::greedy_dives)
                       : 1);
}

void AdaptiveLns::set_up_options(const Branchers& branchers) {
  const Priors& priors = branchers.priors();
  const auto get_type_key = [](NeighbourhoodType each) { return get_name(each); };
  const auto get_limit_key = [](int level) { return std::to_string(get_failure_limit(level)); };
  constexpr std::array levels{0, 1, 2};
  frame_types_ = {Priors::shape, types_, get_type_key, priors};
  const bool uses_network = priors.contains(Priors::shape, option::region_network);
  if (branchers.learned && (uses_network || log_ != nullptr))
    region_network_.emplace(analysis_, generator_, types_, branchers.learned->regions, random_);
  if (uses_network) types_.push_back(NeighbourhoodType::learned);
  options_[scheme] = {Priors::fixing_mode, schemes_, &FixingScheme::name, priors};
  options_[type] = {Priors::shape, types_, get_type_key, priors};
  options_[repair] = {Priors::repair, repairs_, &Repair::name, priors};
  options_[failure_limit] = {Priors::failure_limit, levels, get_limit_key, priors};
  for (const int level : levels)
    options_[failure_limit].log_sizes[level] = std::log(get_initial_size(level));
  for (int i = 0; i < length(schemes_); ++i)
    options_[scheme].log_sizes[i] = std::log(priors.get_value(Priors::size, schemes_[i].name));
}

// The first solution is often far worse than a greedy one.
void AdaptiveLns::run_greedy_dives(double time_factor) {
  // A dive takes about as long as the first solution did. The last repairs are the fastest.
  const double fraction =
      std::max(context_.get_work() / context_.get_work_limit(), settings::step_fraction);
  const double deadline = context_.get_deadline(settings::startup_fraction * time_factor);
  const int failures = get_failure_limit(1) + (length(current_.solution) / 10);
  for (const Repair& method : repairs_ | std::views::reverse) {
    if (!method.is_greedy() || context_.get_work() >= deadline) continue;
    const RepairSearch::Limits limits{failures, std::min(deadline, context_.get_deadline(fraction)),
                                      true};
    SubproblemPtr solved = repair_search_.search(clone_root(method), method, limits).best;
    if (solved && solved->cost().val() < current_.cost) accept(std::move(solved));
  }
  // Probing each value is slowest, so that dive comes last, under a cost limit.
  const auto probing = std::ranges::find(repairs_, ValueOrder::probed, &Repair::value_order);
  if (probing != repairs_.end() && context_.get_work() < deadline) {
    SubproblemPtr node = clone_root(*probing);
    node->limit_cost(current_.cost - 1);
    node = repair_search_.search(std::move(node), *probing, {get_failure_limit(0), deadline, true})
               .best;
    if (node) accept(std::move(node));
  }
  annealing_ = {};  // The gains of dives do not predict those of iterations.
}

void AdaptiveLns::run(double deadline) {
  synchronise(current_);
  do {
    const double start = context_.get_work();
    const CostedSolution previous = current_;
    const int index = options_[scheme].bandit.choose(random_);
    const double reward = index < unframed_count_ ? iterate(index).reward : iterate_in_frame(index);
    update_option(options_[scheme], index, reward, start, context_.get_work());
    if (annealing_.advance(current_.cost, best_.cost)) reset_current(best_);
    synchronise(previous);
  } while (context_.get_work() < deadline && !context_.should_stop());
}

void AdaptiveLns::update_option(OptionSet& options, int index, double reward, double start,
                                double end) {
  options.bandit.update(index, reward, end - start);
  if (log_ != nullptr && &options != &frame_types_)
    log_->uses.push_back({options.topic, options.names[index], start, end - start, reward});
}

double AdaptiveLns::iterate_in_frame(int scheme_index) {
  const double start = context_.get_work();
  fixer_.list_variables(schemes_[scheme_index], current_.solution, candidates_);
  const double iteration_size =
      std::exp(options_[scheme].log_sizes[scheme_index] + options_[failure_limit].log_sizes[0]);
  const double size = std::min(settings::frame_size_factor * std::max(2.0, iteration_size),
                               length(candidates_) / 2.0);
  const int type_index = frame_types_.bandit.choose(random_);
  const Region& inside = generator_.generate(
      types_[type_index], {analysis_.root, candidates_, current_.solution, static_cast<int>(size)});
  frame_ = analysis_.root.clone();
  fixer_.post(*frame_, schemes_[scheme_index], current_.solution, inside);
  double reward = 0;
  if (context_.try_count_node() && frame_->status() != Gecode::SS_FAILED) {
    light_frame_ = frame_->clone();
    light_frame_->stop_observing();
    generator_.invalidate_costs();
    double stall_sweeps = 0;
    for (int count = 0; count < settings::max_frame_iterations &&
                        stall_sweeps < settings::frame_stall_sweeps && !context_.should_stop();
         ++count) {
      const Iteration last = iterate(scheme_index);
      reward += last.reward;
      stall_sweeps =
          std::max(0.0, stall_sweeps + (std::max(1, last.freed_count) / size) - last.reward);
    }
    generator_.invalidate_costs();
  }
  frame_ = nullptr;
  light_frame_ = nullptr;
  update_option(frame_types_, type_index, reward, start, context_.get_work());
  return reward;
}

AdaptiveLns::Iteration AdaptiveLns::iterate(int scheme_index) {
  const double start = context_.get_work();
  if (!context_.try_count_node()) return {};
  std::array<int, dimension_count> chosen{scheme_index};
  double log_size = 0;
  for (int d = 0; d < dimension_count; ++d) {
    if (d != scheme) chosen[d] = options_[d].bandit.choose(random_);
    log_size += options_[d].log_sizes[chosen[d]];
  }
  const FixingScheme& fixing = schemes_[scheme_index];
  fixer_.list_variables(fixing, current_.solution, candidates_);
  const double variable_count = std::max(1, length(candidates_));
  if (frame_) std::erase_if(candidates_, [x = frame_->domains()](int i) { return !x.open(i); });
  const double max_size = std::max(1, length(candidates_));
  const double size = std::clamp(std::exp(log_size), 1.0, max_size);
  const NeighbourhoodRequest request{frame_ ? *frame_ : analysis_.root, candidates_,
                                     current_.solution,
                                     static_cast<int>(size + random_.draw_uniform_real())};
  const Region& freed = types_[chosen[type]] == NeighbourhoodType::learned
                            ? region_network_->generate(request)
                            : generator_.generate(types_[chosen[type]], request);

  const Repair& method = repairs_[chosen[repair]];
  SubproblemPtr node = clone_root(method);
  const std::optional<int> threshold = annealing_.draw_threshold(current_.cost, random_);
  node->limit_cost(threshold.value_or(current_.cost - 1));
  fixer_.post(*node, fixing, current_.solution, freed);
  if (threshold && freed.size() > 0) {
    const int centre = freed.vertices()[0];
    if (fixing.mode != FixingMode::precedences || !tasks_.contains(centre)) {
      node->decide({centre, current_.solution[centre]}, false);
    } else {
      // Forbidding a task's start time would only shift the task.
      tasks_.post_swap(*node, centre, current_.solution);
    }
  }
  auto [solved, exhausted] = repair_search_.search(
      std::move(node), method,
      {get_failure_limit(chosen[failure_limit]), context_.get_deadline(settings::step_fraction)});

  const int freed_count = freed.size();
  annealing_.record_iteration(freed_count / variable_count);
  constexpr double smoothing = 0.02;
  mean_freed_fraction_ = std::lerp(mean_freed_fraction_, size / variable_count, smoothing);
  const double end = context_.get_work();
  if (region_network_) record_changes(request, freed, solved.get());
  const double reward = solved ? accept(std::move(solved)) : 0;
  const double surplus = static_cast<double>(exhausted) - settings::repair_success_rate;
  const bool can_resize = exhausted ? size < max_size : size > 1;
  for (int d = 0; d < dimension_count; ++d) {
    if (d != scheme) update_option(options_[d], chosen[d], reward, start, end);
    const double step = d == scheme ? settings::size_step : settings::option_size_step;
    if (can_resize) options_[d].log_sizes[chosen[d]] += surplus * step;
  }
  if (log_ != nullptr) {
    const double factor = size / get_initial_size(chosen[failure_limit]);
    log_->uses.push_back({Priors::size, fixing.name, start, end - start, std::log(factor)});
  }
  return {reward, freed_count};
}

void AdaptiveLns::record_changes(const NeighbourhoodRequest& request, const Region& freed,
                                 const Subproblem* solved) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): make_example() overwrites `freed`.
  const std::vector<int> variables = freed.vertices();
  std::vector<int> changed;
  std::ranges::copy_if(variables, std::back_inserter(changed), [&](int i) {
    return solved != nullptr && solved->domains().min(i) != request.solution[i];
  });
  constexpr double half_rate_count = 200;  // The sampling rate falls as the log grows.
  if (log_ != nullptr && changed.size() > 1 && solved->cost().val() < current_.cost &&
      random_.draw_bernoulli(half_rate_count / (half_rate_count + length(log_->changes)))) {
    SearchLog::Change change = region_network_->make_example(request, changed);
    if (!change.outcomes.empty()) log_->changes.push_back(std::move(change));
  }
  region_network_->record_iteration(variables, changed);
}

SubproblemPtr AdaptiveLns::clone_root(const Repair& method) const {
  if (method.observes()) return (frame_ ? *frame_ : analysis_.root).clone();
  return (frame_ ? light_frame_ : analysis_.light_root)->clone();
}

double AdaptiveLns::accept(SubproblemPtr solved) {
  const CostedSolution before = std::exchange(current_, {solved->solution(), solved->cost().val()});
  const double gain = 1.0 * before.cost - current_.cost;
  if (gain <= 0 && before.solution == current_.solution) return 0;
  repair_search_.save_values(current_.solution);
  generator_.record_move();
  const bool is_new_best = current_.cost < best_.cost;
  if (current_.cost <= best_.cost) best_ = current_;
  if (!is_new_best) return gain > 0 ? settings::improving_reward : 0;
  if (current_.cost < context_.get_best_cost()) context_.submit(std::move(solved));
  return std::min(annealing_.record_new_best(gain), settings::max_best_reward);
}

void AdaptiveLns::reset_current(const CostedSolution& solution) {
  current_ = solution;
  repair_search_.save_values(current_.solution);
  generator_.invalidate_costs();
}

void AdaptiveLns::synchronise(const CostedSolution& start) {
  if (context_.get_best_cost() >= best_.cost) return;
  best_ = context_.get_best();
  SubproblemPtr merged;
  if (current_.cost < start.cost) {
    merged = analysis_.light_root->clone();
    merged->limit_cost(best_.cost - 1);
    for (const int a : primary_arrays_) {
      for (const int i : analysis_.arrays[a].open)
        merged->decide(
            {i, (current_.solution[i] != start.solution[i] ? current_ : best_).solution[i]});
    }
    merged = repair_search_.complete(std::move(merged));
  }
  reset_current(best_);
  annealing_.reset_stall();
  if (merged) accept(std::move(merged));
}

}  // namespace

void add_adaptive_lns(SearchWorker& worker) {
  if (worker.analysis == nullptr) return;
  worker.subsolvers.push_back({.name = option::neighbourhoods,
                               .stage = SubsolverConfig::Stage::after_solution,
                               .create = [&] { return std::make_unique<AdaptiveLns>(worker); },
                               .setup_name = option::greedy_dives});
}

}  // namespace graft
