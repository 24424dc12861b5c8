#include "graft/minizinc/cost_tables.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <ranges>

#include "graft/minizinc/functions.hpp"

namespace graft::flatzinc {
namespace {

/// The variables of the network that something depends on, in ascending order. Three stand for any
/// larger number too.
using Scope = std::vector<int>;
constexpr std::size_t saturated_scope_size = 3;

/// Handling a function takes as long as so many evaluations, whatever its table's size.
constexpr int work_per_function = 100;
/// A local search would spend too long on each variable with more values than this.
constexpr int max_value_count = 500;

class Tabulator {
 public:
  Tabulator(const Subproblem& root, std::vector<Function> functions)
      : graph_(root.model_graph()),
        x_(root.observed()),
        variables_(x_.size()),
        functions_(std::move(functions)),
        unknowns_(functions_.size()) {
    for (int id = 0; id < x_.size(); ++id) {
      if (x_.open(id)) continue;
      variables_[id].scope.emplace();
      variables_[id].values = {1.0 * x_.min(id)};
    }
    for (int f = 0; f < length(functions_); ++f) {
      const auto add_dependency = [&](const Shifted& operand) {
        if (is_known(operand)) return;
        variables_[operand.variable].users.push_back(f);
        ++unknowns_[f];
      };
      std::ranges::for_each(functions_[f].inputs, add_dependency);
      add_dependency(functions_[f].result);
      if (unknowns_[f] <= 1) ready_.push_back(f);
    }
  }

  /// Makes variables of the network of those decisions that are not known yet, and then takes
  /// every step that they allow.
  void add_decisions(const std::vector<int>& decisions) {
    for (const int decision : decisions) {
      const int id = graph_.decisions[decision];
      if (id < 0 || variables_[id].scope || x_.count(id) > max_value_count) continue;
      std::vector<int> values;
      x_.for_values(id, [&](int value) { values.push_back(value); });
      variables_[id].values.assign(values.begin(), values.end());
      set_scope(id, {length(ids_)});
      ids_.push_back(id);
      network_.variables.push_back({decision, values, std::vector<float>(values.size()), {}});
    }
    for (; !ready_.empty(); ready_.pop_front()) {
      const int f = ready_.front();
      if (unknowns_[f] < 0 || !isolate_unknown(functions_[f])) continue;
      unknowns_[f] = -1;
      add_step(functions_[f]);
    }
  }

  /// Expands the objective's sums. Returns whether each term is then over at most two variables.
  bool weigh_terms(int objective, double sign) {
    variables_[objective].weight = sign;
    for (const Step& step : std::views::reverse(steps_)) {
      if (!step.defines || step.scope.size() < saturated_scope_size) continue;
      const Function& sum = *step.function;
      const double weight = variables_[sum.result.variable].weight;
      if (weight == 0) continue;
      if (sum.operation != Function::Operation::sum || sum.relation) return false;
      network_.constant -= weight * sum.result.shift;
      for (int i = 0; i < length(sum.inputs); ++i) {
        const auto [id, shift] = sum.inputs[i];
        network_.constant += weight * sum.factors[i] * shift;
        if (id >= 0) variables_[id].weight += weight * sum.factors[i];
      }
    }
    for (int id = 0; id < x_.size(); ++id) {
      if (!x_.open(id)) network_.constant += variables_[id].weight * x_.min(id);
    }
    return variables_[objective].scope.has_value();
  }

  /// Returns null if that takes too much work, or if no table is over two variables.
  std::unique_ptr<CostNetwork> fill_tables(double max_work) {
    // Smaller scopes come first, since larger ones read their values.
    std::map<std::pair<std::size_t, Scope>, std::vector<const Step*>> groups;
    double work = 0;
    for (const Step& step : steps_) {
      if (step.scope.size() == saturated_scope_size) continue;
      std::vector<const Step*>& group = groups[{step.scope.size(), step.scope}];
      // The first step also stands for storing the table and its transpose.
      work += (group.empty() ? 3.0 : 1.0) * get_extent(step.scope, 0) * get_extent(step.scope, 1);
      group.push_back(&step);
    }
    if (work > max_work || groups.empty() || groups.rbegin()->first.first < 2) return nullptr;
    for (const auto& [key, steps] : groups) store(key.second, compute_costs(key.second, steps));
    for (int i = 0; i < length(ids_); ++i) {
      CostNetwork::Variable& variable = network_.variables[i];
      for (int value = 0; value < length(variable.values); ++value)
        variable.costs[value] += variables_[ids_[i]].weight * variable.values[value];
    }
    return std::make_unique<CostNetwork>(std::move(network_));
  }

 private:
  /// What is known of a variable of the model graph.
  struct Variable {
    std::optional<Scope> scope;  ///< None unless it follows from the decisions.
    std::vector<double> values;  ///< In each cell of its scope's table.
    double weight = 0;           ///< Its factor in the cost.
    std::vector<int> users;      ///< The functions that have it as an operand.
  };
  /// A function that defines its result, or else is a constraint on what earlier ones have defined.
  struct Step {
    const Function* function = nullptr;
    bool defines = false;
    Scope scope = {};
  };

  bool is_known(const Shifted& operand) const {
    return operand.variable < 0 || variables_[operand.variable].scope;
  }

  /// Makes the one unknown operand, if there is any, the result. Returns whether that is possible.
  bool isolate_unknown(Function& function) const {
    const auto unknown =
        std::ranges::find_if(function.inputs, [&](const Shifted& x) { return !is_known(x); });
    return unknown == function.inputs.end() ||
           function.solve_for(static_cast<int>(unknown - function.inputs.begin()));
  }

  void set_scope(int id, const Scope& scope) {
    variables_[id].scope = scope;
    for (const int user : variables_[id].users) {
      if (--unknowns_[user] <= 1) ready_.push_back(user);
    }
  }

  void add_step(const Function& function) {
    Step& step = steps_.emplace_back(Step{&function, !is_known(function.result)});
    const auto depend_on = [&](const Shifted& operand) {
      if (operand.variable < 0) return;
      for (const int i : *variables_[operand.variable].scope) {
        if (step.scope.size() < saturated_scope_size && std::ranges::count(step.scope, i) == 0)
          step.scope.push_back(i);
      }
    };
    std::ranges::for_each(function.inputs, depend_on);
    if (!step.defines) depend_on(function.result);
    std::ranges::sort(step.scope);
    if (step.defines) set_scope(function.result.variable, step.scope);
  }

  /// The rows (axis 0) or the columns (axis 1) of the scope's table.
  int get_extent(const Scope& scope, int axis) const {
    return axis < length(scope) ? length(network_.variables[scope[axis]].values) : 1;
  }

  CellValues get_cell_values(const Shifted& operand, const Scope& table) const {
    static constexpr double zero = 0;
    if (operand.variable < 0) return {&zero, 0, 0, 1.0 * operand.shift};
    const Variable& variable = variables_[operand.variable];
    const Scope& own = *variable.scope;
    const bool by_row = !own.empty() && own.front() == table[0];
    const bool by_column = !own.empty() && own.back() != table[0];
    return {variable.values.data(), by_row ? get_extent(own, 1) : 0, by_column ? 1 : 0,
            1.0 * operand.shift};
  }

  /// Gives a variable its values. Each cell gets its cost, which is infinite outside its domain.
  void define(const Shifted& result, std::vector<double> values, std::vector<double>& costs) {
    const int id = result.variable;
    const int low = x_.min(id);
    const int high = x_.max(id);
    const bool has_holes = x_.count(id) <= 1.0 * high - low;
    Variable& variable = variables_[id];
    for (int cell = 0; cell < length(values); ++cell) {
      const double value = values[cell] -= result.shift;
      const bool possible = value >= low && value <= high && value == static_cast<int>(value) &&
                            (!has_holes || x_.contains(id, static_cast<int>(value)));
      costs[cell] += possible ? variable.weight * value : INFINITY;
    }
    variable.values = std::move(values);
  }

  std::vector<double> compute_costs(const Scope& scope, std::span<const Step* const> steps) {
    const int rows = get_extent(scope, 0);
    const int columns = get_extent(scope, 1);
    std::vector<double> costs(static_cast<std::size_t>(rows) * columns);
    std::vector<CellValues> inputs;
    for (const Step* step : steps) {
      const Function& function = *step->function;
      inputs.clear();
      for (const Shifted& input : function.inputs) inputs.push_back(get_cell_values(input, scope));
      std::vector<double> values = evaluate(function, inputs, rows, columns);
      if (step->defines) {
        define(function.result, std::move(values), costs);
        continue;
      }
      const CellValues result = get_cell_values(function.result, scope);
      for (int cell = 0; cell < length(costs); ++cell) {
        const double excess = values[cell] - result(cell / columns, cell % columns);
        const bool holds = excess == 0 || (function.half_reified && excess > 0);
        if (!holds) costs[cell] = INFINITY;
      }
    }
    for (const Step* step : steps) {
      if (step->defines && scope.size() == 2)
        variables_[step->function->result.variable].values = std::vector<double>();
    }
    return costs;
  }

  void store(const Scope& scope, const std::vector<double>& costs) {
    if (scope.empty()) network_.constant += costs[0];
    if (scope.empty() || std::ranges::all_of(costs, [](double cost) { return cost == 0; })) return;
    std::vector<float> entries(costs.size());
    std::ranges::transform(costs, entries.begin(), [](double cost) {
      return static_cast<float>(std::min<double>(cost, CostNetwork::forbidden));
    });
    CostNetwork::Variable& first = network_.variables[scope[0]];
    if (scope.size() == 1) {
      first.costs = std::move(entries);
      return;
    }
    const int rows = get_extent(scope, 0);
    const int columns = get_extent(scope, 1);
    std::vector<float> transposed(entries.size());
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column)
        transposed[(column * rows) + row] = entries[(row * columns) + column];
    }
    const bool forbids = std::ranges::count(entries, CostNetwork::forbidden) > 0;
    const auto share = [&](std::vector<float> table) {
      return std::span(*network_.entries.insert(std::move(table)).first);
    };
    first.tables.push_back({scope[1], forbids, share(std::move(entries))});
    network_.variables[scope[1]].tables.push_back(
        {scope[0], forbids, share(std::move(transposed))});
  }

  const ModelGraph& graph_;
  Domains x_;
  std::vector<Variable> variables_;
  std::vector<Function> functions_;
  /// For each function, how many of its operands are not known; negative once it is a step.
  std::vector<int> unknowns_;
  std::deque<int> ready_;    ///< Functions with at most one such operand.
  std::vector<Step> steps_;  ///< Each comes after those that define its inputs.
  CostNetwork network_;
  std::vector<int> ids_;  ///< For each variable of the network, its number in the model graph.
};

}  // namespace

std::unique_ptr<CostNetwork> tabulate_costs(std::span<const FlatZincConstraint* const> constraints,
                                            const MergedVariables& merged, int objective,
                                            const Subproblem& root,
                                            const std::vector<std::vector<int>>& arrays,
                                            double max_work) {
  for (const std::vector<int>& array : arrays) {
    for (const int decision : array)
      max_work -= 3 * std::min(root.domains().count(decision), max_value_count);
  }
  std::vector<Function> functions;
  for (const FlatZincConstraint* constraint : constraints) {
    const int before = length(functions);
    if (!merged.absorbs(*constraint)) add_functions(*constraint, merged, functions);
    for (int f = before; f < length(functions); ++f)
      max_work -= work_per_function + length(functions[f].inputs);
    if (max_work < 0) return nullptr;
  }
  Tabulator tabulator(root, std::move(functions));
  for (const std::vector<int>& array : arrays) tabulator.add_decisions(array);
  if (!tabulator.weigh_terms(objective, root.cost().negated() ? -1 : 1)) return nullptr;
  return tabulator.fill_tables(max_work);
}

}  // namespace graft::flatzinc
