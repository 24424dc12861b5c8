// The stages that train the networks and priors of the search for any model, from runs of it.

#include <format>

#include "graft/search/lns/region_network.hpp"
#include "graft/training/search/stages.hpp"
#include "graft/training/search/statistics.hpp"
#include "graft/training/train.hpp"

namespace graft {
namespace {

/// A policy with the quality, proof and region networks. Those that `from` lacks are new.
Policy make_search_policy(const Problem& problem, const TrainOptions& options,
                          const std::optional<Policy>& from) {
  const bool is_search_policy = from && from->search;
  const auto make_network = [&](Objective objective) {
    if (!is_search_policy && (!from || from->objective != objective))
      return make_rule_policy(problem, objective, options);
    Policy network = policy_for(problem, objective, {*from});
    network.search = nullptr;
    return network.adapt_to_schema(problem.encoding_for(network).schema);
  };
  const Schema regions = RegionNetwork::schema();
  Policy policy = make_network(Objective::quality);
  policy.search = std::make_shared<const SearchPolicy>(
      make_network(Objective::proof),
      is_search_policy ? from->search->regions.adapt_to_schema(regions)
                       : untrained_policy(regions, Objective::quality, options.width,
                                          options.rounds, options.seed),
      is_search_policy ? from->search->priors : Priors(),
      is_search_policy ? from->search->values : std::nullopt);
  return policy;
}

class SearchTraining {
 public:
  explicit SearchTraining(TrainingSession& session) : session_(session) {
    const Problem& problem = session.problem;
    std::optional<Policy> from = options_.from;
    const TrainOptions defaults;
    const bool is_default_shape =
        options_.width == defaults.width && options_.rounds == defaults.rounds;
    if (options_.from_shipped || (!from && is_default_shape && comes_with_policy(problem)))
      from = policy_for(problem, Objective::quality, {});
    Policy initial = make_search_policy(problem, options_, from);
    incumbent_ = session.load_resumed_output().value_or(from.value_or(initial));
    // The general policy's priors are an average over other models.
    if (!options_.from) edit_search(initial).priors = {};
    Policy& policy = session.state.policy;
    const std::string command = session.is_resumed ? policy.command : options_.command;
    policy = session.is_resumed ? make_search_policy(problem, options_, policy) : initial;
    policy.command = incumbent_.command = command;
    policy.traits = incumbent_.traits = intersect_traits(set_.instances);
    if (session.state.log.empty()) session.state.log = "seconds,validation,rule,measure,better\n";
  }

  Policy run() {
    const double deadline = 60 * options_.minutes * (1 - summary_time_share);
    std::vector<TrainingSession::Stage> stages;
    if (session_.cluster.any(!session_.is_resumed || !session_.is_past(deadline))) {
      profile_instances(std::lerp(session_.get_seconds(), deadline, profiling_share));
      stages = plan_stages();
    }
    stages.push_back({"validating", 0.17, std::bind_front(&SearchTraining::validate, this)});
    session_.run_stages(stages, deadline);
    return incumbent_;
  }

 private:
  using Record = TrainingSet::Record;
  static constexpr double profiling_share = 0.15;

  void profile_instances(double deadline) {
    const double now = session_.get_seconds();
    const double limit = get_validation_time_limit(options_);
    set_.run_time_limit =
        std::clamp((deadline - now) * options_.threads / length(set_.instances), limit / 4, limit);
    session_.report(std::format("{:5.0f} s   running the search on the training instances", now));
    run_with_logs(session_.state.policy, length(set_.instances), deadline);
    if (session_.cluster.any(session_.is_interrupted() || get_fraction(&Record::needs_search) > 0))
      return;
    throw InputError(
        "there is nothing to learn from these instances: propagation solves them; train on larger "
        "ones");
  }

  /// The fraction of the profiled instances whose record satisfies the predicate.
  double get_fraction(const std::function<bool(const Record&)>& predicate) const {
    const std::vector<int> indices = set_.get_profiled_indices();
    const auto count =
        std::ranges::count_if(indices, [&](int i) { return predicate(set_.get_record(i)); });
    return static_cast<double>(count) / std::max(1, length(indices));
  }

  /// The training time goes where the profile shows that the search spends its time.
  std::vector<TrainingSession::Stage> plan_stages() {
    const double optimising = get_fraction(&Record::has_objective);
    const double proving = get_fraction([](const Record& record) {
      return record.has_objective && record.finish_seconds < INFINITY &&
             record.finish_seconds > 0.01;
    });
    const double seeking = get_fraction([&](const Record& record) {
      return !record.has_objective || record.first_solution_seconds > set_.run_time_limit / 5;
    });
    std::vector<int>& imitated = set_.imitated_indices = set_.get_profiled_indices();
    std::erase_if(imitated, [&](int i) { return set_.get_record(i).best_solution.empty(); });
    // A race for the time to a solution needs instances that the network has not seen.
    if (seeking > 0.5) imitated.resize((imitated.size() + 1) / 2);

    const auto race = [this](Priors::Topic topic) {
      return [this, topic](const Policy& policy, double deadline) {
        return race_complete_searches(set_, policy, topic, search_names_[topic], deadline);
      };
    };
    const auto race_initial = [this](const Policy& policy, double deadline) {
      if (!is_one_model_) search_names_[Priors::initial_heuristic] = {option::quality_network};
      return race_initial_heuristics(set_, policy, search_names_[Priors::initial_heuristic],
                                     deadline);
    };
    return {
        {"training the quality network", 0.08 + (0.22 * optimising * (1 - (0.7 * proving))),
         std::bind_front(train_quality_network, std::ref(set_))},
        {"training the proof network", 0.1 * (proving + 1 - optimising),
         std::bind_front(train_proof_network, std::ref(set_))},
        {"racing for the time to a first solution", is_one_model_ ? 0.6 * seeking : 0,
         race(Priors::first_solution)},
        {"racing for the best first solution", 0.08 * optimising, race_initial},
        {"racing for the time to a proof", is_one_model_ ? 0.5 * proving : 0, race(Priors::proof)},
        {"training the region network and the bandits' priors",
         0.35 * optimising * (1 - (0.6 * proving)),
         std::bind_front(&SearchTraining::tune_neighbourhoods, this)},
        {"training the value network", is_one_model_ && has_literals(set_) ? 1.5 * optimising : 0,
         std::bind_front(train_value_network, std::ref(set_))}};
  }

  /// Runs the policy on one instance after the other, and collects what the search logs.
  TimeShareStatistics run_with_logs(const Policy& policy, int max_run_count, double deadline) {
    std::mutex mutex;
    TimeShareStatistics subsolvers;
    const int first = logged_run_count_;
    session_.run_jobs_until(deadline, 1, max_run_count, [&](int job) {
      const int index = (first + job) % length(set_.instances);
      SearchLog log;
      const Result result = set_.run(index, policy,
                                     {.time_limit = set_.run_time_limit,
                                      .seed = session_.get_rank_seed() + first + job,
                                      .log = &log});
      const std::scoped_lock lock(mutex);
      ++logged_run_count_;
      for (const auto& [topic, names] : log.searches) search_names_[topic].insert_range(names);
      option_statistics_.add_run(log, result);
      subsolvers.add_run(log, result, set_.get_record(index).best_objective,
                         set_.instances[index].instance->facts.scale);
      for (const SearchLog::Change& change : log.changes) add_region_sample(change);
    });
    return subsolvers;
  }

  void add_region_sample(const SearchLog::Change& change) {
    std::vector<int> changed;
    std::vector<int> unchanged;
    for (int m = 0; m < length(change.outcomes); ++m)
      (change.outcomes[m] > 0 ? unchanged : changed).push_back(m);
    if (!changed.empty() && !unchanged.empty())
      region_samples_.add(make_ranking_sample(change.residual, changed, unchanged, random_));
  }

  /// Lets the neighbourhood search explore the networks, and improves its priors in passes.
  Policy tune_neighbourhoods(Policy policy, double deadline) {
    constexpr int pass_count = 3;
    constexpr double fitting_share = 0.15;
    edit_search(policy).priors[Priors::repair].try_emplace(option::quality_network, 1);
    for (int remaining = pass_count; remaining > 0; --remaining) {
      const double now = session_.get_seconds();
      const double end = std::lerp(now, deadline, 1.0 / remaining);
      if (session_.cluster.any(region_samples_.size() >= options_.batch)) {
        policy = train_region_network(session_, policy, region_samples_,
                                      std::lerp(now, end, fitting_share));
        edit_search(policy).priors[Priors::shape].try_emplace(option::region_network, 1);
      }
      option_statistics_.set_priors(edit_search(policy).priors, true);
      const TimeShareStatistics subsolvers =
          run_with_logs(policy, 10 * length(set_.instances), end - (set_.run_time_limit / 2));
      if (is_one_model_) subsolvers.adjust_shares(edit_search(policy).priors[Priors::share]);
    }
    option_statistics_.set_priors(edit_search(policy).priors, false);
    if (!is_one_model_) edit_search(policy).priors[Priors::size].clear();
    return policy;
  }

  /// Saves the candidate, unless the rule or the incumbent is better by over a standard error.
  Policy validate(Policy candidate, double deadline) {
    const double time_limit = get_validation_time_limit(options_);
    std::vector<Policy> policies{candidate, candidate};
    edit_search(policies[1]).priors = {};  // Without priors, the search is the rule's.
    if (session_.cluster.any(!incumbent_.search || incumbent_.search->priors != Priors()))
      policies.push_back(incumbent_);
    NamedBranchers branchers;
    for (const Policy& policy : policies)
      branchers.emplace_back(std::to_string(branchers.size()),
                             Branchers::named(session_.problem, "learned", {policy}));
    const NamedInstances& instances = session_.instances.validation;
    const auto losses = compare_losses(session_, instances, branchers, time_limit, deadline);
    if (session_.is_interrupted()) return candidate;
    // A few runs say little about their own variance, and a few instances little about others.
    const double min_error = std::max(1.0 / losses[0].count, 0.5 / length(instances));
    std::pair<double, int> winner{0, 0};
    for (int i = 1; i < length(policies); ++i)
      winner = std::min(winner,
                        {losses[i].mean + std::clamp(losses[i].standard_error, min_error, 1.0), i});
    incumbent_ = policies[winner.second];
    const double ratio = std::exp(-losses[1].mean);
    session_.state.log += std::format("{:.1f},{:.4g},1,gap times time over the rule's,lower\n",
                                      session_.get_seconds(), ratio);
    session_.save_validated_policy(incumbent_);
    constexpr std::array outcomes{
        "", ", so the policy leaves the search to the rule",
        ", but the policy that training started from does better and is kept"};
    session_.report(std::format(
        "done: in {} validation runs of {:.3g} s, gap times time is {:.2f} of the rule's (lower is "
        "better){}; saved in {}",
        losses[0].count, time_limit, ratio, outcomes.at(winner.second), options_.output));
    return candidate;
  }

  TrainingSession& session_;
  const TrainOptions& options_ = session_.options;
  TrainingSet set_{session_};
  /// False for a mixture of models, which share no best search, time shares or neighbourhood sizes.
  const bool is_one_model_ = !intersect_traits(set_.instances).empty();
  Policy incumbent_;  ///< The last validated policy, or the one that training starts from.
  Random random_{session_.get_rank_seed(), Stream::training};
  int logged_run_count_ = 0;
  std::map<Priors::Topic, std::set<std::string>> search_names_;
  OptionStatistics option_statistics_;
  ReplayBuffer region_samples_;
};

}  // namespace

Policy train_whole_search(TrainingSession& session) { return SearchTraining(session).run(); }

}  // namespace graft
