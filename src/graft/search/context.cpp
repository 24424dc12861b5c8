#include "graft/search/context.hpp"

#include <algorithm>
#include <format>

#include "graft/search/scaling.hpp"
#include "graft/search/settings.hpp"

namespace graft {
namespace {

thread_local int active_subsolver = -1;

}  // namespace

std::string_view to_string(Search search) {
  constexpr std::array names{"auto", "dive", "bab", "lds", "lns", "restarts", "as-written"};
  return names.at(static_cast<std::size_t>(search));
}

std::string_view to_string(Status status) {
  constexpr std::array names{"optimal", "feasible", "infeasible", "unknown"};
  return names.at(static_cast<std::size_t>(status));
}

SubsolverScope::SubsolverScope(SearchContext& context, std::string_view name)
    : top_level_(context.get_top_level()), outer_(active_subsolver) {
  const std::scoped_lock lock(top_level_.mutex_);
  std::vector<SubsolverStatistics>& all = top_level_.result_.subsolvers;
  context.latest_subsolver_ = active_subsolver =
      static_cast<int>(std::ranges::find(all, name, &SubsolverStatistics::name) - all.begin());
  if (active_subsolver == length(all)) all.push_back({std::string(name)});
}

SubsolverScope::~SubsolverScope() {
  const std::scoped_lock lock(top_level_.mutex_);
  top_level_.result_.subsolvers[std::exchange(active_subsolver, outer_)].seconds +=
      watch_.seconds();
}

SearchContext::SearchContext(const SolvableInstance& instance, const SolveOptions& options,
                             SearchContext* parent)
    : instance_(&instance), options_(options), parent_(parent) {
  instance.prepare(cache_);
  watch_ = Stopwatch();
}

bool SearchContext::should_stop(double seconds) {
  if (options_.progress && seconds >= next_progress_) {
    next_progress_ = seconds + settings::progress_seconds;
    const std::scoped_lock lock(mutex_);
    options_.progress({seconds, result_.objective, get_objective_bound(), nodes_});
  }
  return needs_rescaling_ || is_at_limit(seconds) || (parent_ != nullptr && parent_->should_stop());
}

bool SearchContext::is_at_limit(double seconds) const {
  return proved_ || target_reached_ ||
         (options_.time_limit > 0 && seconds >= options_.time_limit) ||
         (options_.node_limit > 0 && nodes_ >= options_.node_limit) ||
         options_.interrupt.stop_requested();
}

bool SearchContext::try_count_node(double deadline) {
  const double seconds = watch_.seconds();
  if (get_work(seconds) >= deadline || should_stop(seconds)) return false;
  nodes_.fetch_add(1, std::memory_order_relaxed);
  if (parent_ != nullptr) parent_->nodes_.fetch_add(1, std::memory_order_relaxed);
  return true;
}

double SearchContext::get_work(double seconds) const {
  return options_.node_limit > 0 ? static_cast<double>(nodes_) : seconds;
}

double SearchContext::get_work_limit() const {
  if (options_.node_limit > 0) return static_cast<double>(options_.node_limit);
  return options_.time_limit > 0 ? options_.time_limit : INFINITY;
}

double SearchContext::convert_to_work(double seconds) const {
  return options_.node_limit > 0 ? seconds * settings::nodes_per_second : seconds;
}

ModelOptions SearchContext::make_model_options(Reductions reductions) {
  const double seconds = options_.time_limit > 0 ? options_.time_limit : INFINITY;
  const auto check_clock = [this] {
    if (should_stop()) throw Timeout();
  };
  return {
      .reductions = options_.reductions ? reductions : Reductions::off,
      .cost_limit = get_cost_limit(),
      .should_stop = [this] { return model_too_slow_ || should_stop(); },
      .check_clock = check_clock,
      .cache = &cache_,
      .probe_budget = {std::min(settings::max_discovery_seconds, settings::step_fraction * seconds),
                       !is_time_limited()},
      .brancher_only = options_.brancher_only};
}

SubproblemPtr SearchContext::build_root(const ModelOptions& options) const {
  SubproblemPtr root = instance_->root(options);
  if (!root) throw std::logic_error("an Instance must override model() or root()");
  if (options.cost_limit) root->limit_cost(*options.cost_limit);
  return root;
}

void SearchContext::check_objective(double objective, int cost) const {
  const Facts& facts = instance_->facts;
  constexpr double sum_error = 1e-11;  // The relative error of a long sum of doubles.
  const double tolerance =
      ((facts.slack + 0.5) / 2) + (sum_error * std::abs(objective * facts.scale));
  const double excess = (objective - facts.objective(cost)) * facts.scale;
  if (excess >= -tolerance && (excess <= tolerance || cost >= facts.capped_cost)) return;
  throw std::logic_error(std::format("the model's objective is {} and the checker's {}",
                                     facts.objective(cost), objective));
}

bool SearchContext::is_improvement(double objective, int cost) const {
  if (!result_.objective) return true;
  // With a huge weight, different objectives can round to the same double.
  if (instance_->facts.slack == 0 || objective == *result_.objective)
    return has_solution() && cost < get_best_cost();
  return instance_->facts.better(objective, *result_.objective);
}

void SearchContext::submit(SubproblemPtr solved) {
  CostedSolution candidate{solved->solution(), solved->cost().val()};
  if (instance_->facts.keeps_spaces) candidate.space = solved.share_space();
  submit(std::move(candidate));
}

void SearchContext::submit(CostedSolution candidate, std::optional<int> source) {
  const Facts& facts = instance_->facts;
  const std::optional<double> objective = instance_->objective_of(candidate);
  auto& [solution, cost, space] = candidate;
  if (!objective) throw std::logic_error("the search produced a solution that fails its check");
  check_objective(*objective, cost);
  const std::scoped_lock lock(mutex_);
  const bool improves = is_improvement(*objective, cost);
  if (!has_solution() || cost < get_best_cost()) {
    min_cost_solution_ = solution;
    cost_limit_ = cost + facts.slack - 1;
  }
  if (improves) {
    // Decimal weights have a decimal total; this removes the rounding error of their sum.
    const double unit = std::abs(facts.scale);
    const bool decimal = facts.slack == 0 && unit > 1 && std::fmod(unit, 10) == 0 &&
                         std::abs(*objective * unit) < 1e15;
    result_.objective = decimal ? std::round(*objective * unit) / unit : *objective;
    result_.solution = std::move(solution);
    result_.space = std::move(space);
    best_source_ = source.value_or(active_subsolver >= 0 ? active_subsolver : +latest_subsolver_);
    result_.improvements.push_back({watch_.seconds(), *result_.objective, best_source_});
    if (best_source_ >= 0 && best_source_ < length(result_.subsolvers))
      ++result_.subsolvers[best_source_].improvements;
    if (options_.improved) options_.improved(result_);
    if (std::ssize(result_.improvements) == options_.solution_limit ||
        (options_.target && !facts.better(*options_.target, *result_.objective))) {
      target_reached_ = true;
    }
  }
  if (bound_) raise_bound(*bound_);

  // A cost this small relative to the integer range is dominated by rounding errors.
  const bool coarse =
      facts.slack > 0 && cost == get_best_cost() && std::abs(cost) < Scaling::max_cost / 2000;
  if (!coarse || needs_rescaling_ || options_.search == Search::dive) return;
  if (std::unique_ptr<SolvableInstance> finer = instance_->rescaled(result_.solution)) {
    rescaled_.push_back(std::move(finer));
    needs_rescaling_ = true;
  }
}

void SearchContext::submit_quick_solution() {
  if (instance_->facts.keeps_spaces) return;  // A quick solution has no space.
  const SubsolverScope scope(*this, "greedy");
  if (auto quick = instance_->quick_solution()) submit(*std::move(quick));
}

bool SearchContext::rescale() {
  if (!needs_rescaling_ || is_at_limit()) return false;
  {
    const std::scoped_lock lock(mutex_);
    instance_ = rescaled_.back().get();
    cost_limit_ = no_cost_limit;
    bound_ = std::nullopt;
    needs_rescaling_ = model_too_slow_ = false;
  }
  submit_quick_solution();
  return true;
}

std::optional<int> SearchContext::get_cost_limit() const {
  const int limit = cost_limit_;
  return limit == no_cost_limit ? std::nullopt : std::optional(limit);
}

CostedSolution SearchContext::get_best() {
  const std::scoped_lock lock(mutex_);
  return {min_cost_solution_, get_best_cost()};
}

std::string SearchContext::get_best_source() {
  const std::scoped_lock lock(get_top_level().mutex_);
  return best_source_ < 0 ? "" : get_top_level().result_.subsolvers.at(best_source_).name;
}

void SearchContext::update_bound(const Subproblem& root) {
  const Model* model = root.model();
  if (model != nullptr && model->instance_bound > Gecode::Int::Limits::min)
    update_bound(model->instance_bound);
  if (is_exhaustive(root) && !root.failed()) update_bound(root.cost().min());
}

void SearchContext::update_bound(int cost) {
  const std::scoped_lock lock(mutex_);
  raise_bound(cost);
}

void SearchContext::raise_bound(int cost) {
  bound_ = std::max(cost, bound_.value_or(cost));
  if (*bound_ > cost_limit_) proved_ = true;
}

std::optional<double> SearchContext::get_objective_bound() const {
  if (proved_) return result_.objective;
  if (!bound_) return std::nullopt;
  const Facts& facts = instance_->facts;
  const double bound = facts.objective(*bound_ - (facts.slack / 2.0));
  return result_.objective && facts.better(*result_.objective, bound) ? *result_.objective : bound;
}

Result SearchContext::get_result() {
  const bool limited = is_at_limit() && !proved_ && !target_reached_;
  const std::scoped_lock lock(mutex_);
  Result result = result_;
  if (proved_) {
    result.status = result.objective ? Status::optimal : Status::infeasible;
  } else {
    result.status = result.objective ? Status::feasible : Status::unknown;
  }
  result.limited = limited;
  result.bound = get_objective_bound();
  result.seconds = watch_.seconds();
  result.nodes = nodes_;
  result.failures = failures_;
  return result;
}

}  // namespace graft
