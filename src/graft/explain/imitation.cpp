#include "graft/explain/imitation.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <format>
#include <mdspan>
#include <numeric>
#include <set>

#include "graft/network/inference.hpp"

namespace graft {
namespace {

constexpr float q_tolerance = 1e-5F;

/// A conditional logit model: at each node, a move's probability is the softmax of its score.
class ChoiceModel {
 public:
  /// The moves of node i are the rows from starts[i] up to starts[i + 1].
  ChoiceModel(std::vector<int> starts, Eigen::VectorXd target)
      : starts_(std::move(starts)), target_(std::move(target)), columns_(target_.size(), 0) {
    probabilities_ = softmax(Eigen::VectorXd::Zero(target_.size()));
    update_hessian();
  }

  Eigen::VectorXd softmax(Eigen::VectorXd scores) const {
    for (int i = 0; i + 1 < length(starts_); ++i) {
      auto part = scores.segment(starts_[i], starts_[i + 1] - starts_[i]).array();
      part = (part - part.maxCoeff()).exp();
      part /= part.sum();
    }
    return scores;
  }

  /// Twice the gain in log-likelihood that one Newton step predicts for a new column.
  double predict_gain(const Eigen::VectorXd& column) const {
    const Eigen::VectorXd part = weigh_column(column);
    const Eigen::VectorXd shared = weighted_.transpose() * part;
    const double residual_variance = part.squaredNorm() - shared.dot(hessian_.solve(shared));
    if (!(residual_variance > 1e-3 * part.squaredNorm() + 1e-6)) return 0;
    return std::pow(column.dot(target_ - probabilities_), 2) / residual_variance;
  }

  void add(const Eigen::VectorXd& column) {
    columns_.conservativeResize(Eigen::NoChange, columns_.cols() + 1);
    columns_.rightCols(1) = column;
    weights_.conservativeResize(columns_.cols());
    weights_.tail(1).setZero();
    constexpr int newton_steps = 12;
    for (int i = 0; i < newton_steps; ++i) {
      update_hessian();
      Eigen::VectorXd step =
          hessian_.solve(columns_.transpose() * (target_ - probabilities_) - ridge * weights_);
      const double before = loss(weights_);
      for (int halved = 0; halved < 20 && !(loss(weights_ + step) <= before); ++halved) step /= 2;
      weights_ += step;
      probabilities_ = softmax(columns_ * weights_);
    }
    update_hessian();
  }

  const Eigen::VectorXd& weights() const { return weights_; }

 private:
  static constexpr double ridge = 1e-3;

  double loss(const Eigen::VectorXd& weights) const {
    return (ridge * weights.squaredNorm() / 2) -
           target_.dot((softmax(columns_ * weights).array() + 1e-30).log().matrix());
  }

  /// Subtracts each node's expectation, and scales by the square root of each move's probability.
  Eigen::VectorXd weigh_column(Eigen::VectorXd column) const {
    for (int i = 0; i + 1 < length(starts_); ++i) {
      auto part = column.segment(starts_[i], starts_[i + 1] - starts_[i]);
      part.array() -= part.dot(probabilities_.segment(starts_[i], part.size()));
    }
    return column.cwiseProduct(sqrt_probabilities_);
  }

  void update_hessian() {
    sqrt_probabilities_ = probabilities_.cwiseSqrt();
    weighted_ = columns_;
    for (int c = 0; c < columns_.cols(); ++c) weighted_.col(c) = weigh_column(columns_.col(c));
    Eigen::MatrixXd squares = weighted_.transpose() * weighted_;
    squares.diagonal().array() += ridge;
    hessian_.compute(squares);
  }

  std::vector<int> starts_;
  Eigen::VectorXd target_;
  Eigen::MatrixXd columns_;
  Eigen::VectorXd weights_;
  Eigen::VectorXd probabilities_;
  Eigen::VectorXd sqrt_probabilities_;
  Eigen::MatrixXd weighted_;
  Eigen::LDLT<Eigen::MatrixXd> hessian_;
};

}  // namespace

void Imitation::observe(const Residual& residual) {
  constexpr int max_node_count = 2000;
  constexpr int max_move_count = 200;
  if (residual.moves.size() < 2) return;
  const int slot = nodes() < max_node_count ? nodes() : random_.draw_index(observed_count_ + 1);
  ++observed_count_;
  if (slot >= max_node_count) return;
  Buffer<float> q;
  evaluate(policy_.weights, residual, q);
  std::vector<int> order(q.size());
  std::iota(order.begin(), order.end(), 0);
  // Of very many moves, the better half of those kept are the best, and the others are random.
  if (length(order) > max_move_count) {
    random_.shuffle(order);
    std::ranges::partial_sort(order, order.begin() + (max_move_count / 2), {},
                              [&](int m) { return q[m]; });
    order.resize(max_move_count);
  }
  Choice choice;
  const int factors = length(list_factor_names(policy_.schema));
  const float best = std::ranges::min(q);
  for (const int m : order) {
    choice.regret.push_back(q[m] - best);
    for (int f = 0; f < factors; ++f) {
      choice.factors.push_back(compute_factor(policy_.schema, residual, m, f));
    }
  }
  choices_.resize(std::max(nodes(), slot + 1));
  choices_[slot] = std::move(choice);
}

Formula Imitation::fit(int terms) const {
  Formula formula{policy_.schema, policy_.objective, {}};
  if (choices_.empty()) return formula;
  const int factors = length(list_factor_names(policy_.schema));
  std::vector<int> starts{0};
  for (const Choice& choice : choices_) starts.push_back(starts.back() + length(choice.regret));
  Eigen::MatrixXd values(starts.back(), factors);
  Eigen::VectorXd regrets(starts.back());
  double mean_margin = 0;
  for (int i = 0; i < nodes(); ++i) {
    const std::mdspan move_factors(choices_[i].factors.data(), choices_[i].regret.size(), factors);
    for (int m = 0; m < length(choices_[i].regret); ++m) {
      regrets[starts[i] + m] = choices_[i].regret[m];
      for (int f = 0; f < factors; ++f) values(starts[i] + m, f) = move_factors[m, f];
    }
    std::vector<float> sorted = choices_[i].regret;
    std::ranges::sort(sorted);
    mean_margin += sorted[1] / static_cast<float>(nodes());
  }
  // Moves that are nearly as good as the best count as partly chosen.
  const double temperature = q_tolerance + (mean_margin / 4);
  ChoiceModel model(starts, ChoiceModel(starts, regrets).softmax(-regrets / temperature));

  const auto column = [&](int a, int b) -> Eigen::VectorXd {
    return b < 0 ? values.col(a) : Eigen::VectorXd(values.col(a).cwiseProduct(values.col(b)));
  };
  constexpr double single_factor_bonus = 1.2;
  std::set<std::pair<int, int>> taken;
  while (length(formula.terms) < terms) {
    std::tuple<double, int, int> best{0, 0, 0};
    for (int a = 0; a < factors; ++a) {
      for (int b = -1; b <= a; ++b) {
        if (taken.contains({a, b})) continue;
        const double predicted_gain =
            model.predict_gain(column(a, b)) * (b < 0 ? single_factor_bonus : 1);
        best = std::max(best, {predicted_gain, a, b});
      }
    }
    const auto [predicted_gain, a, b] = best;
    if (predicted_gain < 1e-3) break;
    taken.emplace(a, b);
    model.add(column(a, b));
    formula.terms.push_back({0, b < 0 ? std::vector{a} : std::vector{b, a}});
  }
  for (int t = 0; t < length(formula.terms); ++t) {
    // Three digits, so that the formula that is measured is the one that is written.
    formula.terms[t].weight = std::stod(
        std::format("{:.3g}", -model.weights()[t] / model.weights().cwiseAbs().maxCoeff()));
  }
  return formula;
}

std::pair<double, double> Imitation::measure_agreement(const Formula& formula) const {
  const int factors = length(list_factor_names(policy_.schema));
  double agreed = 0;
  double chance = 0;
  for (const Choice& choice : choices_) {
    const std::mdspan move_factors(choice.factors.data(), choice.regret.size(), factors);
    std::pair<double, float> best{std::numeric_limits<double>::infinity(), 0};
    for (int m = 0; m < length(choice.regret); ++m) {
      double score = 0;
      for (const Formula::Term& term : formula.terms) {
        double product = term.weight;
        for (const int factor : term.factors) product *= move_factors[m, factor];
        score += product;
      }
      if (score < best.first) best = {score, choice.regret[m]};
      chance += static_cast<double>(choice.regret[m] <= q_tolerance) / length(choice.regret);
    }
    agreed += static_cast<double>(best.second <= q_tolerance);
  }
  return {agreed / std::max(1, nodes()), chance / std::max(1, nodes())};
}

}  // namespace graft
