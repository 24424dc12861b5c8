#include "graft/encodings/literal_graph.hpp"

#include <format>
#include <map>
#include <numeric>
#include <ranges>
#include <unordered_map>

namespace graft {

class LiteralGraph::Builder {
 public:
  Builder(LiteralGraph& result, const Subproblem& root)
      : result_(result),
        graph_(result.graph_),
        x_(root.observed()),
        views_(x_.size()),
        roles_(x_.size()) {
    result.vertices_.resize(x_.size() + graph_.constraints.size());
    for (int v = 0; v < x_.size(); ++v) result.root_bounds_.emplace_back(x_.min(v), x_.max(v));
    add_decisions(root);
    if (!result.has_literals()) return;
    for (int d = 0; d < length(result.decisions_); ++d) add_views(d);
    for (int v = 0; v < x_.size(); ++v) add_variable(v);
    for (Decision& decision : result.decisions_) sort_by_cost(decision);
    for (int c = 0; c < length(graph_.constraints); ++c) add_constraint(c);
    for (int d = 0; d < length(result.decisions_); ++d) add_selections(d);
  }

 private:
  /// A variable as a function of a decision: `lookup` of it, or else the decision itself.
  struct View {
    int decision = -1;
    const ModelGraph::Lookup* lookup = nullptr;
  };

  int intern_type(const std::string& name) {
    const auto [entry, is_new] = type_indices_.try_emplace(name, length(result_.types_));
    if (is_new) result_.types_.push_back(name);
    return entry->second;
  }
  int add_vertex(int type) {
    result_.vertices_.push_back({type});
    return length(result_.vertices_) - 1;
  }
  void add_link(int source, int target, int type, float weight = 0) {
    result_.vertices_[source].links.push_back({target, type, weight});
  }

  /// The name of the model's array that holds a decision variable.
  static std::string get_role(const Subproblem& root, int index) {
    const SharedModelData& data = root.shared_data();
    if (!data.array_of.empty()) {
      const auto name = data.array_names.find(data.array_of[index]);
      return name == data.array_names.end() ? "scalar" : name->second;
    }
    const auto contains = [&](const Phase& phase) {
      return index >= phase.first(root.domains()) &&
             index < phase.first(root.domains()) + phase.count;
    };
    return std::format("phase {}",
                       std::ranges::find_if(data.phases, contains) - data.phases.begin());
  }

  void add_decisions(const Subproblem& root) {
    constexpr int max_value_count = 2000;
    constexpr int max_vertex_count = 3'000'000;
    const auto has_cost = [&](const auto& lookup) {
      return graph_.variables[lookup.result].gradient != 0;
    };
    for (int index = 0; index < length(graph_.decisions); ++index) {
      const int v = graph_.decisions[index];
      if (v < 0 || !x_.open(v) || !roles_[v].empty()) continue;
      roles_[v] = get_role(root, index);
      const bool has_value_costs = std::ranges::any_of(graph_.variables[v].lookups, has_cost);
      if (x_.count(v) > max_value_count || (x_.wide(v) && !has_value_costs) ||
          length(result_.vertices_) > max_vertex_count) {
        continue;
      }
      views_[v] = {length(result_.decisions_)};
      Decision& decision = result_.decisions_.emplace_back(index, v);
      x_.for_values(v, [&](int value) { decision.values.push_back(value); });
      if (decision.values.size() == 2) continue;
      decision.first_literal = length(result_.vertices_);
      result_.vertices_.resize(result_.vertices_.size() + decision.values.size(),
                               {intern_type("literal:" + roles_[v])});
    }
  }

  void add_views(int d) {
    const int v = result_.decisions_[d].variable;
    for (const ModelGraph::Lookup& lookup : graph_.variables[v].lookups) {
      if (!roles_[lookup.result].empty()) continue;
      views_[lookup.result] = {d, &lookup};
      roles_[lookup.result] = roles_[v];
    }
  }

  /// Calls visit(vertex, change) for the vertices that move `variable` away from its base value.
  template <class Visit>
  void for_each_effect(int variable, Visit visit) const {
    const auto [d, lookup] = views_[variable];
    if (d < 0) return visit(variable, 1.F);
    const Decision& decision = result_.decisions_[d];
    const std::vector<int>& values = decision.values;
    const auto evaluate = [&](int value) {
      if (lookup == nullptr) return static_cast<float>(value);
      const std::int64_t index = value - lookup->first;
      return index >= 0 && index < length(lookup->table) ? static_cast<float>(lookup->table[index])
                                                         : lookup->outside;
    };
    if (decision.first_literal < 0)
      return visit(decision.variable, evaluate(values[1]) - evaluate(values[0]));
    if (lookup != nullptr && lookup->table.size() == 1) {  // An indicator of one value.
      const auto found = std::ranges::lower_bound(values, lookup->first);
      if (found != values.end() && *found == lookup->first)
        visit(decision.first_literal + static_cast<int>(found - values.begin()),
              evaluate(*found) - lookup->outside);
      return;
    }
    const float base = std::ranges::min(values | std::views::transform(evaluate));
    for (int i = 0; i < length(values); ++i) {
      if (evaluate(values[i]) != base)
        visit(decision.first_literal + i, evaluate(values[i]) - base);
    }
  }

  void add_variable(int v) {
    if (!x_.open(v)) return;
    if (const float gradient = graph_.variables[v].gradient; gradient != 0)
      for_each_effect(v, [&](int vertex, float change) {
        result_.vertices_[vertex].cost += gradient * change;
      });
    if (views_[v].lookup != nullptr) return;
    if (views_[v].decision < 0) result_.auxiliary_variables_.push_back(v);
    result_.vertices_[v].type =
        intern_type((x_.count(v) == 2 ? "binary:" : "variable:") + roles_[v]);
  }

  void sort_by_cost(Decision& decision) {
    if (decision.first_literal < 0) return;
    const int type = intern_type("value of:");
    for (int i = 0; i < length(decision.values); ++i)
      add_link(decision.first_literal + i, decision.variable, type);
    const auto get_cost = [&](int i) { return result_.vertices_[decision.first_literal + i].cost; };
    decision.by_cost.resize(decision.values.size());
    std::ranges::iota(decision.by_cost, 0);
    std::ranges::stable_sort(decision.by_cost, {}, get_cost);
    if (get_cost(decision.by_cost.front()) == get_cost(decision.by_cost.back()))
      decision.by_cost = {};
  }

  /// Its kind, its name, the arrays that it touches and whether it is binary.
  std::string describe_constraint(const ModelGraph::Constraint& constraint) const {
    std::set<std::string_view> roles;
    for (const ModelGraph::Term& term : constraint.terms) roles.insert(roles_[term.variable]);
    std::string type = std::format("kind {}:{}{}", static_cast<int>(constraint.kind),
                                   constraint.name, constraint.terms.size() == 2 ? "/2" : "");
    for (const std::string_view role : roles) type.append(" ").append(role);
    return type;
  }

  void add_constraint(int c) {
    const ModelGraph::Constraint& constraint = graph_.constraints[c];
    const int decision = views_[constraint.terms[0].variable].decision;
    const auto is_same_view = [&](const auto& term) {
      return views_[term.variable].decision == decision;
    };
    if ((constraint.defines_objective && constraint.kind == Kind::equal) ||
        constraint.is_selection ||
        (decision >= 0 && std::ranges::all_of(constraint.terms, is_same_view))) {
      return;
    }
    const int type = intern_type(describe_constraint(constraint));
    const int hub = x_.size() + c;
    result_.vertices_[hub].type = type;
    const bool is_linear = constraint.kind == Kind::at_most || constraint.kind == Kind::equal;
    std::unordered_map<int, int> value_vertices;
    for (const auto& [variable, coefficient, shift] : constraint.terms) {
      if (!x_.open(variable)) continue;
      const auto [d, lookup] = views_[variable];
      const bool has_literal_vertices = d >= 0 && result_.decisions_[d].first_literal >= 0;
      if (constraint.kind == Kind::differ && has_literal_vertices && lookup == nullptr) {
        for (int literal = result_.decisions_[d].first_literal;
             const int value : result_.decisions_[d].values) {
          const auto [entry, is_new] = value_vertices.try_emplace(value + shift);
          if (is_new) entry->second = add_vertex(type);
          add_link(literal++, entry->second, type);
        }
      } else if (!is_linear && has_literal_vertices && x_.count(variable) > 2) {
        add_link(result_.decisions_[d].variable, hub, type, coefficient);
      } else {
        for_each_effect(variable, [&](int vertex, float change) {
          if (change != 0) add_link(vertex, hub, type, coefficient * change);
        });
      }
    }
  }

  /// Links each literal of an element's index to the variable that it selects.
  void add_selections(int d) {
    const Decision& decision = result_.decisions_[d];
    for (const auto& [first, selected] : graph_.variables[decision.variable].selections) {
      const int type = intern_type("selects:" + roles_[decision.variable]);
      for (int i = 0; i < length(decision.values); ++i) {
        const std::int64_t index = decision.values[i] - first;
        if (index < 0 || index >= length(selected) || selected[index] < 0) continue;
        const int owner = views_[selected[index]].decision;
        add_link(decision.first_literal < 0 ? decision.variable : decision.first_literal + i,
                 owner < 0 ? selected[index] : result_.decisions_[owner].variable, type);
      }
    }
  }

  LiteralGraph& result_;
  const ModelGraph& graph_;
  Domains x_;
  std::vector<View> views_;
  std::vector<std::string> roles_;  ///< For each variable, its decision's array, or "".
  std::map<std::string, int> type_indices_;
};

LiteralGraph::LiteralGraph(const Subproblem& root) : graph_(root.model_graph()) {
  const Builder builder(*this, root);
}

}  // namespace graft
