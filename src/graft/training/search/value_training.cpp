// Policy iteration for the value network: it learns to complete partly revealed solutions, the
// search with it finds better solutions, and those are the next labels.

#include <format>

#include "graft/base/text.hpp"
#include "graft/encodings/literal_graph.hpp"
#include "graft/training/learner/trainable_value_network.hpp"
#include "graft/training/search/stages.hpp"

namespace graft {
namespace {

class ValueTraining {
 public:
  explicit ValueTraining(TrainingSet& set) : set_(set) {
    for (const int index : set.get_profiled_indices()) {
      if (set.get_record(index).best_solution.empty()) continue;
      ModelOptions options;
      options.fresh = false;
      SubproblemPtr root = set.instances[index].instance->root(options);
      if (root->status() != Gecode::SS_BRANCH) continue;
      LiteralGraph graph(*root);
      if (graph.has_literals()) examples_.emplace_back(index, std::move(root), std::move(graph));
    }
  }

  std::vector<std::string> list_types() const {
    std::set<std::string> types;
    for (const Example& example : examples_) types.insert_range(example.graph.types());
    return {types.begin(), types.end()};
  }

  Policy run(Policy policy, double deadline) {
    constexpr int iteration_count = 3;
    constexpr double fitting_share = 0.75;
    if (examples_.empty()) return policy;
    const double start = session_.get_seconds();
    const auto trainable = make_trainable(*policy.search->values);
    for (int iteration = 1; iteration <= iteration_count; ++iteration) {
      const double end = std::lerp(start, deadline, 1.0 * iteration / iteration_count);
      const bool is_last = iteration == iteration_count;
      const double fitting_end =
          is_last ? end : std::lerp(session_.get_seconds(), end, fitting_share);
      while (!session_.is_past(fitting_end))
        fit_example(*trainable, *policy.search->values,
                    (deadline - session_.get_seconds()) / (deadline - start));
      edit_search(policy).values->weights.assign_range(trainable->get_weights());
      if (!is_last) improve_labels(policy, end);
    }
    return policy;
  }

 private:
  struct Example {
    int index;
    SubproblemPtr root;
    LiteralGraph graph;
  };

  /// Makes one step on a random part of a best solution. The learning rate decays with `remaining`.
  void fit_example(TrainableValueNetwork& trainable, const ValueNetwork& network,
                   double remaining) {
    constexpr double learning_rate = 4e-3;
    constexpr double warm_up_step_count = 30;
    constexpr double max_open_count = 1000;  // A larger instance gives a small problem.
    const auto& [index, root, graph] = examples_[random_.draw_index(length(examples_))];
    const Solution solution = set_.get_record(index).best_solution;
    const double max_hidden = std::min(1.0, max_open_count / length(solution));
    const double hidden =
        max_hidden * (random_.draw_bernoulli(0.25) ? 1 : 1 - (0.9 * random_.draw_uniform_real()));
    const SubproblemPtr node = root->clone();
    for (int i = 0; i < length(solution); ++i) {
      if (!random_.draw_bernoulli(hidden)) node->decide({i, solution[i]});
    }
    if (node->status() != Gecode::SS_BRANCH) return;
    const LiteralObservation observation = graph.observe(*node, network);
    std::vector<int> labels;
    for (int i = 0; i < length(observation.literals); ++i) {
      if (observation.literals[i].value == solution[observation.literals[i].variable])
        labels.push_back(i);
    }
    if (labels.empty()) return;
    trainable.fit(observation, labels, 1 / (max_hidden * length(solution)),
                  learning_rate * std::min(remaining, ++step_count_ / warm_up_step_count));
  }

  /// TrainingSet::run() keeps each instance's best solution.
  void improve_labels(const Policy& policy, double deadline) {
    const double seconds = (deadline - session_.get_seconds()) * session_.options.threads;
    const double time_limit = std::max(seconds / length(examples_), set_.run_time_limit / 4);
    random_.shuffle(order_ =
                        std::views::iota(0, length(examples_)) | std::ranges::to<std::vector>());
    session_.run_jobs_until(deadline, 0, length(examples_), [&](int job) {
      set_.run(examples_[order_[job]].index, policy,
               {.time_limit = time_limit, .seed = session_.get_rank_seed() + step_count_});
    });
  }

  TrainingSet& set_;
  TrainingSession& session_ = set_.session;
  Random random_{session_.get_rank_seed(), Stream::training};
  std::vector<Example> examples_;
  std::vector<int> order_;
  int step_count_ = 0;
};

/// The sum over instances and ranks of the first solution's gap with `policy` minus that with
/// `baseline`.
double compare_first_solutions(TrainingSet& set, const Policy& policy, const Policy& baseline,
                               double deadline) {
  constexpr int min_instance_count = 2;
  const std::vector<int> indices = set.get_profiled_indices();
  std::vector<double> differences(indices.size());
  set.session.run_jobs_until(deadline, min_instance_count, length(indices), [&](int job) {
    const TrainingSet::RunConfig config{.time_limit = set.run_time_limit,
                                        .stops_at_first_solution = true};
    const Result result = set.run(indices[job], policy, config);
    const Result baseline_result = set.run(indices[job], baseline, config);
    const std::optional<double> best = set.get_record(indices[job]).best_objective;
    differences[job] = primal_gap(result, best) - primal_gap(baseline_result, best);
  });
  return std::ranges::fold_left(set.session.cluster.gather(differences), 0.0, std::plus());
}

}  // namespace

bool has_literals(TrainingSet& set) { return !ValueTraining(set).list_types().empty(); }

Policy train_value_network(TrainingSet& set, Policy policy, double deadline) {
  ValueTraining training(set);
  SearchPolicy& search = edit_search(policy);
  if (!search.values) {
    // All ranks start from the same types and weights, so that their networks can be averaged.
    std::set<std::string> types;
    for (const std::string& lines : set.session.cluster.gather(join(training.list_types(), "\n"))) {
      for (const auto type : std::views::split(lines, '\n'))
        types.emplace(type.begin(), type.end());
    }
    constexpr int round_count = 6;
    Random random(set.session.options.seed, Stream::training);
    search.values = ValueNetwork::make_untrained({types.begin(), types.end()}, round_count, random);
  }
  Priors::Table& shares = search.priors[Priors::share];
  shares[option::value_dive] = shares[option::restricted_lns] = 1;
  constexpr double training_share = 0.95;
  policy = training.run(std::move(policy),
                        std::lerp(set.session.get_seconds(), deadline, training_share));
  Policy unguided = policy;
  for (const char* name : {option::value_dive, option::restricted_lns})
    edit_search(unguided).priors[Priors::share].erase(name);
  const bool is_better = compare_first_solutions(set, policy, unguided, deadline) < 0;
  set.session.report(std::format("the value network gives {} first solutions, and is {}",
                                 is_better ? "better" : "no better",
                                 is_better ? "used" : "not used"));
  return is_better ? std::move(policy) : std::move(unguided);
}

}  // namespace graft
