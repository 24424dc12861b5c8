#include "graft/training/session.hpp"

#include <filesystem>
#include <format>
#include <numeric>

#include "graft/base/file_backup.hpp"
#include "graft/base/files.hpp"
#include "graft/base/parallel.hpp"
#include "graft/evaluation/metrics.hpp"
#include "graft/network/search_policy.hpp"
#include "graft/network/seen_instances.hpp"

namespace graft {
namespace {

namespace fs = std::filesystem;

constexpr double reading_time_share = 0.2;

void require_storable_names(const Schema& schema) {
  for (const auto* names : {&schema.node_features, &schema.move_features}) {
    for (const std::string& name : *names) {
      if (!name.empty() && !name.contains(',')) continue;
      throw InputError(
          "the encoding '{}' has a feature called '{}'; a name must not be empty or hold a comma",
          schema.name, name);
    }
  }
}

Priors::Table average_priors(const std::vector<Policy>& policies, Priors::Topic topic) {
  std::map<std::string, std::vector<double>> values;
  for (const Policy& policy : policies) {
    for (const auto& [name, value] : policy.search->priors[topic]) values[name].push_back(value);
  }
  Priors::Table table;
  for (const auto& [name, listed] : values) {
    if (2 * listed.size() < policies.size()) continue;
    table[name] = std::clamp(PairedStatistics(listed).mean, Priors::min_value, Priors::max_value);
    // Each rank lists at most one initial heuristic, so only a tie can leave a second.
    if (topic == Priors::initial_heuristic) break;
  }
  return table;
}

}  // namespace

TrainingSession::TrainingSession(const Problem& problem, const TrainOptions& options,
                                 Cluster& cluster)
    : problem(problem),
      options(options),
      cluster(cluster),
      instances(problem, options,
                options.algorithm == Algorithm::automatic
                    ? std::optional(60 * options.minutes * reading_time_share)
                    : std::nullopt),
      is_resumed(options.resume && fs::exists(get_checkpoint_path(options))) {
  require_storable_names(problem.encoding(options.objective).schema);
  for (const std::string& note : instances.notes) report(note);
  probe_satisfiability();
  if (cluster.any(is_resumed) && !is_resumed)
    throw InputError("rank {} cannot read {}", cluster.get_rank(), get_checkpoint_path(options));
  if (is_resumed) {
    state = TrainingState::load(options);
    // An output from another run has a backup already if this run was interrupted before
    // validation.
    const std::string backup = options.output + ".previous";
    needs_backup_ = fs::exists(options.output) && !load_resumed_output() &&
                    !(fs::exists(backup) && read_file(backup) == read_file(options.output));
    state.adapt_to(problem, instances.checksum, options);
    resumed_seconds_ = state.seconds;
    report(std::format("resuming after {:.0f} s{}", state.seconds,
                       state.learner ? std::format(" and {} updates", state.update_count) : ""));
  } else if (options.resume) {
    report("no checkpoint to resume from: starting afresh");
  }
  state.problem_name = get_problem_name(problem);
  state.instance_checksum = instances.checksum;
}

// A short search, which finds what propagation refutes. Longer runs of the stages report the rest.
void TrainingSession::probe_satisfiability() {
  constexpr double time_share = 0.02;
  if (!options.family.empty() || !is_root()) return;
  NamedInstances files = instances.training;
  files.append_range(instances.validation);
  files.append_range(instances.held_out);
  const double budget = std::max(1.0, 60 * options.minutes * time_share);
  SolveOptions limits;
  limits.search = Search::bab;
  limits.time_limit = budget / length(files);
  limits.node_limit = 100;
  limits.solution_limit = 1;
  limits.interrupt = options.interrupt;
  const Branchers branchers = Branchers::named(problem, "afc");
  run_jobs_until(get_seconds() + budget, 0, length(files), [&](int i) {
    report_if_unsatisfiable(files[i].name, solve(*files[i].instance, branchers, limits));
  });
}

void TrainingSession::run_stages(const std::vector<Stage>& stages, double deadline) {
  // The ranks may have planned differently, and must agree on the stages and their deadlines.
  std::vector<double> weights(stages.size());
  std::ranges::transform(stages, weights.begin(), &Stage::weight);
  weights = cluster.sum(weights);
  for (int i = 0; i < length(stages); ++i) {
    if (weights[i] == 0) continue;
    if (cluster.any(is_interrupted())) return;
    const double now = get_seconds();
    if (!stages[i].title.empty()) report(std::format("{:5.0f} s   {}", now, stages[i].title));
    const double share = weights[i] / std::reduce(weights.begin() + i, weights.end());
    const Policy policy = stages[i].run(state.policy, std::lerp(now, deadline, share));
    if (cluster.any(is_interrupted())) return;
    std::vector<Policy> policies;
    for (const std::string& bytes : cluster.gather(policy.tensors().bytes()))
      policies.push_back(Policy::parse(bytes, "of a rank"));
    state.policy = average_policies(policies);
    save_checkpoint();
  }
}

void TrainingSession::back_up_earlier_run() {
  if (!std::exchange(needs_backup_, false)) return;
  if (const auto backup = back_up_file(options.output, {".checkpoint", "", ".log.csv"}))
    report(std::format("the earlier {} is kept as {}", options.output, *backup));
}

void TrainingSession::save_checkpoint() {
  if (!is_root()) return;
  back_up_earlier_run();
  state.seconds = get_seconds();
  state.save(options);
}

void TrainingSession::save_validated_policy(const Policy& policy) {
  if (!is_root()) return;
  save_checkpoint();
  TensorFile file = policy.tensors();
  record_seen_instances(file, instances.seen_fingerprints);
  write_file(options.output, file.bytes());
  write_file(options.output + ".log.csv", state.log);
  has_saved_policy_ = true;
}

std::optional<Policy> TrainingSession::load_resumed_output() const try {
  if (!is_resumed) return std::nullopt;
  Policy policy = Policy::load(options.output);
  const bool matches = policy.command == state.policy.command &&
                       policy.schema.name == state.policy.schema.name &&
                       policy.objective == state.policy.objective;
  return matches ? std::optional(std::move(policy)) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

void TrainingSession::run_jobs_until(double deadline, int min_count, int max_count,
                                     const std::function<void(int)>& job) const {
  const auto should_start = [&](int index) {
    return index < max_count && !is_past(index < min_count ? INFINITY : deadline);
  };
  run_jobs(options.threads, should_start, job);
}

void TrainingSession::report(const std::string& line) const {
  if (is_root()) options.report(line);
}

void TrainingSession::report_if_unsatisfiable(const std::string& name, const Result& result) {
  const std::scoped_lock lock(mutex_);
  if (result.status == Status::infeasible && options.family.empty() &&
      unsatisfiable_names_.insert(name).second) {
    report(std::format("{} is unsatisfiable, so it has no solution to learn from", name));
  }
}

Policy average_policies(const std::vector<Policy>& policies) {
  const auto average_weights = [&](Policy& mean, auto get_network) {
    for (int i = 0; i < length(mean.weights.values); ++i) {
      double sum = 0;
      for (const Policy& policy : policies) sum += get_network(policy).weights.values.at(i);
      mean.weights.values[i] = static_cast<float>(sum / length(policies));
    }
  };
  Policy mean = policies.front();
  average_weights(mean, std::identity());
  if (!mean.search) return mean;
  SearchPolicy& search = edit_search(mean);
  for (const auto network : {&SearchPolicy::proof, &SearchPolicy::regions})
    average_weights(search.*network,
                    [&](const Policy& policy) -> auto& { return *policy.search.*network; });
  for (int i = 0; search.values && i < length(search.values->weights); ++i) {
    double sum = 0;
    for (const Policy& policy : policies) sum += policy.search->values->weights.at(i);
    search.values->weights[i] = static_cast<float>(sum / length(policies));
  }
  for (int index = 0; index < Priors::topics; ++index) {
    const auto topic = static_cast<Priors::Topic>(index);
    search.priors[topic] = average_priors(policies, topic);
  }
  return mean;
}

SearchPolicy& edit_search(Policy& policy) {
  const auto copy = std::make_shared<SearchPolicy>(*policy.search);
  policy.search = copy;
  return *copy;
}

Policy make_rule_policy(const Problem& problem, Objective objective, const TrainOptions& options) {
  const Encoding encoding = problem.encoding(objective);
  Policy policy =
      untrained_policy(encoding.schema, objective, options.width, options.rounds, options.seed);
  const std::vector<std::string>& names = encoding.schema.move_features;
  if (const auto rule = std::ranges::find(names, encoding.rule_feature); rule != names.end())
    policy.weights.follow_feature(static_cast<int>(rule - names.begin()));
  return policy;
}

}  // namespace graft
