#include "graft/training/search/training_set.hpp"

#include "graft/evaluation/evaluator.hpp"

namespace graft {
namespace {

class CloningInstance : public Instance {
 public:
  explicit CloningInstance(const Instance& original) : original_(original) {
    facts = original.facts;
  }

  SubproblemPtr root(const ModelOptions& options) const override {
    ModelOptions shared = options;
    shared.fresh = false;
    return original_.root(shared);
  }
  std::optional<double> objective_of(const CostedSolution& found) const override {
    return original_.objective_of(found);
  }
  std::string text() const override { return original_.text(); }

 private:
  const Instance& original_;
};

/// The ranks take the files in different orders, and draw different instances from a family.
NamedInstances select_training_instances(const TrainingSession& session) {
  constexpr int family_draw_count = 40;
  NamedInstances instances;
  if (session.options.family.empty()) instances = session.instances.training;
  if (!session.is_root()) Random(session.get_rank_seed(), Stream::training).shuffle(instances);
  for (int i = 0; i < family_draw_count && !session.options.family.empty(); ++i) {
    Random random(session.get_rank_seed(), Stream::training, i);
    instances.push_back({std::to_string(i), session.instances.draw(random)});
  }
  return instances;
}

}  // namespace

double compute_loss(const Result& result, std::optional<double> best, double time_limit,
                    bool has_objective) {
  // A few milliseconds on easy instances must not outweigh seconds on hard ones.
  const double offset = std::max(negligible_seconds, time_limit / 50);
  return log_gap(has_objective ? primal_integral(result, best, time_limit) : 0) +
         std::log(std::min(time_limit, time_to_finish(result, time_limit)) + offset);
}

std::vector<PairedStatistics> compare_losses(TrainingSession& session, NamedInstances instances,
                                             const NamedBranchers& branchers, double time_limit,
                                             double deadline) {
  Cluster& cluster = session.cluster;
  std::ranges::rotate(
      instances, instances.begin() + (length(instances) * cluster.get_rank() / cluster.get_size()));
  SolveOptions limits;
  limits.time_limit = time_limit;
  limits.seed = session.get_rank_seed();
  limits.interrupt = session.options.interrupt;
  const Evaluator evaluator(compare(instances, branchers, limits,
                                    {.thread_count = session.options.threads,
                                     .max_seed_count = 10,
                                     .min_round_count = 1,
                                     .budget_seconds = deadline - session.get_seconds()}));
  std::vector<double> losses;
  for (const Trial& trial : evaluator.get_trials()) {
    session.report_if_unsatisfiable(trial.instance, trial.result);
    losses.push_back(compute_loss(trial.result, evaluator.get_reference(trial).best, time_limit,
                                  instances[0].instance->facts.has_objective));
  }
  losses = cluster.gather(losses);
  std::vector<PairedStatistics> statistics;
  for (int brancher = 0; brancher < length(branchers); ++brancher) {
    std::vector<double> differences;
    for (int first = 0; first < length(losses); first += length(branchers))
      differences.push_back(losses[first + brancher] - losses[first]);
    statistics.emplace_back(differences);
  }
  return statistics;
}

TrainingSet::TrainingSet(TrainingSession& session)
    : session(session), instances(select_training_instances(session)) {
  for (const auto& [name, instance] : instances) {
    cloning_instances_.push_back(std::make_unique<CloningInstance>(*instance));
    records_.push_back({instance->facts.has_objective});
  }
}

TrainingSet::Record TrainingSet::get_record(int index) const {
  const std::scoped_lock lock(mutex_);
  return records_[index];
}

std::vector<int> TrainingSet::get_profiled_indices() const {
  const std::scoped_lock lock(mutex_);
  std::vector<int> indices;
  for (int i = 0; i < length(records_); ++i) {
    if (records_[i].is_profiled) indices.push_back(i);
  }
  return indices;
}

Result TrainingSet::run(int index, const Policy& policy, const RunConfig& config) {
  SolveOptions limits;
  limits.search = config.search;
  limits.time_limit = config.time_limit;
  limits.seed = config.seed;
  limits.solution_limit = config.stops_at_first_solution ? 1 : 0;
  limits.interrupt = session.options.interrupt;
  Branchers branchers = Branchers::named(session.problem, "learned", {policy});
  branchers.log = config.log;
  const auto& [name, instance] = instances[index];
  Result result = solve(config.stops_at_first_solution ? get_cloning_instance(index) : *instance,
                        branchers, limits);
  result.space = nullptr;
  session.report_if_unsatisfiable(name, result);

  const std::scoped_lock lock(mutex_);
  Record& record = records_[index];
  if (result.objective && (!record.best_objective ||
                           instance->facts.better(*result.objective, *record.best_objective))) {
    record.best_objective = result.objective;
    record.best_solution = result.solution;
  }
  record.needs_search |= result.nodes > 1 || result.limited;
  if (config.log != nullptr && !std::exchange(record.is_profiled, true)) {
    if (is_finished(result)) record.first_solution_seconds = record.finish_seconds = result.seconds;
    if (result.objective) record.first_solution_seconds = result.improvements[0].seconds;
  }
  return result;
}

double TrainingSet::compute_first_solution_loss(int index, const Result& result) const {
  constexpr double time_penalty = 0.5;  // In gap, for the time of a whole run.
  const Record record = get_record(index);
  const double whole_run = std::min(run_time_limit, record.finish_seconds + negligible_seconds);
  return primal_gap(result, record.best_objective) + (time_penalty * result.seconds / whole_run);
}

}  // namespace graft
