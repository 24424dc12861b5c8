// The two subsolvers of the value network. A dive commits its most confident literals. Then LNS
// runs on a clone of the root that has only the likely values, and so is a smaller model. Neither
// proves.

#include <numeric>

#include "graft/encodings/literal_graph.hpp"
#include "graft/search/settings.hpp"
#include "graft/search/subsolver.hpp"
#include "graft/search/tree/partial_solution.hpp"

namespace graft {

void add_adaptive_lns(SearchWorker& worker);

namespace {

struct Prediction {
  LiteralObservation observation;
  std::vector<float> probabilities;
};

/// Runs the value network on clones of one root.
class ValuePredictor {
 public:
  explicit ValuePredictor(const SearchWorker& worker) : worker_(worker) {}

  /// It has no literals if the model or `node` has none.
  Prediction predict(const Subproblem& node) {
    const Stopwatch stopwatch;
    if (!graph_) graph_.emplace(worker_.analysis->root);
    if (!graph_->has_literals()) return {};
    const ValueNetwork& network = *worker_.branchers.learned->values;
    Prediction prediction{graph_->observe(node, network), {}};
    prediction.probabilities = network.predict(prediction.observation);
    ++worker_.branchers.use->calls;
    worker_.branchers.use->seconds += stopwatch.seconds();
    return prediction;
  }
  const Prediction& predict_at_root() {
    if (!root_prediction_) root_prediction_ = predict(worker_.analysis->root);
    return *root_prediction_;
  }

 private:
  const SearchWorker& worker_;
  std::optional<LiteralGraph> graph_;
  std::optional<Prediction> root_prediction_;
};

/// The likeliest literals, for `fraction` of the open variables. Where two-valued variables mostly
/// take one value, only the other is committed: the common value is likely everywhere, but says
/// little, and committing it would leave the rare one to whichever variables come last.
std::vector<Move> select_moves(const Prediction& prediction, double fraction) {
  const auto& [observation, probabilities] = prediction;
  std::array<double, 2> expected_counts{};  // Of the smaller and of the larger value.
  for (int i = 0; i < length(probabilities); ++i) {
    if (observation.literals[i].node >= 0) continue;
    expected_counts[0] += probabilities[i];
    expected_counts[1] += probabilities[i + 1];
  }
  const int rare = expected_counts[1] < expected_counts[0] ? 1 : 0;
  const bool commits_rare = expected_counts[rare] > 3;
  std::vector<int> candidates;
  double expected_count = 0;
  for (int group = 0; group < observation.count_variables(); ++group) {
    const auto first = probabilities.begin() + observation.literal_offsets[group];
    const auto end = probabilities.begin() + observation.literal_offsets[group + 1];
    const bool is_binary = observation.literals[observation.literal_offsets[group]].node < 0;
    const auto chosen = is_binary && commits_rare ? first + rare : std::max_element(first, end);
    candidates.push_back(static_cast<int>(chosen - probabilities.begin()));
    expected_count += is_binary && commits_rare ? *chosen : 1;
  }
  std::ranges::stable_sort(candidates, std::greater(), [&](int i) { return probabilities[i]; });
  const int count = std::min(length(candidates), 1 + static_cast<int>(fraction * expected_count));
  std::vector<Move> moves;
  for (const int i : std::span(candidates).first(count))
    moves.push_back({observation.literals[i].variable, observation.literals[i].value});
  return moves;
}

void run_value_dive(SearchWorker& worker, ValuePredictor& predictor) {
  SearchContext& context = worker.context;
  const double deadline = context.get_deadline(settings::startup_fraction);
  SubproblemPtr node = worker.analysis->root.clone();
  // All passes take about 1 / fraction times as long as this one, which must fit in half the time.
  double pass_start = context.get_work();
  const auto select_within_deadline = [&](const Prediction& prediction) {
    const double now = context.get_work();
    const double required = 2 * (now - std::exchange(pass_start, now)) / (deadline - now);
    return select_moves(prediction, std::clamp(required, settings::commit_fraction, 1.0));
  };
  std::vector<Move> moves = select_within_deadline(predictor.predict_at_root());
  if (moves.empty()) return;
  while (!moves.empty() && context.try_count_node(deadline)) {
    if (!post_consistent_moves(context, node, moves, &Subproblem::domains, true)) break;
    moves = select_within_deadline(predictor.predict(*node));
  }
  complete_partial_solution(context, std::move(node), deadline);
  worker.skips_greedy_dives = context.has_solution();
}

/// Improvement of the cost per unit of work, with more weight on recent work.
class GainRate {
 public:
  void add(double gain, double start, double end) {
    gain_ += gain * end * end;
    work_ += (end - start) * end * end;
  }
  /// It counts a further fraction of a unit of cost, so that the rate is positive.
  double estimate(double now) const { return (gain_ + (0.01 * now * now)) / work_; }

 private:
  double gain_ = 0;
  double work_ = std::numeric_limits<float>::min();
};

/// Its weight is its gain rate over that of all other subsolvers, so bad predictions cost little.
class RestrictedLns : public Subsolver {
 public:
  RestrictedLns(SearchWorker& worker, std::shared_ptr<ValuePredictor> predictor)
      : worker_(worker), context_(worker.context), predictor_(std::move(predictor)) {}

  bool is_finished() const override { return predictor_->predict_at_root().probabilities.empty(); }
  double get_weight() const override { return weight_; }

  void run(double deadline) override {
    if (is_finished()) return;
    const double start = context_.get_work();
    const int previous_cost = context_.get_best_cost();
    const bool is_first_slice = !known_cost_;
    if (!is_first_slice)
      other_rate_.add(1.0 * *known_cost_ - previous_cost, last_slice_end_, start);
    const bool is_stalled =
        stalled_work_ >
        std::max(productive_work_, context_.convert_to_work(settings::max_slice_seconds));
    if (is_stalled) {
      ++widening_count_;
      productive_work_ = stalled_work_ = 0;
    }
    if (is_stalled || !model_ || (previous_cost != known_cost_ && !contains_incumbent()))
      restrict_root();
    if (model_) model_->lns->run(deadline);
    known_cost_ = context_.get_best_cost();
    const double end = last_slice_end_ = context_.get_work();
    stalled_work_ += end - start;
    if (known_cost_ != previous_cost) productive_work_ += std::exchange(stalled_work_, 0);
    own_rate_.add(1.0 * previous_cost - *known_cost_, start, end);
    if (!is_first_slice)
      weight_ = std::clamp(own_rate_.estimate(end) / other_rate_.estimate(end),
                           1 / settings::restricted_weight, settings::restricted_weight);
  }

 private:
  struct RestrictedModel {
    RestrictedModel(SubproblemPtr restricted_root, const SearchWorker& outer)
        : root(std::move(restricted_root)), worker{outer.context, outer.branchers, outer.shared,
                                                   outer.search,  outer.index,     &analysis} {}

    SubproblemPtr root;
    ModelAnalysis analysis{*root};
    SearchWorker worker;
    std::unique_ptr<Subsolver> lns;
  };

  bool contains_incumbent() const {
    const Solution incumbent = context_.get_best().solution;
    return std::ranges::all_of(std::views::iota(0, length(incumbent)), [&](int i) {
      return model_->root->domains().contains(i, incumbent[i]);
    });
  }

  /// Keeps each variable's likely values and the incumbent's. Each stall lowers the threshold,
  /// until the cycle starts again from the better incumbent.
  void restrict_root() {
    constexpr int level_count = 3;
    const double threshold =
        settings::min_value_probability / std::pow(4, widening_count_ % level_count);
    const auto& [observation, probabilities] = predictor_->predict_at_root();
    const Solution incumbent = context_.get_best().solution;
    model_ = nullptr;
    SubproblemPtr root = worker_.analysis->root.clone();
    for (int group = 0; group < observation.count_variables(); ++group) {
      const int variable = observation.literals[observation.literal_offsets[group]].variable;
      std::vector<int> values{incumbent[variable]};
      for (int i = observation.literal_offsets[group]; i < observation.literal_offsets[group + 1];
           ++i) {
        if (probabilities[i] >= threshold) values.push_back(observation.literals[i].value);
      }
      root->restrict_domain(variable, values);
    }
    if (!context_.try_count_node() || root->status() == Gecode::SS_FAILED) return;
    model_ = std::make_unique<RestrictedModel>(std::move(root), worker_);
    model_->worker.random = Random(worker_.random.draw_index(INT_MAX), Stream::search);
    model_->worker.skips_greedy_dives = true;
    add_adaptive_lns(model_->worker);
    model_->lns = model_->worker.subsolvers[0].create();
  }

  SearchWorker& worker_;
  SearchContext& context_;
  std::shared_ptr<ValuePredictor> predictor_;
  std::unique_ptr<RestrictedModel> model_;
  double weight_ = settings::restricted_weight;
  double productive_work_ = 0;  ///< At this level, up to its last improvement.
  double stalled_work_ = 0;     ///< Since then.
  int widening_count_ = 0;
  std::optional<int> known_cost_;  ///< The incumbent's after the last time slice.
  double last_slice_end_ = 0;
  GainRate own_rate_;
  GainRate other_rate_;
};

}  // namespace

void add_value_guided_search(SearchWorker& worker) {
  const Priors& priors = worker.branchers.priors();
  if (worker.analysis == nullptr || !worker.branchers.learned || !worker.branchers.learned->values)
    return;
  const auto predictor = std::make_shared<ValuePredictor>(worker);
  if (priors.contains(Priors::share, option::value_dive) && worker.index == 0)
    worker.add_exclusive(option::value_dive,
                         [&worker, predictor] { run_value_dive(worker, *predictor); });
  if (!priors.contains(Priors::share, option::restricted_lns)) return;
  worker.subsolvers.push_back({.name = option::restricted_lns,
                               .stage = SubsolverConfig::Stage::after_solution,
                               .create = [&worker, predictor] {
                                 return std::make_unique<RestrictedLns>(worker, predictor);
                               }});
}

}  // namespace graft
