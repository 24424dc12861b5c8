#include "graft/search/scheduler.hpp"

#include "graft/search/settings.hpp"

namespace graft {
namespace {

using Role = SubsolverConfig::Role;
using Stage = SubsolverConfig::Stage;

bool is_eligible(const SubsolverConfig& config, Priors::Topic topic) {
  if (topic == Priors::initial_heuristic) return config.stage != Stage::after_solution;
  return config.stage == Stage::always ||
         config.stage == (topic == Priors::proof ? Stage::after_solution : Stage::before_solution);
}

}  // namespace

SubsolverScheduler::SubsolverScheduler(SearchWorker& worker)
    : worker_(worker),
      context_(worker.context),
      priors_(worker.branchers.priors()),
      log_(worker.branchers.log) {
  for (const SubsolverConfig& config : worker.subsolvers) {
    if (config.role == Role::incomplete) incomplete_.push_back({&config});
    if (config.role != Role::complete) continue;
    for (const Priors::Topic topic :
         {Priors::initial_heuristic, Priors::first_solution, Priors::proof}) {
      if (log_ != nullptr && is_eligible(config, topic)) log_->searches[topic].insert(config.name);
    }
    if (config.stage != Stage::initial_heuristic &&
        (!config.needs_prior || priors_.contains(Priors::first_solution, config.name) ||
         priors_.contains(Priors::proof, config.name))) {
      complete_.push_back({&config});
    }
  }
  order_complete_searches();
  start_stage(false);
}

void SubsolverScheduler::order_complete_searches() {
  if (complete_.size() < 2) return;
  std::ranges::stable_sort(complete_, std::greater(), [&](const Entry& entry) {
    return has_priors() || entry.config->needs_prior ? get_prior(*entry.config) : 1;
  });
  // Schedule the model's brancher first: training excludes instances solved in its head start.
  const auto own = std::ranges::find_if(
      complete_, [](const Entry& entry) { return entry.config->name == option::own_search; });
  if (has_priors() && own != complete_.end()) std::rotate(complete_.begin(), own, own + 1);
  // Each worker starts with a different search, and owns every nth one.
  const int first = worker_.index % length(complete_);
  for (int i = 0; i < length(complete_); ++i) {
    if (i != first && i % context_.get_options().threads != worker_.index)
      complete_[i].thread_weight = settings::background_weight;
  }
  std::ranges::rotate(complete_, complete_.begin() + first);
}

double SubsolverScheduler::get_prior(const SubsolverConfig& config) const {
  if (!is_eligible(config, get_topic())) return 0;
  if (config.role == Role::incomplete) return priors_.get_value(Priors::share, config.name);
  const double unlisted = has_priors() ? settings::background_weight : 1;
  return priors_.get_value(get_topic(), config.name, config.needs_prior ? 0 : unlisted);
}

void SubsolverScheduler::start_stage(bool solved) {
  const bool had_priors = has_priors();
  solved_ = solved;
  complete_credit_ = 0;
  for (Entry& entry : incomplete_) entry.prior = get_prior(*entry.config);
  for (Entry& entry : complete_) {
    entry.prior = get_prior(*entry.config);
    // A search with a low prior starts late, because its setup takes time too.
    if ((had_priors || has_priors()) && entry.prior > 0)
      entry.virtual_time = context_.convert_to_work(settings::min_slice_seconds) / entry.prior;
  }
}

void SubsolverScheduler::run(const std::atomic<bool>& cancelled) {
  for (const SubsolverConfig& config : worker_.subsolvers) {
    if (config.role != Role::exclusive || context_.should_stop()) continue;
    Entry entry{&config};
    exclusive_work_ += run_slice(entry, INFINITY);
  }
  if (worker_.index == 0) run_initial_heuristic();
  while (!cancelled && !context_.should_stop() && run_next_slice()) {
  }
}

void SubsolverScheduler::run_initial_heuristic() {
  if (priors_[Priors::initial_heuristic].empty() || !context_.get_instance().facts.has_objective)
    return;
  const auto& [name, seconds] = *priors_[Priors::initial_heuristic].begin();
  const auto config = std::ranges::find(worker_.subsolvers, name, &SubsolverConfig::name);
  if (config != worker_.subsolvers.end() && is_eligible(*config, Priors::initial_heuristic)) {
    const double latest = context_.get_deadline(settings::startup_fraction);
    const double deadline =
        std::min(latest, context_.get_work() + context_.convert_to_work(seconds));
    // A local search keeps its state, and may finish its cycle. A tree is discarded.
    const auto local = std::ranges::find(incomplete_, &*config, &Entry::config);
    Entry tree{&*config};
    Entry& entry = local != incomplete_.end() ? *local : tree;
    while (!entry.is_finished() && !context_.has_solution() && !context_.should_stop() &&
           entry.get_failure_count() < settings::initial_heuristic_failures &&
           context_.get_work() < deadline) {
      run_slice(entry, &entry == &tree ? get_slice_deadline() : latest);
    }
  }
  worker_.initial_heuristic_succeeded = context_.has_solution();
}

bool SubsolverScheduler::run_next_slice() {
  const double start = context_.get_work();
  const std::optional<int> limit = context_.get_cost_limit();
  if (std::exchange(cost_limit_, limit) != limit) last_improvement_work_ = start;
  if (limit && !solved_) start_stage(true);
  const int previous_cost = solved_ ? context_.get_best_cost() : 0;

  const bool head_start = is_in_head_start();
  Entry* complete = head_start ? complete_.data() : select_complete();
  Entry* incomplete = head_start ? nullptr : select_incomplete();
  // All trees can be exhausted without a proof if a brancher skips values.
  const auto is_pending = [](const Entry& entry) {
    return entry.prior > 0 && !entry.is_finished();
  };
  const bool can_terminate = context_.get_work_limit() < INFINITY ||  //
                             std::ranges::any_of(complete_, is_pending);
  if (complete == nullptr && (incomplete == nullptr || !solved_ || !can_terminate)) return false;

  // If the first dive was slow, so is the root of a proof; improve the solution before building it.
  const bool defers_proof = solved_ && start < (1 + settings::startup_fraction) * exclusive_work_;
  std::string_view log_key;
  if (incomplete != nullptr && (complete == nullptr || complete_credit_ <= 0 || defers_proof)) {
    const SubsolverConfig& config = *incomplete->config;
    log_key = incomplete->started || config.setup_name.empty() ? config.name : config.setup_name;
    incomplete_time_ = std::max(incomplete_time_, incomplete->virtual_time);
    const double work = run_slice(*incomplete, get_slice_deadline());
    incomplete->virtual_time = incomplete_time_ + (work / incomplete->get_weight());
    if (context_.get_cost_limit() != limit) last_improver_ = nullptr;
    if (complete != nullptr) complete_credit_ += work * get_complete_ratio();
  } else {
    const double work = run_slice(*complete, get_slice_deadline());
    if (should_lead(*complete)) leader_ = complete;
    if (!head_start) complete->virtual_time += work / get_complete_weight(*complete);
    if (incomplete != nullptr) complete_credit_ -= work;
    log_key = get_complete_key();
  }
  if (log_ != nullptr && solved_) {
    log_->slices.push_back({std::string(log_key), start, context_.get_work() - start, previous_cost,
                            context_.get_best_cost()});
  }
  return true;
}

double SubsolverScheduler::run_slice(Entry& entry, double deadline) {
  const SubsolverConfig& config = *entry.config;
  const double start = context_.get_work();
  const std::optional<int> limit = context_.get_cost_limit();
  const bool only_setup = !entry.started && !config.setup_name.empty();
  const SubsolverScope scope(context_, only_setup ? config.setup_name : config.name);
  if (!std::exchange(entry.started, true)) {
    entry.subsolver = config.create();
    if (log_ != nullptr && entry.subsolver && config.role == Role::incomplete &&
        is_eligible(config, Priors::initial_heuristic)) {
      log_->searches[Priors::initial_heuristic].insert(config.name);
    }
  }
  if (entry.subsolver && !only_setup) entry.subsolver->run(deadline);
  if (context_.get_cost_limit() != limit && context_.get_best_source() == config.name) {
    entry.has_improved = true;
    if (solved_) last_improver_ = &entry;
  }
  // The minimum charge keeps a subsolver that returns at once from starving the others.
  const double work = std::max(context_.get_work() - start,
                               context_.convert_to_work(settings::min_slice_seconds) / 10);
  entry.work += work;
  return work;
}

double SubsolverScheduler::get_slice_deadline() const {
  const double now = context_.get_work();
  const double longest = std::max(context_.convert_to_work(settings::max_slice_seconds),
                                  settings::slice_fraction * exclusive_work_);
  return now + std::clamp(settings::slice_fraction * now,
                          context_.convert_to_work(settings::min_slice_seconds), longest);
}

SubsolverScheduler::Entry* SubsolverScheduler::select_complete() {
  Entry* next = nullptr;
  for (Entry& entry : complete_) {
    if (!entry.is_runnable()) continue;
    if (next == nullptr || entry.virtual_time < next->virtual_time) next = &entry;
    // No further search starts while this one may be diving to the first solution.
    const bool diving = !solved_ && is_in_first_dive(entry);
    if (diving && &entry != &complete_.back() && !(&entry + 1)->started) break;
  }
  return next;
}

SubsolverScheduler::Entry* SubsolverScheduler::select_incomplete() {
  Entry* next = nullptr;
  for (Entry& entry : incomplete_) {
    if (!entry.is_runnable()) continue;
    const double delay = context_.convert_to_work(entry.config->delay_seconds / entry.prior);
    if (!entry.started && context_.get_work() < delay) continue;
    if (next == nullptr || entry.virtual_time < next->virtual_time) next = &entry;
  }
  return next;
}

bool SubsolverScheduler::is_in_head_start() const {
  // The head start saves an easy instance the setup of the other complete searches.
  if (complete_.size() < 2 || complete_[0].is_finished() || (solved_ && has_priors())) return false;
  const Entry& first = complete_[0];
  // On an atypical instance, the initial heuristic may be far worse than the first search's dive.
  if (solved_ && !priors_[Priors::initial_heuristic].empty() && !first.has_improved &&
      is_in_first_dive(first) && !priors_.contains(Priors::initial_heuristic, first.config->name) &&
      priors_.get_value(Priors::share, option::greedy_dives) >= 1) {
    return true;
  }
  return first.work < std::min(context_.convert_to_work(settings::head_start_seconds),
                               settings::step_fraction * context_.get_work_limit());
}

bool SubsolverScheduler::is_in_first_dive(const Entry& entry) const {
  const bool timed_out = entry.config->has_slow_nodes &&
                         entry.work > settings::startup_fraction * context_.get_work_limit();
  return entry.get_failure_count() < settings::first_dive_failures && !timed_out;
}

bool SubsolverScheduler::should_lead(const Entry& entry) const {
  if (entry.config->stage == Stage::before_solution) return false;
  if (leader_ == nullptr || leader_->is_finished()) return true;
  // The shorter its runs have been, the more a search with restarts underestimates its tree.
  const double bias =
      entry.config->restarts && can_leader_finish()
          ? std::min(settings::log_restart_bias, std::log2(1 + (leader_->work / entry.work)))
          : 0;
  return entry.estimate_log_work() + bias < leader_->estimate_log_work();
}

double SubsolverScheduler::get_log_excess() const {
  constexpr double unlimited_horizon = 1000;  // Times the work so far.
  const double horizon =
      std::min(context_.get_work_limit(), unlimited_horizon * context_.get_work());
  return leader_ == nullptr ? INFINITY : leader_->estimate_log_work() - std::log2(horizon + 1e-9);
}

bool SubsolverScheduler::can_leader_finish() const {
  // Short restarts do not predict the time to a first solution.
  return get_log_excess() < 1 && (solved_ || !leader_->config->restarts);
}

double SubsolverScheduler::get_complete_weight(const Entry& entry) const {
  const bool can_finish = can_leader_finish();
  double weight = &entry == last_improver_ ? settings::preferred_weight : 1;
  if (&entry == leader_ && can_finish) {
    weight *= has_priors() ? settings::leader_weight_with_priors : settings::leader_weight;
  } else if (&entry == leader_ && solved_) {
    weight *= settings::preferred_weight;
  }
  if (entry.config->preferred && !has_priors())
    weight = std::max(weight, settings::preferred_weight);
  weight *= entry.prior;
  // On an atypical instance, a search with a low prior may be the one that finishes.
  if (&entry == leader_ && can_finish) weight = std::max(weight, 1.0);
  return weight * entry.thread_weight;
}

double SubsolverScheduler::get_complete_ratio() const {
  if (!solved_) {
    double weight = 0;
    for (const Entry& entry : incomplete_) weight += entry.subsolver ? entry.get_weight() : 0;
    return weight > 0 ? 1 / (settings::unsolved_weight * weight) : 0;
  }
  if (worker_.search == Search::lns || context_.is_model_too_slow()) {
    return static_cast<double>(std::ranges::any_of(incomplete_, [](const Entry& entry) {
      return entry.subsolver && entry.subsolver->covers_instance();
    }));
  }
  const auto get_ratio = [](int level) {
    return level > 2
               ? settings::max_complete_ratio
               : settings::min_complete_ratio * std::pow(settings::complete_ratio_growth, level);
  };
  const double excess = get_log_excess();
  const int prospect = excess < 0 ? 2 : excess < settings::log_estimate_error ? 1 : 0;
  const bool stalled = context_.get_work() > 2 * last_improvement_work_;
  return std::max(priors_.get_value(Priors::share, get_complete_key()) *
                      get_ratio(prospect + static_cast<int>(stalled)),
                  last_improver_ != nullptr ? get_ratio(2) : 0);
}

const char* SubsolverScheduler::get_complete_key() const {
  return get_log_excess() < settings::log_estimate_error ? option::proofs_in_reach
                                                         : option::complete_searches;
}

}  // namespace graft
