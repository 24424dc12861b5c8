#include "graft/training/episode.hpp"
#include "graft/training/learner_loop.hpp"
#include "graft/training/search/stages.hpp"

namespace graft {
namespace {

Weights learn_weights(TrainingSession& session, const Policy& network, LearnerLoop::Config config) {
  Learner learner(network.weights);
  config.start_seconds = session.get_seconds();
  config.is_short = true;
  LearnerLoop(session, network, learner, std::move(config)).run();
  return learner.get_averaged_weights();
}

Weights learn_from_episodes(TrainingSet& set, const Policy& network,
                            const std::vector<int>& indices, double deadline,
                            void (*collect)(Episode&, const TrainingSet::Record&)) {
  TrainingSession& session = set.session;
  if (!session.cluster.any(!indices.empty())) return network.weights;
  const double max_episode_seconds = (deadline - session.get_seconds()) / 20;
  const auto collect_samples = [&](const Policy& latest, Random& random) -> Samples {
    if (indices.empty()) return {};
    const int index = random.draw_element(indices);
    const double end = std::min(deadline, session.get_seconds() + max_episode_seconds);
    Episode episode(
        session.problem, set.get_cloning_instance(index), latest, session.options,
        [&] { return session.is_past(end); }, random);
    collect(episode, set.get_record(index));
    return {episode.samples.begin(), episode.samples.end()};
  };
  return learn_weights(session, network,
                       {.collect_samples = collect_samples, .deadline = deadline});
}

}  // namespace

Policy train_quality_network(TrainingSet& set, Policy policy, double deadline) {
  constexpr double imitation_share = 0.35;
  const Weights imitation =
      learn_from_episodes(set, policy, set.imitated_indices,
                          std::lerp(set.session.get_seconds(), deadline, imitation_share),
                          [](Episode& episode, const auto& record) {
                            collect_imitation(episode, record.best_solution);
                          });
  if (!set.imitated_indices.empty())
    policy.weights = run_hill_climbing(set, policy, imitation, deadline);
  return policy;
}

Policy train_proof_network(TrainingSet& set, Policy policy, double deadline) {
  constexpr double learning_share = 0.6;
  constexpr double target_run_count = 10;
  TrainingSession& session = set.session;
  Policy trained = policy;
  edit_search(trained).proof.weights = learn_from_episodes(
      set, policy.search->proof, set.get_profiled_indices(),
      std::lerp(session.get_seconds(), deadline, learning_share),
      [](Episode& episode, const auto& record) {
        collect_proof_rollouts(episode, record.best_objective.transform([&](double objective) {
          const int cost = static_cast<int>(objective * episode.instance.facts.scale);
          return ReferenceCosts{cost, cost};
        }));
      });
  NamedBranchers branchers{{"before", Branchers::named(session.problem, "learned", {policy})},
                           {"after", Branchers::named(session.problem, "learned", {trained})}};
  for (auto& [name, brancher] : branchers) brancher.search = Search::restarts;
  const double affordable =
      std::max(1e-3, deadline - session.get_seconds()) * session.options.threads / target_run_count;
  const double time_limit = std::min(set.run_time_limit, affordable);
  const bool is_better =
      compare_losses(session, set.instances, branchers, time_limit, deadline)[1].mean < 0;
  return is_better ? std::move(trained) : std::move(policy);
}

Policy train_region_network(TrainingSession& session, Policy policy, const ReplayBuffer& samples,
                            double deadline) {
  const TrainOptions& options = session.options;
  const auto draw = [&](const Policy& /*network*/, Random& random) {
    return samples.draw(std::min(samples.size(), options.batch), random);
  };
  const double update_count =
      2 * options.reuse * std::max(samples.size(), options.batch) / options.batch;
  Policy& regions = edit_search(policy).regions;
  regions.weights = learn_weights(
      session, regions,
      {.collect_samples = draw, .deadline = deadline, .max_update_count = update_count});
  return policy;
}

}  // namespace graft
