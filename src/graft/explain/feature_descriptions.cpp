#include "graft/explain/feature_descriptions.hpp"

#include <map>
#include <set>

namespace graft {
namespace {

/// Each phrase says when the feature of that name is high.
using Descriptions = std::map<std::string, const char*>;

const Descriptions& move_descriptions() {
  static const Descriptions descriptions{
      {"side", "the value is at the upper end of the domain"},
      {"cost", "the value raises the cost"},
      {"lean", "the linear relaxation favours the value"},
      {"slack_used", "the value uses up the slack of linear constraints"},
      {"net_slack_used", "the value uses more slack than the other end of the domain"},
      {"largest_slack_used", "the value uses most of one constraint's slack"},
      {"waste", "the value costs more than the slack that it spares is worth"},
      {"belief", "the value is likely to be in a good solution"},
      {"certainty", "the value is nearly certain"},
      {"early_belief", "the value looks likely from its own constraints"},
      {"pressure", "other variables compete for the value"},
      {"edge_agreement", "the variable's neighbours in your graph have this value"},
      {"gap", "the bounds of the objective are far apart"},
      {"smallest_domain", "the variable has the smallest domain (first_fail)"},
      {"few_values", "the variable has few values left"},
      {"smallest_minimum", "the variable has the smallest lower bound (smallest)"},
      {"smallest_maximum", "the variable has the smallest upper bound"},
      {"largest_maximum", "the variable has the largest upper bound (largest)"},
      {"regret", "the two smallest values are far apart (max_regret)"},
      {"first_in_order", "the variable comes first in its array (input_order)"},
      {"failure_rate", "decisions on the variable often fail"},
      {"recent_failure", "a decision on the variable has just failed"},
      {"afc", "the variable's constraints often fail (dom_w_deg)"},
      {"last_conflict", "the last failure was on this variable"},
      {"own_variable", "the model's own search would take this variable"},
      {"rule_priority", "the general rule finds the variable urgent"},
      {"weight", "the variable's vertex in your graph is heavy"},
      {"split", "the move halves the domain (indomain_split)"},
      {"side_by_weight", "the move raises a variable whose vertex is heavy"},
      {"in_solution", "the best solution has this value"},
      {"bound_effect", "such moves have raised the bound on the cost"},
      {"own_move", "the model's own search would make this move"},
      {"rule_value", "the general rule would give the variable this value"},
      {"cheapest_value", "the value is the cheapest in the tables that the variable indexes"},
      {"excess_cost",
       "the tables that the variable indexes charge much more for the value than for the cheapest"},
      {"cost_regret", "the second cheapest value costs much more than the cheapest"},
      {"rule_move", "the general rule would make this move"},
  };
  return descriptions;
}

const Descriptions& node_descriptions() {
  static const Descriptions descriptions{
      {"decision", "it is a decision variable"},
      {"smallness", "it has few values, or is a constraint on few variables"},
      {"objective", "it weighs heavily in the objective"},
      {"price", "it has a high price in the linear relaxation"},
      {"belief_or_slack", "it has one likely value, or is a constraint with much slack"},
      {"degree_or_looseness", "it is in many constraints, or is a loose constraint"},
      {"inverse_degree", "it is in few constraints"},
      {"linear", "it is a linear inequality (low for an equation)"},
      {"global", "it is an alldifferent (low for other global constraints)"},
      {"functional", "it is a reified constraint (low for arithmetic and element)"},
      {"constraint", "it is a constraint"},
      {"in_turn", "it is in the array that is being decided"},
      {"phase", "it is in one of the first arrays of the search"},
      {"place", "it comes late in its array"},
      {"minimum", "its lower bound is high"},
      {"maximum", "its upper bound is high"},
      {"failure_rate", "decisions on it often fail"},
      {"afc", "its constraints often fail"},
      {"weight", "its vertex in your graph is heavy"},
      {"resource", "it is a cumulative, disjunctive or diffn"},
  };
  return descriptions;
}

const Descriptions& region_descriptions() {
  static const Descriptions descriptions{
      {"centre", "it is the variable that the neighbourhood is built around"},
      {"in_stretch", "it is in the same stretch of the array as the centre"},
      {"near_value", "its value is among those nearest to the centre's"},
      {"in_value_group", "it has the centre's value, or one other that was drawn"},
      {"model_neighbour", "it shares constraints with the centre"},
      {"in_chain", "it is in a chain of successors near the centre"},
      {"graph_neighbour", "it is near the centre in your graph"},
      {"same_array", "it is in the centre's array"},
      {"same_value", "it has the centre's value"},
      {"value_above_centre", "its value is larger than the centre's"},
      {"place_near_centre", "its index is near the centre's"},
      {"place", "it comes late in its array"},
      {"value", "its value is high in its domain"},
      {"value_cost", "its value costs much"},
      {"changed_lately", "one of the last moves has changed it"},
      {"freed_in_vain", "it has often been freed without changing"},
  };
  return descriptions;
}

}  // namespace

std::string describe_factor(const Schema& schema, const std::string& factor) {
  if (schema.name != "general" && schema.name != "regions") return "";
  const Descriptions& descriptions = schema.name == "regions"      ? region_descriptions()
                                     : factor.starts_with("move.") ? move_descriptions()
                                                                   : node_descriptions();
  const auto found = descriptions.find(factor.substr(factor.find('.') + 1));
  if (found == descriptions.end()) return "";
  return std::string(factor.starts_with("around.") ? "of a neighbour: " : "") + found->second;
}

Grid describe_factors(const Formula& formula) {
  const std::vector<std::string> names = list_factor_names(formula.schema);
  Grid grid{{"feature", "is high if"}, {}, true};
  std::set<int> listed;
  for (const Formula::Term& term : formula.terms) {
    for (const int factor : term.factors) {
      const std::string descriptions = describe_factor(formula.schema, names[factor]);
      if (!descriptions.empty() && listed.insert(factor).second)
        grid.rows.push_back({names[factor], descriptions});
    }
  }
  return grid;
}

}  // namespace graft
