#include "graft/encodings/general.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

#include "graft/base/text.hpp"
#include "graft/encodings/general_encoder.hpp"
#include "graft/encodings/stock.hpp"
#include "graft/network/inference.hpp"

namespace graft {
namespace {

/// Every node gets a full pass until this much work is done, which is some tens of milliseconds.
/// That makes first dives and small searches exact.
constexpr double exact_work = 1.5e6;
/// The maximum interval between full passes after that. It shrinks with the fraction of
/// all-different terms in the model.
constexpr int nodes_per_pass = 100;

/// One network's cached results from its last full passes.
struct NetworkCache {
  std::uint64_t scorer = 0;
  int nodes_since_pass = nodes_per_pass;
  HeadInputs head;            ///< A row for each decision variable.
  std::vector<float> best_q;  ///< For each decision variable, of its best move.
};

/// The per-thread state that persists between search nodes.
class EncoderState {
 public:
  static EncoderState& get(const Node& node) {
    if (node.subproblem == nullptr)
      throw InputError("the general encoding needs a node from graft's brancher");
    std::any& slot = node.subproblem->history().encoder;
    if (!slot.has_value()) slot = std::make_shared<EncoderState>(*node.subproblem);
    return *std::any_cast<std::shared_ptr<EncoderState>&>(slot);
  }

  explicit EncoderState(const Subproblem& subproblem)
      : heuristics(subproblem), weights_(compute_relative_vertex_weights(subproblem)) {}

  /// Counts a node, and returns whether it is to get a full pass.
  bool is_pass_due(int& nodes_since_pass) const {
    if (++nodes_since_pass < interval_ && work_ >= exact_work) return false;
    nodes_since_pass = 0;
    return true;
  }

  void refresh(const Node& node) {
    heuristics.refresh(node);
    work_ += heuristics.get_extractor().get_work();
    interval_ =
        static_cast<int>(std::pow(nodes_per_pass, 1 - heuristics.get_all_different_fraction()));
  }

  /// The whole residual.
  void encode(const Node& node, const std::vector<std::string>& features, Residual& residual) {
    refresh(node);
    const Heuristics::Scan scan = heuristics.scan(node, true);
    if (scan.first_open < 0) return;
    heuristics.get_extractor().connect(residual);
    const GeneralEncoder encoder = make_encoder(node, scan, features);
    encoder.add_nodes(residual);
    const Phase& phase = node.subproblem->shared_data().phases[node.phase];
    for (int i = scan.first_open; i < phase.first(node.x) + phase.count; ++i) {
      if (may_branch(node, phase, i))
        encoder.add_moves(i, heuristics.get_extractor().get_open_index(i), residual);
    }
  }

  GeneralEncoder make_encoder(const Node& node, const Heuristics::Scan& scan,
                              const std::vector<std::string>& names) {
    features_.assign(names.size(), nullptr);
    for (int column = 0; column < length(names); ++column) {
      bool known = false;
      for (const UserFeature& feature : node.subproblem->shared_data().features) {
        if (feature.name != names[column]) continue;
        known = true;
        if (feature.phase == node.phase) features_[column] = &feature;
      }
      if (!known)
        throw InputError("the policy reads the feature '{}', which this model does not add",
                         make_excerpt(names[column]));
    }
    if (!costs_) costs_.emplace(node.subproblem->model_graph());
    return {node, heuristics, scan, features_, weights_, *costs_};
  }

  /// Caches two networks, one for each objective. A new `scorer` evicts the least recently used.
  NetworkCache& get_network_cache(std::uint64_t scorer) {
    if (networks_[0].scorer != scorer) std::swap(networks_[0], networks_[1]);
    if (networks_[0].scorer != scorer) networks_[0] = {scorer, nodes_per_pass, {}, {}};
    return networks_[0];
  }

  Heuristics heuristics;
  int nodes_since_rule_pass = nodes_per_pass;

 private:
  std::vector<float> weights_;
  std::optional<ValueCosts> costs_;
  std::vector<const UserFeature*> features_;
  std::array<NetworkCache, 2> networks_;
  double work_ = 0;
  int interval_ = nodes_per_pass;
};

/// Scores moves by the whole network at some nodes, and by its head at the others.
class ShortlistScorer {
 public:
  ShortlistScorer(Weights weights, std::vector<std::string> features)
      : weights_(std::move(weights)), features_(std::move(features)) {
    static std::atomic<std::uint64_t> last_serial = 0;
    serial_ = ++last_serial;
  }

  void operator()(const Node& node, Ranking& ranking) const {
    EncoderState& state = EncoderState::get(node);
    NetworkCache& network = state.get_network_cache(serial_);
    ranking.cheap = true;
    if (state.is_pass_due(network.nodes_since_pass)) {
      score_all(node, state, network, ranking);
    } else {
      score_shortlist(node, state, network, ranking);
    }
  }

 private:
  static constexpr float unscored = std::numeric_limits<float>::infinity();

  void score_all(const Node& node, EncoderState& state, NetworkCache& network,
                 Ranking& ranking) const {
    Residual& residual = ranking.residual;
    residual.rounds = weights_.shape.rounds;
    state.encode(node, features_, residual);
    network.head.rows.resize(static_cast<std::size_t>(node.x.size()) * weights_.shape.width);
    network.head.requests.clear();
    for (int i = 0; i < node.x.size(); ++i) {
      if (const int v = state.heuristics.get_extractor().get_open_index(i); v >= 0)
        network.head.requests.push_back({v, i});
    }
    evaluate(weights_, residual, ranking.scores, network.head);
    network.best_q.resize(node.x.size(), unscored);
    cache_scores(ranking, network);
  }

  void score_shortlist(const Node& node, EncoderState& state, NetworkCache& network,
                       Ranking& ranking) const {
    const Heuristics::Scan scan = state.heuristics.scan(node, true);
    if (scan.first_open < 0) return;
    const std::array<int, 2> best = find_best_scored(node, scan.first_open, network);
    std::array shortlist{scan.rule_move.variable,
                         best[0],
                         best[1],
                         scan.highest_priority[0],
                         scan.last_conflict,
                         scan.own_move ? scan.own_move->variable : -1,
                         scan.smallest_domain,
                         scan.smallest_minimum};
    std::ranges::sort(shortlist);
    const GeneralEncoder encoder = state.make_encoder(node, scan, features_);
    for (int previous = -1; const int variable : shortlist) {
      if (std::exchange(previous, variable) != variable)
        encoder.add_moves(variable, variable, ranking.residual);
    }
    evaluate_head(weights_, ranking.residual, network.head, ranking.scores);
    cache_scores(ranking, network);
  }

  static void cache_scores(const Ranking& ranking, NetworkCache& network) {
    for (int m = 0, previous = -1; m < length(ranking.scores); ++m) {
      const int variable = ranking.residual.moves[m].variable;
      float& best = network.best_q[variable];
      best = std::exchange(previous, variable) == variable ? std::min(best, ranking.scores[m])
                                                           : ranking.scores[m];
    }
  }

  /// The two open variables whose moves had the best Q when they were last scored, or -1.
  static std::array<int, 2> find_best_scored(const Node& node, int first_open,
                                             const NetworkCache& network) {
    const Phase& phase = node.subproblem->shared_data().phases[node.phase];
    std::array<int, 2> best{-1, -1};
    std::array<float, 2> q{unscored, unscored};
    for (int i = first_open, end = phase.first(node.x) + phase.count; i < end; ++i) {
      if (!(network.best_q[i] < q[1]) || !may_branch(node, phase, i)) continue;
      q[1] = network.best_q[best[1] = i];
      if (q[1] >= q[0]) continue;
      std::swap(q[0], q[1]);
      std::swap(best[0], best[1]);
    }
    return best;
  }

  Weights weights_;
  std::vector<std::string> features_;
  std::uint64_t serial_;
};

void encode_constraint_graph(const Node& node, Residual& residual) {
  FeatureExtractor& extractor = EncoderState::get(node).heuristics.get_extractor();
  extractor.estimate(node);
  extractor.connect(residual);
  extractor.for_each_node(
      residual, [&](const auto& row, int /*v*/, const OpenModel::Constraint* /*constraint*/,
                    int arcs_end) { residual.add_node(row, arcs_end); });
  for (int v = 0; v < length(extractor.open().variables); ++v) {
    const int decision = extractor.open().variables[v].decision;
    if (decision < 0 || extractor.get_phase_index(decision) != node.phase) continue;
    extractor.for_each_candidate_value(v, [&](int value) {
      residual.add_move({decision, value, v}, extractor.make_move_row(node.x, decision, value));
    });
  }
}

}  // namespace

Encoding general_encoding(const std::vector<std::string>& user_features) {
  return {.schema = GeneralEncoder::make_schema(user_features),
          .encode =
              [user_features](const Node& node, Residual& residual) {
                EncoderState::get(node).encode(node, user_features, residual);
              },
          .approximate = [user_features](const Weights& weights) -> Scorer {
            return ShortlistScorer(weights, user_features);
          },
          .rule_feature = "rule_move"};
}

Encoding constraint_graph_encoding() {
  // "minizinc" is the schema name that stored policies use for this encoding.
  return {{"minizinc", column_names(&FeatureExtractor::make_node_row),
           column_names(&FeatureExtractor::make_move_row)},
          encode_constraint_graph};
}

Encoding resolve_encoding(const Schema& schema) {
  const Schema general = GeneralEncoder::make_schema({});
  if (schema.name == general.name) {
    std::vector<std::string> user_features = schema.move_features;
    std::erase_if(user_features, [&](const std::string& name) {
      return std::ranges::count(general.move_features, name) > 0;
    });
    return general_encoding(user_features);
  }
  if (Encoding plain = constraint_graph_encoding(); schema.name == plain.schema.name) return plain;
  return on_model_graph(get_stock_encoding(schema));
}

Scorer make_general_rule() {
  return [](const Node& node, Ranking& ranking) {
    EncoderState& state = EncoderState::get(node);
    if (state.is_pass_due(state.nodes_since_rule_pass)) state.refresh(node);
    const Heuristics::Scan scan = state.heuristics.scan(node, false);
    if (scan.first_open < 0) return;
    ranking.cheap = true;
    ranking.offer(scan.rule_move, 0);
    // Lower-ranked moves give randomised restarts alternatives.
    for (const int variable : scan.highest_priority) {
      if (variable < 0 || variable == scan.rule_move.variable) continue;
      const float relative_priority =
          state.heuristics.compute_priority(variable, node.x.count(variable)) / scan.top_priority;
      ranking.offer(state.heuristics.get_preferred_move(node, variable), 1.05F - relative_priority);
    }
    ranking.offer(state.heuristics.get_preferred_move(node, scan.first_open), 1.05F);
  };
}

}  // namespace graft
