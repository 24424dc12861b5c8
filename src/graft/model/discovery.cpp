#include "graft/model/discovery.hpp"

#include <algorithm>
#include <array>
#include <boost/core/demangle.hpp>
#include <numeric>
#include <set>
#include <typeindex>
#include <unordered_map>

#include "graft/base/stopwatch.hpp"

namespace graft {
namespace {

/// Maps parts of propagator class names to kinds. The first match applies.
constexpr std::array<std::pair<std::string_view, Kind>, 13> propagator_kinds{{
    {"::Distinct::", Kind::differ},
    {"::Rel::Nq<", Kind::differ},
    {"::Rel::Re", Kind::reified},
    {"::Linear::Re", Kind::reified},
    {"::Dom::Re", Kind::reified},
    {"::Unary::", Kind::resource},
    {"::Cumulative", Kind::resource},
    {"::NoOverlap::", Kind::resource},
    {"::Arithmetic::", Kind::function},
    {"::Element::", Kind::function},
    {"::Linear::", Kind::function},
    {"::Bool::", Kind::function},
    {"::Rel::", Kind::function},
}};

Kind classify_propagator(const std::type_info& propagator) {
  const std::string name = boost::core::demangle(propagator.name());
  const std::string_view own = std::string_view(name).substr(0, name.find('<') + 1);
  for (const auto& [part, kind] : propagator_kinds) {
    if ((own.empty() ? name : own).find(part) != std::string_view::npos) return kind;
  }
  return Kind::global;
}

/// Once `has_time` returns false, the remaining variables are left without constraints.
void add_subscriptions(const Subproblem& subproblem, ModelGraph& graph,
                       const std::function<bool()>& has_time) {
  const Domains x = subproblem.domains();
  std::unordered_map<std::type_index, Kind> kinds;
  std::vector<int> numbers;  // For each propagator's id, its constraint or -1.
  std::vector<ModelGraph::Constraint> constraints;
  const auto for_constraints = [&](auto view, auto visit) {
    if (view.assigned()) return;
    for (Gecode::SubscribedPropagators each(view); each(); ++each) {
      const Gecode::Propagator& propagator = each.propagator();
      if (propagator.id() >= numbers.size()) numbers.resize(propagator.id() + 1, -1);
      int& number = numbers[propagator.id()];
      if (number < 0) {
        number = length(constraints);
        const auto [kind, is_new_kind] = kinds.try_emplace(typeid(propagator));
        if (is_new_kind) kind->second = classify_propagator(typeid(propagator));
        constraints.emplace_back().kind = kind->second;
        constraints.back().terms.reserve(2);
      }
      visit(constraints[number]);
    }
  };
  for (int i = 0; i < x.size() && has_time(); ++i) {
    x.with_view(i, [&](auto view) {
      for_constraints(view, [&](ModelGraph::Constraint& constraint) {
        if (constraint.terms.empty() || constraint.terms.back().variable != i)
          constraint.terms.push_back({i});
      });
    });
  }
  if (const Cost cost = subproblem.cost(); cost.exists()) {
    for_constraints(cost.view(), [](ModelGraph::Constraint& constraint) {
      constraint.defines_objective = true;
    });
  }
  for (ModelGraph::Constraint& constraint : constraints) graph.add(std::move(constraint));
}

class Prober {
 public:
  Prober(const Subproblem& subproblem, ModelGraph& graph)
      : root_(subproblem.clone()), graph_(graph) {
    Gecode::BrancherGroup::all.kill(root_->space());
    const double size = Gecode::PropagatorGroup::all.size(root_->space()) + root_->domains().size();
    seconds_per_clone_ = 1e-6 + (size * 60e-9);
  }

  /// The probes' time, estimated from their operation counts so that it is reproducible.
  double seconds() const {
    return (clones_ * seconds_per_clone_) + (static_cast<double>(propagation_.propagate) * 150e-9);
  }
  double seconds_per_probe() const {
    return std::max(2 * seconds_per_clone_, 2 * seconds() / clones_);
  }

  void probe(int i) {
    const Domains x = root_->domains();
    const int low = x.min(i);
    const int high = x.max(i);
    const double low_bound = try_move(
        x.count(i) <= max_enumerated_values ? Move{i, low} : make_bisection(i, Relation::at_most),
        -1);
    const double high_bound = try_move(
        x.count(i) <= max_enumerated_values ? Move{i, high} : make_bisection(i, Relation::at_least),
        1);
    graph_.variables[i].gradient =
        static_cast<float>((high_bound - low_bound) / (1.0 * high - low));
  }

 private:
  static constexpr int max_enumerated_values = 64;
  static constexpr int links_per_probe = 6;

  struct Link {
    double strength;  ///< The share of its values that the other variable lost.
    ModelGraph::Constraint constraint;
  };

  Move make_bisection(int i, Relation relation) const {
    const int middle = std::midpoint(root_->domains().min(i), root_->domains().max(i));
    return {.variable = i,
            .value = relation == Relation::at_most ? middle : middle + 1,
            .relation = relation};
  }

  /// Links the variables that the move affects, and returns the cost's bound after it. `direction`
  /// is 1 if the move raises its variable, and -1 if it lowers it.
  double try_move(const Move& move, float direction) {
    const SubproblemPtr probe = root_->clone();
    ++clones_;
    probe->decide(move);
    if (probe->space().status(propagation_) == Gecode::SS_FAILED) return root_->cost().min();
    const Domains before = root_->domains();
    const Domains after = probe->domains();
    std::vector<Link> links;
    for (int j = 0; j < before.size(); ++j) {
      const int lost = before.count(j) - after.count(j);
      if (lost == 0 || j == move.variable) continue;
      const bool same_value = move.relation == Relation::equal && lost == 1 &&
                              before.count(j) > 2 && before.contains(j, move.value) &&
                              !after.contains(j, move.value);
      const int rise = static_cast<int>(after.min(j) > before.min(j)) -
                       static_cast<int>(after.max(j) < before.max(j));
      // As in x - y <= c, opposite coefficients mean that the two move the same way.
      const float sign = same_value || rise == 0 ? 1 : -direction * static_cast<float>(rise);
      const Kind kind = same_value ? Kind::differ : rise != 0 ? Kind::order : Kind::global;
      links.push_back(
          {1.0 * lost / before.count(j), {kind, false, 0, {{move.variable}, {j, sign}}}});
    }
    const auto kept = links.begin() + std::min(length(links), links_per_probe);
    std::ranges::partial_sort(links, kept, std::greater(), &Link::strength);
    for (Link& link : std::span(links.begin(), kept)) add(std::move(link.constraint));
    return probe->cost().min();
  }

  /// Skips a link that a subscription or an earlier probe already implies.
  void add(ModelGraph::Constraint link) {
    const int i = link.terms[0].variable;
    const int j = link.terms[1].variable;
    if (!linked_.emplace(std::min(i, j), std::max(i, j)).second) return;
    const std::vector<int>& of_other = graph_.variables[j].constraints;
    for (const int c : graph_.variables[i].constraints) {
      ModelGraph::Constraint& known = graph_.constraints[c];
      const bool pair = known.terms.size() == 2;
      if ((!pair && known.kind != Kind::differ) || !std::ranges::binary_search(of_other, c))
        continue;
      // A subscription does not say which way two variables push each other.
      if (pair && known.kind == Kind::function && link.kind == Kind::order) known = std::move(link);
      return;
    }
    graph_.add(std::move(link));
  }

  SubproblemPtr root_;
  ModelGraph& graph_;
  std::set<std::pair<int, int>> linked_;
  Gecode::StatusStatistics propagation_;
  double clones_ = 1;
  double seconds_per_clone_ = 0;
};

}  // namespace

ModelGraph discover_model_graph(const Subproblem& subproblem, const ProbeBudget& budget) {
  const Stopwatch watch;
  const Domains x = subproblem.domains();
  ModelGraph graph;
  graph.variables.resize(x.size());
  graph.decisions.resize(x.size());
  std::iota(graph.decisions.begin(), graph.decisions.end(), 0);
  const auto is_within_budget = [&](double fraction) {
    return budget.repeatable || watch.seconds() < fraction * budget.seconds;
  };
  // Entering the constraints in the graph takes up to twice as long as finding them.
  add_subscriptions(subproblem, graph, [&] { return is_within_budget(0.35); });

  // A coprime stride visits every variable, and samples evenly if the budget ends early.
  std::int64_t stride = 1 + (x.size() * std::int64_t{5} / 8);
  while (std::gcd(stride, std::int64_t{x.size()}) > 1) ++stride;
  if (!is_within_budget(0.5)) return graph;
  Prober prober(subproblem, graph);
  for (int step = 0; step < x.size(); ++step) {
    if (prober.seconds() + prober.seconds_per_probe() > budget.seconds / 2 || !is_within_budget(1))
      break;
    if (const auto i = static_cast<int>(step * stride % x.size()); x.open(i)) prober.probe(i);
  }

  std::vector<double> ranges(x.size());
  for (int i = 0; i < x.size(); ++i) ranges[i] = 1.0 * x.max(i) - x.min(i);
  graph.normalise_gradients(ranges);
  return graph;
}

}  // namespace graft
