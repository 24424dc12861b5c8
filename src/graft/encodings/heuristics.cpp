#include "graft/encodings/heuristics.hpp"

#include <limits>
#include <numeric>

#include "graft/brancher/plan.hpp"

namespace graft {
namespace {

float compute_all_different_fraction(const OpenModel& open) {
  int terms = 0;
  for (const OpenModel::Constraint& constraint : open.constraints) {
    if (constraint.kind == Kind::differ && constraint.size > 2) terms += constraint.size;
  }
  return static_cast<float>(terms) / static_cast<float>(std::max(1, open.term_count()));
}

}  // namespace

Move make_domain_split(const Domains& x, int variable, bool upper) {
  const int middle = std::midpoint(x.min(variable), x.max(variable));
  return {.variable = variable,
          .value = upper ? middle + 1 : middle,
          .relation = upper ? Relation::at_least : Relation::at_most};
}

Heuristics::Heuristics(const Subproblem& subproblem)
    : history_(subproblem.history()),
      odds_(subproblem.domains().size(), 1),
      relative_afc_(odds_.size(), 1),
      likeliest_(odds_.size(), Gecode::Int::Limits::min),
      prefers_high_(odds_.size()) {}

void Heuristics::refresh(const Node& node) {
  extractor_.estimate(node);
  if (!all_different_fraction_)
    all_different_fraction_ = compute_all_different_fraction(extractor_.open());
  const ValueBeliefs& beliefs = extractor_.beliefs();
  double total = 1e-9;
  int open = 0;
  for (int i = 0; i < node.x.size(); ++i) {
    const int v = extractor_.get_open_index(i);
    if (v < 0) continue;
    const int best = beliefs.find_likeliest(v);
    const int listed = beliefs.first[v + 1] - beliefs.first[v];
    odds_[i] =
        static_cast<float>(listed - 1) * beliefs.belief[best] / (1.02F - beliefs.belief[best]);
    likeliest_[i] = beliefs.values[best];
    prefers_high_[i] = static_cast<char>(beliefs.belief[beliefs.first[v + 1] - 1] >
                                         beliefs.belief[beliefs.first[v]]);
    total += node.x.with_view(i, [](auto x) { return x.afc(); });
    ++open;
  }
  // With decay, Gecode lets its counts grow far beyond the range of floats.
  for (int i = 0; i < node.x.size(); ++i) {
    if (extractor_.get_open_index(i) < 0) continue;
    const double count = node.x.with_view(i, [](auto x) { return x.afc(); });
    relative_afc_[i] = static_cast<float>(count * open / total);
  }
}

// A model's own search usually finds a first solution quickly. If it does not, failure counts are a
// better heuristic.
bool Heuristics::follows_own_search() const {
  return history_.solution().empty() && history_.failures() < first_dive_max_failures;
}

Heuristics::Scan Heuristics::scan(const Node& node, bool with_own_move) {
  const Domains& x = node.x;
  const Phase& phase = node.subproblem->shared_data().phases[node.phase];
  Scan scan;
  scan.min_domain_size = scan.min_lower_bound = scan.min_upper_bound =
      std::numeric_limits<int>::max();
  scan.max_upper_bound = std::numeric_limits<int>::min();
  std::array<float, 2> top{-1, -1};
  const auto keep_if = [](bool better, int& extreme, int value, int& argument, int variable) {
    if (!better) return;
    extreme = value;
    argument = variable;
  };
  const int first = phase.first(x);
  for (int i = first; i < first + phase.count; ++i) {
    if (!may_branch(node, phase, i)) continue;
    const int values = x.count(i);
    const int low = x.min(i);
    const int high = x.max(i);
    if (scan.first_open < 0) scan.first_open = scan.smallest_domain = i;
    keep_if(values < scan.min_domain_size, scan.min_domain_size, values, scan.smallest_domain, i);
    keep_if(low < scan.min_lower_bound, scan.min_lower_bound, low, scan.smallest_minimum, i);
    scan.min_upper_bound = std::min(scan.min_upper_bound, high);
    scan.max_upper_bound = std::max(scan.max_upper_bound, high);
    const float score = compute_priority(i, values);
    if (!(score > top[1])) continue;
    top[1] = score;
    scan.highest_priority[1] = i;
    if (score <= top[0]) continue;
    std::swap(top[0], top[1]);
    std::swap(scan.highest_priority[0], scan.highest_priority[1]);
  }
  if (scan.first_open < 0) return scan;
  if (scan.highest_priority[0] < 0) scan.highest_priority[0] = scan.first_open;
  scan.top_priority = std::max(top[0], 1e-20F);
  const int conflict = history_.last_conflict();
  if (conflict >= first && conflict < first + phase.count && may_branch(node, phase, conflict))
    scan.last_conflict = conflict;
  if ((with_own_move || follows_own_search()) &&
      !node.subproblem->shared_data().own_branchers_are_defaults) {
    scan.own_move = own_search_.move(node);
  }
  if (scan.own_move && !splits(*scan.own_move, node)) scan.own_move.reset();
  scan.rule_move = select_rule_move(node, scan);
  return scan;
}

Move Heuristics::select_rule_move(const Node& node, const Scan& scan) const {
  if (scan.own_move && follows_own_search()) return *scan.own_move;
  const int variable = scan.last_conflict >= 0 ? scan.last_conflict : scan.highest_priority[0];
  // Wide domains are often times. Starting each task as early as it can gives a tight schedule.
  if (scan.last_conflict < 0 && node.x.wide(variable) && prefers_high_[variable] == 0) {
    return {scan.smallest_minimum, scan.min_lower_bound};
  }
  return get_preferred_move(node, variable);
}

std::optional<int> Heuristics::get_incumbent_value(const Node& node, int variable) const {
  // Without a cost limit, these values would only reproduce the incumbent.
  const bool has_incumbent = !history_.solution().empty() &&
                             node.subproblem->cost().max() <= history_.solution_cost() &&
                             node.subproblem->cost().exists();
  return has_incumbent ? std::optional(history_.solution()[variable]) : std::nullopt;
}

Move Heuristics::get_preferred_move(const Node& node, int variable) const {
  const Domains& x = node.x;
  const std::optional<int> incumbent_value = get_incumbent_value(node, variable);
  const bool high = prefers_high_[variable] != 0;
  if (x.wide(variable)) {
    // Assigning a bound takes one node, where splitting takes many. After a conflict on the
    // variable, splitting prunes more than refuting values one by one.
    if (variable != history_.last_conflict())
      return {variable, high ? x.max(variable) : x.min(variable)};
    return make_domain_split(
        x, variable,
        incumbent_value ? *incumbent_value > std::midpoint(x.min(variable), x.max(variable))
                        : high);
  }
  if (incumbent_value && x.contains(variable, *incumbent_value))
    return {variable, *incumbent_value};
  if (x.contains(variable, likeliest_[variable])) return {variable, likeliest_[variable]};
  return {variable, high ? x.max(variable) : x.min(variable)};
}

}  // namespace graft
