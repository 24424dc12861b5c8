#include "graft/search/local/table_annealer.hpp"

#include <algorithm>
#include <cmath>

namespace graft {
namespace {

/// A change in cost beyond this includes a forbidden entry.
constexpr double impossible = CostNetwork::forbidden / 2;

}  // namespace

TableAnnealer::TableAnnealer(const CostNetwork& network, double lowest, Random& random)
    : network_(network),
      random_(random),
      values_(network.variables.size()),
      constraints_(values_.size()),
      lowest_(lowest),
      cost_(network.constant),
      changed_(length(network.variables)) {
  for (const CostNetwork::Variable& x : network.variables)
    costs_.emplace_back(x.costs.begin(), x.costs.end());
  for (int i = 0; i < length(values_); ++i) {
    cost_ += network.variables[i].costs[0];
    for (const CostNetwork::Table& table : network.variables[i].tables) {
      if (table.other > i) cost_ += table.costs[0];
      std::vector<double>& costs = costs_[table.other];
      std::ranges::transform(costs, row(table, values_[i]), costs.begin(), std::plus());
      if (table.forbids) constraints_[i].push_back(make_constraint(table));
    }
  }
}

void TableAnnealer::start_at(std::span<const int> assignment) {
  for (int i = 0; i < length(values_); ++i) {
    const CostNetwork::Variable& x = network_.variables[i];
    assign(i, std::ranges::lower_bound(x.values, assignment[x.decision]) - x.values.begin());
  }
  best_values_ = values_;
  best_cost_ = INFINITY;
}

std::span<const float> TableAnnealer::row(const CostNetwork::Table& table, int value) const {
  const std::size_t columns = costs_[table.other].size();
  return {table.costs.data() + (value * columns), columns};
}

TableAnnealer::Constraint TableAnnealer::make_constraint(const CostNetwork::Table& table) const {
  Constraint constraint{&table, {}};
  for (int value = 0; value < length(table.costs) / length(costs_[table.other]); ++value) {
    const std::span<const float> entries = row(table, value);
    auto& [first, last] = constraint.allowed.emplace_back(0, length(entries));
    while (first < last && entries[first] > impossible) ++first;
    while (first < last && entries[last - 1] > impossible) --last;
  }
  return constraint;
}

void TableAnnealer::assign(int variable, int value) {
  const int old = std::exchange(values_[variable], value);
  if (old == value) return;
  changed_.add(variable);
  cost_ += costs_[variable][value] - costs_[variable][old];
  for (const CostNetwork::Table& table : network_.variables[variable].tables) {
    const std::span<const float> before = row(table, old);
    const std::span<const float> after = row(table, value);
    std::vector<double>& costs = costs_[table.other];
    for (std::size_t i = 0; i < costs.size(); ++i) costs[i] += double{after[i]} - before[i];
  }
}

TableAnnealer::Candidate TableAnnealer::with_partner(int variable, int value) const {
  const auto blocks = [&](const Constraint& constraint) {
    return row(*constraint.table, value)[values_[constraint.table->other]] > impossible;
  };
  const auto found = std::ranges::find_if(constraints_[variable], blocks);
  if (found == constraints_[variable].end()) return {.change = INFINITY};
  const int partner = found->table->other;
  const std::span<const float> before = row(*found->table, values_[variable]);
  const std::span<const float> after = row(*found->table, value);
  const auto cost_of = [&](int i) { return costs_[partner][i] + after[i] - before[i]; };
  int best = 0;
  double minimum = INFINITY;
  for (auto [i, last] = found->allowed[value]; i < last; ++i) {
    if (cost_of(i) >= minimum) continue;
    minimum = cost_of(i);
    best = i;
  }
  const double own = costs_[variable][value] - costs_[variable][values_[variable]];
  return {own + minimum - cost_of(values_[partner]), value, partner, best};
}

void TableAnnealer::list_candidates(int variable) {
  const std::vector<double>& costs = costs_[variable];
  const auto penalty = [&](double cost) { return 2 * std::max(0.0, lowest_ - cost); };
  candidates_.clear();
  for (int value = 0; value < length(costs); ++value) {
    Candidate move{costs[value] - costs[values_[variable]], value};
    const bool one_conflict = std::abs(move.change - CostNetwork::forbidden) < impossible;
    if (one_conflict) move = with_partner(variable, value);
    if (move.change >= impossible) continue;
    move.change += penalty(cost_ + move.change) - penalty(cost_);
    candidates_.push_back(move);
  }
}

double TableAnnealer::step(double temperature) {
  const int variable = std::exchange(next_, next_ + 1 < length(values_) ? next_ + 1 : 0);
  list_candidates(variable);
  constexpr double negligible = 12;  // In temperatures; such a move is almost never drawn.
  const double minimum = std::ranges::min(candidates_, {}, &Candidate::change).change;
  std::erase_if(candidates_, [&](const Candidate& move) {
    return move.change > minimum + (negligible * temperature);
  });
  auto drawn = candidates_.begin();
  if (candidates_.size() > 1) {
    double total = 0;
    for (Candidate& move : candidates_)
      move.weight = total += std::exp((minimum - move.change) / temperature);
    drawn = std::ranges::lower_bound(candidates_, random_.draw_uniform_real() * total, {},
                                     &Candidate::weight);
  }
  assign(variable, drawn->value);
  if (drawn->partner >= 0) assign(drawn->partner, drawn->partner_value);
  if (cost_ < best_cost_ && cost_ >= lowest_) {
    best_cost_ = cost_;
    for (const int i : changed_.vertices()) best_values_[i] = values_[i];
    changed_.clear();
  }
  return drawn->change;
}

double TableAnnealer::compute_max_change() {
  double largest = 0;
  for (int variable = 0; variable < length(values_); ++variable) {
    list_candidates(variable);
    for (const Candidate& move : candidates_) {
      if (move.change > -impossible) largest = std::max(largest, std::abs(move.change));
    }
  }
  return largest;
}

void TableAnnealer::write_best(std::span<int> assignment) const {
  for (int i = 0; i < length(values_); ++i)
    assignment[network_.variables[i].decision] = network_.variables[i].values[best_values_[i]];
}

}  // namespace graft
