#include "graft/search/tree/branching_heuristic.hpp"

#include <numeric>

#include "graft/encodings/heuristics.hpp"

namespace graft {
namespace {

/// Of a larger domain, only the two halves are probed.
constexpr int max_probed_values = 64;

Alternatives make_binary_choice(const Move& move) { return {{move, true}, {move, false}}; }

int get_nth_value(const Domains& x, int variable, std::int64_t n) {
  int found = x.min(variable);
  x.for_ranges(variable, [&](int low, int high) {
    if (n >= 0 && low + n <= high) found = static_cast<int>(low + n);
    n -= std::int64_t{high} - low + 1;
  });
  return found;
}

}  // namespace

std::string get_name(VariableOrder variables, ValueOrder values) {
  constexpr std::array variable_names{"failure rate",        "AFC",
                                      "latest conflict",     "widest domain",
                                      "random variable",     "input order",
                                      "largest coefficient", "largest regret",
                                      "cheapest variable",   "earliest start",
                                      "overlapping tasks"};
  constexpr std::array value_names{"smallest value", "largest value",  "current value",
                                   "random value",   "cheapest value", "best bound"};
  return std::string(variable_names.at(static_cast<int>(variables))) + ", " +
         value_names.at(static_cast<int>(values));
}

BranchingHeuristic::BranchingHeuristic(const ModelAnalysis& analysis, bool observed, Random& random,
                                       std::function<bool()> try_count_node)
    : analysis(analysis),
      observed_(observed),
      random_(random),
      try_count_node_(std::move(try_count_node)),
      history_(get_domains(analysis.root).size()) {}

void BranchingHeuristic::save_values(const Solution& solution) {
  if (!observed_) {
    saved_ = solution;
  } else if (const SubproblemPtr node = clone_at_solution(analysis.root, solution)) {
    const Domains x = node->observed();
    saved_.resize(x.size());
    for (int id = 0; id < x.size(); ++id) saved_[id] = x.min(id);
  }
}

Alternatives BranchingHeuristic::choose(const Subproblem& node, std::span<const int> open) {
  const Domains x = get_domains(node);
  if (variable_order == VariableOrder::overlaps) {
    if (Alternatives orders = order_overlap(x); !orders.empty()) return orders;
    if (tasks->is_disjunctive() && tasks->is_regular() && tasks->contains(open[0])) {
      Alternative all_earliest{{open[0], x.min(open[0])}};
      for (const int task : open) all_earliest.more.push_back({task, x.min(task)});
      return {all_earliest};
    }
  }
  const int variable = choose_variable(x, open);
  if (variable_order >= VariableOrder::earliest) return start_or_postpone(x, variable);
  if (value_order == ValueOrder::probed) return probe(node, variable);
  return make_binary_choice(choose_move(x, variable));
}

void BranchingHeuristic::commit(Subproblem& node, const Alternative& alternative) const {
  if (alternative.successor >= 0)
    return tasks->post_precedence(node, alternative.move.variable, alternative.successor);
  node.decide(get_domains(node), alternative.move, alternative.taken);
  for (const Move& move : alternative.more) node.decide(move);
}

int BranchingHeuristic::choose_variable(const Domains& x, std::span<const int> open) {
  if (variable_order == VariableOrder::random) return random_.draw_element(open);
  if (variable_order == VariableOrder::input) return open[0];
  const int conflict = variable_order <= VariableOrder::afc ? history_.last_conflict() : -1;
  // Break ties by the first variable from a random offset.
  const int offset = random_.draw_index(length(open));
  int best = open[offset];
  double highest = -std::numeric_limits<double>::infinity();
  for (const std::span<const int> part : {open.subspan(offset), open.first(offset)}) {
    for (const int variable : part) {
      if (variable == conflict) return variable;
      const double value = compute_merit(x, variable);
      if (value <= highest) continue;
      highest = value;
      best = variable;
    }
  }
  return best;
}

double BranchingHeuristic::compute_merit(const Domains& x, int variable) const {
  switch (variable_order) {
    case VariableOrder::failures:
      return (history_[variable].failure_rate() + history_.recency(variable)) /
             static_cast<float>(x.count(variable));
    case VariableOrder::afc:
      return x.with_view(variable, [](auto view) { return view.afc(); }) / x.count(variable);
    case VariableOrder::conflicts:
      return history_[variable].last_failure + (1.0 / x.count(variable));
    case VariableOrder::widest:
      return 1.0 * x.max(variable) - x.min(variable);
    case VariableOrder::heaviest:
      return analysis.weights[variable];
    case VariableOrder::cheapest:
      return -analysis.costs.gradient(variable);
    case VariableOrder::regret:
      return analysis.costs.has_table(variable) ? analysis.costs.range(x, variable).regret()
                                                : std::abs(analysis.costs.gradient(variable));
    default:  // The earliest start; ties go to the smallest domain.
      return -x.min(variable) + (1 / (1.0 + x.count(variable)));
  }
}

bool BranchingHeuristic::is_quantity(const Domains& x, int variable) const {
  if (observed_) return x.wide(variable);
  return analysis.get_array(variable).wide && !analysis.costs.has_table(variable) &&
         x.count(variable) > 4;
}

Move BranchingHeuristic::choose_move(const Domains& x, int variable) {
  int value = x.min(variable);
  const bool cheapest = value_order == ValueOrder::cheapest;
  if (cheapest && analysis.costs.has_table(variable)) {
    value = analysis.costs.range(x, variable).cheapest;
  } else if (value_order == ValueOrder::largest ||
             (cheapest && analysis.costs.gradient(variable) < 0)) {
    value = x.max(variable);
  } else if (value_order == ValueOrder::saved && !saved_.empty()) {
    value = saved_[variable];
  } else if (value_order == ValueOrder::random) {
    value = get_nth_value(x, variable, random_.draw_index(x.count(variable)));
  }

  const bool upper = value > std::midpoint(x.min(variable), x.max(variable));
  if (splits && x.count(variable) > 2) return make_domain_split(x, variable, upper);
  // Bisect a quantity, because refuting single values prunes little.
  if (is_quantity(x, variable) &&
      (variable == history_.last_conflict() || !x.contains(variable, value)))
    return make_domain_split(x, variable, upper);
  if (x.contains(variable, value)) return {variable, value};
  return {variable, upper ? x.max(variable) : x.min(variable)};
}

Alternatives BranchingHeuristic::probe(const Subproblem& node, int variable) {
  const Domains x = get_domains(node);
  Alternatives all;
  if (x.count(variable) > max_probed_values ||
      (x.wide(variable) && tasks != nullptr && tasks->contains(variable))) {
    all = make_binary_choice(make_domain_split(x, variable, false));
  } else {
    x.for_values(variable, [&](int value) { all.push_back({{variable, value}}); });
    random_.shuffle(all);
  }
  std::vector<std::pair<int, int>> bounds;
  for (int i = 0; i < length(all); ++i) {
    if (!try_count_node_()) return all;
    const SubproblemPtr child = node.clone();
    commit(*child, all[i]);
    if (child->status() != Gecode::SS_FAILED) bounds.emplace_back(child->cost().min(), i);
  }
  std::ranges::sort(bounds);
  Alternatives sorted;
  for (const auto& [bound, i] : bounds) sorted.push_back(all[i]);
  if (sorted.empty()) sorted.push_back(all[0]);  // A choice needs an alternative; this one fails.
  return sorted;
}

// A postponed task gains nothing by starting before a conflicting task ends.
Alternatives BranchingHeuristic::start_or_postpone(const Domains& x, int variable) const {
  const Move start{variable, x.min(variable)};
  if (tasks == nullptr || !tasks->contains(variable)) return make_binary_choice(start);
  std::int64_t next_end = Gecode::Int::Limits::max;
  for (const int other : tasks->get_conflicts(variable)) {
    const std::int64_t end = std::int64_t{x.min(other)} + tasks->get_duration(other);
    if (end > start.value) next_end = std::min(next_end, end);
  }
  if (next_end > x.max(variable)) return {{start}};
  return {{start},
          {{.variable = variable,
            .value = static_cast<int>(next_end),
            .relation = Relation::at_least}}};
}

Alternatives BranchingHeuristic::order_overlap(const Domains& x) {
  const auto slack = [&](int before, int after) {
    return 1.0 * x.max(after) - x.min(before) - tasks->get_duration(before);
  };
  const auto ends_after = [&](int a, int b) {
    return std::int64_t{x.min(a)} + tasks->get_duration(a) > x.min(b);
  };
  double minimum = std::numeric_limits<double>::infinity();
  Alternatives orders;
  for (auto [a, b] : tasks->get_disjunctions()) {
    if (!ends_after(a, b) || !ends_after(b, a)) continue;
    if (slack(a, b) < slack(b, a)) std::swap(a, b);
    const double flexibility = (slack(a, b) + 1) * (std::max(0.0, slack(b, a)) + 1) /
                               (history_[a].failure_rate() + history_[b].failure_rate());
    if (flexibility >= minimum) continue;
    minimum = flexibility;
    orders = {{.move = {a}, .successor = b}, {.move = {b}, .successor = a}};
  }
  return orders;
}

}  // namespace graft
