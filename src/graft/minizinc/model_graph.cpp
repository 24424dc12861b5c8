#include "graft/minizinc/model_graph.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>

#include "graft/minizinc/annotation.hpp"
#include "graft/minizinc/cost_tables.hpp"

namespace graft::flatzinc {
namespace {

using Constraint = ModelGraph::Constraint;

class GraphBuilder {
 public:
  GraphBuilder(FlatSpace& space, const MergedVariables& merged) : space_(space), merged_(merged) {
    graph_.variables.resize(merged.sources().size());
  }

  void add(const FlatZincConstraint& parsed) {
    Constraint constraint;
    constraint.name = parsed.stem();
    if (!read_linear(parsed, constraint) && !read_disequality(parsed, constraint))
      read_other(parsed, constraint);
    graph_.add(std::move(constraint));
  }

  ModelGraph finish(std::span<const int> decisions) {
    std::vector<bool> decided(graph_.variables.size());
    for (const int source : decisions) {
      const int variable =
          graph_.decisions.emplace_back(source < 0 ? -1 : merged_[source].variable);
      if (variable >= 0) decided[variable] = true;
    }
    if (space_.method() != FlatSpace::SAT && space_.optVarIsInt()) {
      spread_objective(merged_[space_.optVar()].variable, decided);
      std::vector<double> ranges;
      for (const int source : merged_.sources()) {
        ranges.push_back(source < space_.iv.size() ? space_.iv[source].width() - 1.0 : 1);
      }
      graph_.normalise_gradients(ranges);
    }
    return std::move(graph_);
  }

 private:
  void add_term(Constraint& constraint, const Operand& operand, double coefficient) const {
    if (!operand.is_integral()) return;
    const auto [variable, shift] = merged_[operand];
    constraint.limit -= coefficient * shift;
    if (variable >= 0 && coefficient != 0) {
      constraint.terms.push_back({variable, static_cast<float>(coefficient), shift});
    }
  }
  void add_terms(Constraint& constraint, std::span<const Operand> list, double coefficient) const {
    for (const Operand& operand : list) add_term(constraint, operand, coefficient);
  }

  /// Reads a sum that is always at most, or equal to, zero. int_plus counts as a function.
  bool read_linear(const FlatZincConstraint& parsed, Constraint& sum) const {
    const Predicate& predicate = *parsed.predicate;
    const Operand* control = parsed.get_control();
    if (!predicate.is_linear() || predicate.reified || predicate.stem == "int_plus" ||
        (control != nullptr && control->is_variable()))
      return false;
    const Relation relation =
        control == nullptr || control->value == 1 ? predicate.relation : negate(predicate.relation);
    if (relation == Relation::ne) return false;
    sum.kind = relation == Relation::eq ? Kind::equal : Kind::at_most;
    sum.limit = is_strict(relation) ? -1 : 0;
    const int sign = relation == Relation::ge || relation == Relation::gt ? -1 : 1;
    parsed.for_each_term<double>(
        [&](double coefficient, const Operand& x) { add_term(sum, x, sign * coefficient); });
    return true;
  }

  bool read_disequality(const FlatZincConstraint& parsed, Constraint& disequality) const {
    const std::string& name = parsed.name();
    const auto arguments = parsed.arguments;
    disequality.kind = Kind::differ;
    if (name == "all_different_int" || name == "int_ne" || name == "bool_not" ||
        name == "bool_ne") {
      for (const auto& argument : arguments) add_terms(disequality, argument, 1);
      return true;
    }
    if (name != "int_lin_ne" || !is_difference(parsed)) return false;
    add_terms(disequality, arguments[1], 1);
    disequality.terms[1].shift += static_cast<int>(arguments[0][0].value * arguments[2][0].value);
    return true;
  }

  void read_other(const FlatZincConstraint& parsed, Constraint& constraint) {
    const std::string& name = parsed.name();
    const auto arguments = parsed.arguments;
    const bool reified = parsed.predicate->reified;
    const bool function = name.starts_with("int_") || name.starts_with("bool_") ||
                          (name.starts_with("array_") && arguments.back().size() == 1);
    constraint.kind = reified ? Kind::reified : function ? Kind::function : Kind::global;
    for (const auto& argument : arguments) add_terms(constraint, argument, 1);

    if (name == "array_int_element" || name == "array_bool_element") {
      std::vector<int> table;
      for (const Operand& entry : arguments[1]) table.push_back(entry.get_constant<int>());
      const double mean = std::accumulate(table.begin(), table.end(), 0.0) / length(table);
      add_lookup(arguments[0][0], arguments[2][0], {0, 1, table, static_cast<float>(mean)});
    } else if (name.starts_with("array_var_") && arguments[0][0].is_variable()) {
      const auto [index, shift] = merged_[arguments[0][0]];
      auto& selection = graph_.variables[index].selections.emplace_back(1 - shift);
      for (const Operand& x : arguments[1]) selection.variables.push_back(merged_[x].variable);
      constraint.is_selection = !arguments[2][0].is_variable();
    } else if (reified && (name.starts_with("int_eq") || name.starts_with("int_ne")) &&
               arguments[1][0].variable < 0) {
      const int holds = name.starts_with("int_eq") ? 1 : 0;
      add_lookup(arguments[0][0], arguments[2][0],
                 {0, arguments[1][0].get_constant<int>(), {holds}, static_cast<float>(1 - holds)});
    }
    // Of a minimum or maximum, the result moves with the arguments.
    const bool of_array = name == "array_int_maximum" || name == "array_int_minimum";
    if (of_array || name == "int_max" || name == "int_min" || name == "int_plus") {
      const Operand& result = of_array ? arguments[0][0] : arguments[2][0];
      if (result.variable < 0) return;
      (of_array ? constraint.terms.front() : constraint.terms.back()).coefficient = -1;
    }
  }

  void add_lookup(const Operand& index, const Operand& result, ModelGraph::Lookup lookup) {
    if (index.variable < 0 || result.variable < 0) return;
    lookup.result = merged_[result.variable].variable;
    lookup.first -= merged_[index.variable].shift;
    graph_.variables[merged_[index.variable].variable].lookups.push_back(std::move(lookup));
  }

  /// Hands the objective's gradient down, through the constraints that define it, by the chain
  /// rule.
  void spread_objective(int objective, const std::vector<bool>& decided) {
    graph_.variables[objective].gradient = space_.method() == FlatSpace::MIN ? 1 : -1;
    std::vector<int> queue{objective};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const int defined = queue[next];
      if (decided[defined]) continue;
      ModelGraph::Variable& variable = graph_.variables[defined];
      for (const int index : variable.constraints) {
        Constraint& constraint = graph_.constraints[index];
        if (constraint.defines_objective || variable.gradient == 0) continue;
        const float own =
            std::ranges::find(constraint.terms, defined, &ModelGraph::Term::variable)->coefficient;
        const bool is_result = constraint.kind == Kind::function && own < 0;
        if (constraint.kind != Kind::equal && !is_result) continue;
        constraint.defines_objective = true;
        const float gradient = std::exchange(variable.gradient, 0);
        for (const ModelGraph::Term& term : constraint.terms) {
          if (term.variable == defined) continue;
          graph_.variables[term.variable].gradient -= gradient * term.coefficient / own;
          queue.push_back(term.variable);
        }
      }
    }
  }

  FlatSpace& space_;
  const MergedVariables& merged_;
  ModelGraph graph_;
};

}  // namespace

void set_flatzinc_graph(Subproblem& subproblem, FlatSpace& space, std::span<const int> decisions) {
  std::vector<const FlatZincConstraint*> constraints = list_in_posting_order(space.model());
  std::erase_if(constraints,
                [](const auto* constraint) { return !constraint->predicate->in_model_graph; });
  const MergedVariables merged(space, constraints, decisions);
  for (const auto& [source, type, value] : read_warm_start(space.model())) {
    const std::int64_t shifted = value - merged[source].shift;
    if (Gecode::Int::Limits::valid(static_cast<long long>(shifted)))
      subproblem.shared_data().warm_start.push_back(
          {merged[source].variable, static_cast<int>(shifted)});
  }
  GraphBuilder builder(space, merged);
  std::set<const Predicate*> predicates;
  for (const FlatZincConstraint* constraint : constraints) {
    predicates.insert(constraint->predicate);
    if (!merged.absorbs(*constraint)) builder.add(*constraint);
  }
  for (const Predicate* predicate : predicates) {
    subproblem.shared_data().constraint_names.insert(predicate->name);
    // Whether a constraint is half reified depends on MiniZinc's version, not on the model.
    if (predicate->reified)
      subproblem.shared_data().constraint_names.insert(
          {predicate->stem + "_imp", predicate->stem + "_reif"});
  }
  Gecode::IntVarArgs ints;
  Gecode::BoolVarArgs bools;
  for (const int source : merged.sources()) {
    if (source < space.iv.size()) {
      ints << space.iv[source];
    } else {
      bools << space.bv[source - space.iv.size()];
    }
  }
  ModelGraph graph = builder.finish(decisions);
  const auto is_sum_in_objective = [](const Constraint& constraint) {
    return constraint.defines_objective && constraint.kind == Kind::equal;
  };
  if (std::ranges::any_of(graph.constraints, is_sum_in_objective)) {
    subproblem.shared_data().tabulate = std::bind_front(tabulate_costs, std::move(constraints),
                                                        merged, merged[space.optVar()].variable);
  }
  subproblem.set_model_graph(std::move(graph), ints, bools);
}

}  // namespace graft::flatzinc
