#include "graft/model/value_costs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "graft/base/buffer.hpp"

namespace graft {

void ValueCosts::tabulate(const Domains& x, int variable) {
  constexpr int max_table_size = 2048;
  Entry& entry = entries_[variable];
  const int id = graph_.decisions[variable];
  if (id < 0 || (entry.lowest <= x.min(variable) && x.max(variable) <= entry.highest)) return;
  entry = {graph_.variables[id].gradient,
           std::min(entry.lowest, x.min(variable)),
           std::max(entry.highest, x.max(variable)),
           {}};
  if (std::int64_t{entry.highest} - entry.lowest >= max_table_size) return;

  add_tables(entry, id, 0);
  for (const int c : graph_.variables[id].constraints) {
    const ModelGraph::Constraint& sum = graph_.constraints[c];
    if (sum.kind != Kind::equal || sum.terms.size() != 2 ||
        sum.terms[0].coefficient != -sum.terms[1].coefficient) {
      continue;
    }
    const ModelGraph::Term& other = sum.terms[sum.terms[0].variable == id ? 1 : 0];
    add_tables(entry, other.variable, std::llround(sum.limit / other.coefficient));
  }
  if (entry.table.empty()) return;
  spreads_ += std::ranges::max(entry.table) - std::ranges::min(entry.table);
  ++tables_;
}

void ValueCosts::add_tables(Entry& entry, int owner, std::int64_t shift) const {
  for (const ModelGraph::Lookup& lookup : graph_.variables[owner].lookups) {
    // A numeric table without a known gradient is most likely a cost table.
    const float gradient = graph_.variables[lookup.result].gradient;
    const float weight = gradient != 0 ? gradient : lookup.table.size() > 2 ? 1e-6F : 0;
    if (weight == 0) continue;
    entry.table.resize(entry.highest - entry.lowest + 1);
    for (int i = 0; i < length(entry.table); ++i) {
      const std::int64_t at = shift + entry.lowest + i - lookup.first;
      const bool inside = at >= 0 && at < length(lookup.table);
      entry.table[i] += weight * (inside ? static_cast<float>(lookup.table[at]) : lookup.outside);
    }
  }
}

float ValueCosts::of(int variable, int value) const {
  const Entry& entry = entries_[variable];
  const std::int64_t above = std::int64_t{value} - entry.lowest;
  return (entry.gradient * static_cast<float>(above)) +
         (entry.table.empty() ? 0 : entry.table[above]);
}

ValueCosts::Range ValueCosts::range(const Domains& x, int variable) const {
  constexpr float huge = std::numeric_limits<float>::max();
  Range range{x.min(variable), huge, huge, -huge};
  x.for_values(variable, [&](int value) {
    const float cost = of(variable, value);
    range.second = std::min(range.second, std::max(range.least, cost));
    range.most = std::max(range.most, cost);
    if (cost >= range.least) return;
    range.least = cost;
    range.cheapest = value;
  });
  return range;
}

}  // namespace graft
