#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "graft/base/random.hpp"
#include "graft/model/cost_network.hpp"
#include "graft/search/lns/neighbourhoods.hpp"

namespace graft {

/// An assignment of a CostNetwork under simulated annealing. It maintains the cost of every value
/// incrementally, so evaluating a move is one subtraction.
///
/// If exactly one other variable conflicts with a value, it moves to its cheapest value too. This
/// gives swaps in a permutation, and keeps functionally dependent variables consistent.
class TableAnnealer {
 public:
  /// A cost below the bound `lowest` is penalised like one equally far above it. `network` must
  /// outlive this.
  TableAnnealer(const CostNetwork& network, double lowest, Random& random);

  /// Takes the network's values from an assignment of all decision variables.
  void start_at(std::span<const int> assignment);
  /// Heat-bath step: draws the next variable's value from the Boltzmann distribution, and returns
  /// the change in cost. No move adds a forbidden entry.
  double step(double temperature);
  /// The largest change in cost that any possible move would make now.
  double compute_max_change();
  /// The smallest cost of at least `lowest` after any step since start_at(), including the cost of
  /// forbidden entries.
  double best_cost() const { return best_cost_; }
  /// Writes the values of best_cost() to an assignment of all decision variables.
  void write_best(std::span<int> assignment) const;

 private:
  /// A new value for a variable and, unless `partner` is -1, for the conflicting variable.
  struct Candidate {
    double change = 0;
    int value = 0;
    int partner = -1;
    int partner_value = 0;
    double weight = 0;  ///< The cumulative sampling weight.
  };

  /// A table with a forbidden entry.
  struct Constraint {
    const CostNetwork::Table* table = nullptr;
    /// For each row, the first column that it allows and the one past the last.
    std::vector<std::pair<int, int>> allowed;
  };

  Constraint make_constraint(const CostNetwork::Table& table) const;
  /// Lists the feasible moves of `variable`, including its current value.
  void list_candidates(int variable);
  Candidate with_partner(int variable, int value) const;
  std::span<const float> row(const CostNetwork::Table& table, int value) const;
  void assign(int variable, int value);

  const CostNetwork& network_;
  Random& random_;
  /// Values are indices into Variable::values.
  std::vector<int> values_;
  /// For each variable and value, the cost of its tables given the other variables' values.
  std::vector<std::vector<double>> costs_;
  std::vector<std::vector<Constraint>> constraints_;
  std::vector<Candidate> candidates_;
  int next_ = 0;  ///< The variable of the next step.

  double lowest_;
  double cost_;
  double best_cost_ = INFINITY;
  std::vector<int> best_values_;
  Region changed_;  ///< The variables that may differ from `best_values_`.
};

}  // namespace graft
