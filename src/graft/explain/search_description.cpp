#include "graft/explain/search_description.hpp"

#include <format>
#include <numeric>

#include "graft/base/text.hpp"
#include "graft/brancher/plan.hpp"
#include "graft/explain/imitation.hpp"
#include "graft/search/lns/region_network.hpp"
#include "graft/search/space_instance.hpp"

namespace graft {
namespace {

std::string get_array_name(const Node& node, int variable) {
  const SharedModelData& shared_data = node.subproblem->shared_data();
  if (shared_data.array_of.empty()) return phase_name(shared_data.phases, node.phase);
  const auto found = shared_data.array_names.find(shared_data.array_of[variable]);
  return found == shared_data.array_names.end() ? "other variables" : found->second;
}

/// The options with the highest numbers, as "name (number)".
std::string format_top_options(const Priors::Table& table, double min_value) {
  constexpr int max_option_count = 3;
  std::vector<std::pair<std::string, double>> sorted(table.begin(), table.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& entry) { return entry.second; });
  std::vector<std::string> entries;
  for (const auto& [name, number] : sorted) {
    if (length(entries) < max_option_count && number >= min_value)
      entries.push_back(std::format("{} ({:.2f})", name, number));
  }
  return entries.empty() ? "as the rule" : join(entries, "; ");
}

}  // namespace

void ArrayMoveStatistics::observe(const Node& node, const Ranking& ranking) {
  const int best = best_move(ranking, node);
  if (best < 0) return;
  const Move& move = ranking.residual.moves[best];
  const std::string name = get_array_name(node, move.variable);
  auto counts = std::ranges::find(counts_, name, &MoveCounts::array);
  if (counts == counts_.end()) counts = counts_.insert(counts, {name});
  Kind kind = raises(move, node.x) ? upper_part : lower_part;
  if (move.relation == Relation::equal) {
    kind = move.value == node.x.min(move.variable)   ? smallest
           : move.value == node.x.max(move.variable) ? largest
                                                     : inner;
  }
  ++counts->moves.at(kind);
  int before = move.variable - 1;
  const int first = node.subproblem->shared_data().phases[node.phase].first(node.x);
  while (before >= first && (!node.x.open(before) || get_array_name(node, before) != name))
    --before;
  counts->in_order += static_cast<int>(before < first);
}

Grid ArrayMoveStatistics::to_grid() const {
  Grid grid{{"array", "moves", "first open variable", "smallest value", "largest value",
             "other value", "lower part", "upper part"},
            {}};
  for (const MoveCounts& counts : counts_) {
    const int total = std::reduce(counts.moves.begin(), counts.moves.end());
    const auto share = [&](int count) { return std::format("{:.0f}%", 100.0 * count / total); };
    grid.rows.push_back({counts.array, std::to_string(total), share(counts.in_order)});
    std::ranges::transform(counts.moves, std::back_inserter(grid.rows.back()), share);
  }
  return grid;
}

Grid describe_priors(const Priors& priors) {
  constexpr double min_shown_weight = 0.05;
  return {
      {"decision", "the policy prefers"},
      {{"first dive (seconds)", format_top_options(priors[Priors::initial_heuristic], 0)},
       {"search for a solution (weight)",
        format_top_options(priors[Priors::first_solution], min_shown_weight)},
       {"search for a proof (weight)", format_top_options(priors[Priors::proof], min_shown_weight)},
       {"what is held (rate of gain)",
        format_top_options(priors[Priors::fixing_mode], min_shown_weight)},
       {"what is freed (rate of gain)",
        format_top_options(priors[Priors::shape], min_shown_weight)},
       {"repair (rate of gain)", format_top_options(priors[Priors::repair], min_shown_weight)},
       {"failures of a repair (rate of gain)",
        format_top_options(priors[Priors::failure_limit], min_shown_weight)},
       {"time (factor on the rule's)", format_top_options(priors[Priors::share], 0)}},
      true};
}

Formula fit_region_formula(const Problem& problem, const Policy& policy,
                           const NamedInstances& instances, SolveOptions options, int terms) {
  Imitation imitation(policy.search->regions.adapt_to_schema(RegionNetwork::schema()));
  Branchers branchers = Branchers::named(problem, "learned", {policy});
  options.search = Search::lns;
  options.threads = 1;
  for (const NamedInstance& each : instances) {
    SearchLog log;
    branchers.log = &log;
    solve(*each.instance, branchers, options);
    for (const SearchLog::Change& change : log.changes) imitation.observe(change.residual);
  }
  return imitation.fit(terms);
}

}  // namespace graft
