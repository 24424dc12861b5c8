// Trains one network for one objective, in a single stage that validates as it goes.

#include <format>

#include "graft/evaluation/evaluator.hpp"
#include "graft/policies/shipped.hpp"
#include "graft/training/episode.hpp"
#include "graft/training/learner_loop.hpp"

namespace graft {
namespace {

/// Runs a branching on the validation instances: a dive for quality, and for proofs a tree search
/// under a node limit. The results are deterministic.
class Validator {
 public:
  struct Score {
    std::vector<Trial> trials;
    double value = 0;  ///< The mean objective of a dive, or the geometric mean of a proof's nodes.
  };

  explicit Validator(const TrainingSession& session) : session_(session) {
    constexpr int max_node_count = 20'000;
    constexpr int min_case_count = 3;
    const TrainOptions& options = session.options;
    const Actor rule = make_actor(Branching(session.problem.rule(options.objective)));
    const Stopwatch stopwatch;
    for (const auto& [name, instance] : session.instances.validation) {
      // Validation repeats many times, and must leave most of the time to training.
      const bool is_late = options.updates == 0 && stopwatch.seconds() > 60 * options.minutes / 40;
      if (is_late && length(cases_) >= min_case_count) break;
      Case& added = cases_.emplace_back(instance);
      if (is_quality_) {
        cost_sum_ += std::max(1.0, std::abs(rule.get_dive_cost(rule.make_root(*instance))));
        continue;
      }
      // Proofs start from a dive's solution, as in `--search bab`. If that leaves nothing to
      // refute, as in a satisfaction problem, the solution is to be found.
      if (const auto costs = find_reference_costs(session.problem, *instance, options)) {
        const bool is_refuted = rule.make_root(*instance, costs->first - 1)->failed();
        added.cost_limit = costs->first - (is_refuted ? 0 : 1);
      }
      added.node_limit = max_node_count;
      added.node_limit = std::min(max_node_count, 100 + (5 * count_nodes(rule, added)));
    }
  }

  /// Uses the first `1 / divisor` of the instances. The result is meaningless after an interrupt.
  Score run(const Branching& branching, int divisor = 1) const {
    const Actor actor = make_actor(branching);
    const int count = std::min(length(cases_), 1 + (length(cases_) / divisor));
    Score score;
    for (int i = 0; i < count && !actor.should_stop(); ++i) {
      const Facts& facts = cases_[i].instance->facts;
      Result result;
      if (is_quality_) {
        const SubproblemPtr end = actor.run_dive(actor.make_root(*cases_[i].instance));
        if (actor.should_stop()) break;
        // The training cost also orders failed dives, and solutions of equal cost.
        result.objective = facts.objective(end->training_cost());
        score.value +=
            (end->failed() ? *result.objective : facts.objective(end->cost().val())) / count;
      } else {
        result.nodes = count_nodes(actor, cases_[i]);
        score.value += std::log(result.nodes) / count;
      }
      score.trials.push_back({std::to_string(i), "", facts.scale < 0, result});
    }
    if (!is_quality_) score.value = std::exp(score.value);
    return score;
  }

  /// The mean paired difference; negative if `candidate` is better.
  double compare(const Score& candidate, const Score& incumbent) const {
    std::vector<Trial> trials = candidate.trials;
    for (Trial& trial : trials) trial.brancher = "candidate";
    trials.append_range(incumbent.trials);
    if (session_.is_interrupted()) return INFINITY;
    return Evaluator(trials)
        .compare("candidate", "", is_quality_ ? Measure::gap : Measure::log_nodes)
        .mean;
  }

  const char* get_unit() const {
    return is_quality_ ? "mean objective of a dive" : "nodes to prove";
  }
  const char* get_direction() const {
    return is_quality_ && cases_[0].instance->facts.scale < 0 ? "higher" : "lower";
  }
  /// The mean magnitude of the cost of the rule's dive.
  double get_typical_cost() const { return cost_sum_ / length(cases_); }

 private:
  struct Case {
    std::shared_ptr<const Instance> instance;
    std::optional<int> cost_limit = std::nullopt;
    int node_limit = 0;
  };

  Actor make_actor(const Branching& branching) const {
    return {branching, session_.options, [this] { return session_.is_interrupted(); }};
  }
  static int count_nodes(const Actor& actor, const Case& proof) {
    std::array roots{actor.make_root(*proof.instance, proof.cost_limit)};
    return actor.count_tree_nodes(roots, proof.node_limit);
  }

  const TrainingSession& session_;
  const bool is_quality_ = session_.options.objective == Objective::quality;
  std::vector<Case> cases_;
  double cost_sum_ = 0;
};

Policy make_initial_policy(const Problem& problem, const TrainOptions& options) {
  std::optional<Policy> from =
      options.from_shipped ? problem.policy(options.objective) : options.from;
  if (options.from_shipped && problem.takes_general_policy() && !from) from = get_general_policy();
  if (options.from_shipped && !from)
    throw InputError("{} comes with no such policy", problem.name());
  if (!from) return make_rule_policy(problem, options.objective, options);
  if (from->search) from = policy_for(problem, options.objective, {*from});
  from->search = nullptr;
  from->objective = options.objective;
  return from->adapt_to_schema(problem.encoding_for(*from).schema);
}

class NetworkStage {
 public:
  NetworkStage(TrainingSession& session, double deadline)
      : session_(session),
        loop_(session, state_.policy, *state_.learner,
              {.collect_samples = std::bind_front(&NetworkStage::collect_samples, this),
               .after_updates = [this] { validate_or_save_if_due(); },
               .deadline = deadline,
               .max_update_count =
                   options_.updates > 0 ? static_cast<double>(options_.updates) : INFINITY}) {
    loop_.update_count = state_.update_count;
    loop_.episode_count = state_.episode_count;
    if (session.is_root()) loop_.sample_count = state_.sample_count;
  }

  void run() {
    if (session_.is_root()) {
      measure_baselines();
      // A resumed policy is measured again, since validation may take other instances than before.
      best_ = measure(state_.policy);
      if (!session_.is_resumed) log_validation(best_, true);
    }
    next_validation_ = loop_.get_progress() + validation_interval;
    const std::vector<float> initial_weights = state_.learner->get_weights();
    loop_.run();
    if (!session_.is_root()) return;
    // The weights also change by what other ranks learn.
    if (loop_.update_count == 0 && state_.learner->get_weights() == initial_weights) {
      if (session_.is_interrupted()) return;
      throw InputError(
          "the time ran out before the first update, so nothing was written: {} episodes gave {} "
          "samples, and an update takes {}. Give more --minutes, or {}",
          loop_.episode_count.load(), loop_.sample_count.load(), options_.batch,
          loop_.sample_count == 0 && loop_.episode_count > options_.threads
              ? "larger instances if these leave nothing to learn"
              : "smaller instances");
    }
    validate_and_save();
    if (!session_.has_saved_policy()) return;
    session_.report(
        std::format("{}: {:.6g} against the rule's {:.6g} ({}, {} is better); saved in {}",
                    session_.is_interrupted() ? "interrupted" : "done", best_.value, rule_value_,
                    validator_.get_unit(), validator_.get_direction(), options_.output));
  }

 private:
  static constexpr double validation_interval = 1.0 / 16;
  static constexpr double checkpoint_interval_seconds = 20;

  Samples collect_samples(const Policy& network, Random& random) {
    constexpr int max_empty_episodes = 2000;
    const std::shared_ptr<const Instance> instance = session_.instances.draw(random);
    Episode episode(
        session_.problem, *instance, network, options_, [this] { return loop_.should_stop(); },
        random);
    if (options_.algorithm == Algorithm::rollout) {
      collect_rollouts(episode);
    } else if (options_.algorithm == Algorithm::hindsight) {
      collect_hindsight(episode);
    } else {
      const double epsilon = std::max(0.05, 1 - (10 * loop_.get_progress()));
      collect_transitions(episode, epsilon, validator_.get_typical_cost() / 4);
    }
    if (episode.samples.empty() && loop_.sample_count == 0 &&
        loop_.episode_count >= max_empty_episodes && !session_.is_resumed) {
      throw InputError(
          "there is nothing to learn from these instances: propagation solves them, or "
          "every move does equally well; train on larger ones");
    }
    return {episode.samples.begin(), episode.samples.end()};
  }

  Validator::Score measure(const Policy& policy) const {
    return validator_.run(Branching(network_scorer(session_.problem.encoding_for(policy), policy)));
  }

  void measure_baselines() {
    constexpr int pilot_divisor = 8;
    std::string_view gecode;
    Validator::Score gecode_score;
    for (const std::string_view name : gecode_brancher_names) {
      Validator::Score score = validator_.run(Branching(name), pilot_divisor);
      if (!gecode.empty() && validator_.compare(score, gecode_score) >= 0) continue;
      gecode = name;
      gecode_score = std::move(score);
    }
    const Shape& shape = state_.policy.weights.shape;
    const Policy untrained = untrained_policy(state_.policy.schema, options_.objective, shape.width,
                                              shape.rounds, options_.seed);
    rule_value_ = validator_.run(Branching(session_.problem.rule(options_.objective))).value;
    baseline_columns_ =
        std::format("{:.7g},{:.7g},{:.7g},{},{},{}", rule_value_, measure(untrained).value,
                    validator_.run(Branching(gecode)).value, gecode, validator_.get_unit(),
                    validator_.get_direction());
  }

  void validate_or_save_if_due() {
    if (!session_.is_root() || loop_.update_count == 0 || loop_.should_stop()) return;
    if (loop_.get_progress() >= next_validation_) {
      validate_and_save();
      next_validation_ = loop_.get_progress() + validation_interval;
    } else if (session_.get_seconds() >= state_.seconds + checkpoint_interval_seconds) {
      copy_counters();
      session_.save_checkpoint();
    }
  }

  void validate_and_save() {
    const std::shared_ptr<const Policy> policy = loop_.publish_network();
    const Validator::Score score = measure(*policy);
    const double difference = validator_.compare(score, best_);
    copy_counters();
    if (session_.is_interrupted()) return session_.save_checkpoint();
    // A network that starts from the rule may have changed only at nodes that validation does not
    // visit, and there often for the worse. So a tie does not replace it.
    const bool accepts_ties = session_.problem.encoding_for(*policy).rule_feature.empty();
    const bool is_best =
        (difference < 0 || (difference == 0 && accepts_ties)) && policy->weights.finite();
    if (is_best) {
      state_.policy = *policy;
      best_ = score;
    }
    log_validation(score, is_best);
    session_.save_validated_policy(state_.policy);
  }

  void copy_counters() {
    state_.update_count = loop_.update_count;
    state_.episode_count = loop_.episode_count;
    state_.sample_count = loop_.sample_count;
  }

  void log_validation(const Validator::Score& score, bool is_best) {
    if (session_.is_interrupted()) return;
    const double seconds = session_.get_seconds();
    const std::int64_t sample_count = state_.sample_count + loop_.other_ranks_sample_count;
    state_.log += std::format("{:.1f},{},{},{:.7g},{}\n", seconds, state_.update_count,
                              sample_count, score.value, baseline_columns_);
    session_.report(std::format(
        "{:5.0f} s {:8} samples {:7} updates   validation {:<9.6g} rule {:<9.6g} {} is better{}",
        seconds, sample_count, state_.update_count, score.value, rule_value_,
        validator_.get_direction(), is_best ? ", best so far" : ""));
  }

  TrainingSession& session_;
  const TrainOptions& options_ = session_.options;
  TrainingState& state_ = session_.state;
  const Validator validator_{session_};
  LearnerLoop loop_;
  Validator::Score best_;  ///< That of `state_.policy`.
  double rule_value_ = 0;
  std::string baseline_columns_;  ///< The end of each row of the log.
  double next_validation_ = 0;
};

}  // namespace

Policy train_single_network(TrainingSession& session) {
  const TrainOptions& options = session.options;
  TrainingState& state = session.state;
  if (options.time_limit > 0)
    session.report("--time-limit has no effect here, since this trains a single network");
  if (!session.is_resumed) {
    state.policy = make_initial_policy(session.problem, options);
    state.policy.command = options.command;
    state.policy.traits = intersect_traits(session.instances.validation);
    state.learner = std::make_unique<Learner>(state.policy.weights);
    state.log =
        "seconds,updates,samples,validation,rule,untrained,gecode,gecode_brancher,measure,better\n";
  }
  const auto run = [&](const Policy& /*policy*/, double deadline) {
    NetworkStage(session, deadline).run();
    // Only rank 0 has validated.
    return Policy::parse(session.cluster.gather(state.policy.tensors().bytes())[0], "of rank 0");
  };
  session.run_stages({{"", 1, run}}, options.updates > 0 ? INFINITY : 60 * options.minutes);
  return state.policy;
}

}  // namespace graft
