#pragma once

#include <vector>

#include "graft/model/domains.hpp"
#include "graft/model/model_graph.hpp"

namespace graft {

/// Estimates each value's contribution to the objective, from the gradient and from the tables that
/// the variable indexes. It only guides the search.
class ValueCosts {
 public:
  /// A variable's cheapest value, with its cost, the next cheapest's and the highest.
  struct Range {
    int cheapest = 0;
    float least = 0;
    float second = 0;
    float most = 0;

    float regret() const { return second - least; }
  };

  /// The graph must outlive this.
  explicit ValueCosts(const ModelGraph& graph) : graph_(graph), entries_(graph.decisions.size()) {}

  /// Makes sure that the costs of all values that the variable has in `x` are known.
  void tabulate(const Domains& x, int variable);

  /// Only differences between the values of one variable have a meaning.
  float of(int variable, int value) const;
  /// For an open variable with a table.
  Range range(const Domains& x, int variable) const;
  float gradient(int variable) const { return entries_[variable].gradient; }
  bool has_table(int variable) const { return !entries_[variable].table.empty(); }
  bool differ(int variable) const { return gradient(variable) != 0 || has_table(variable); }
  /// The mean difference between the highest and the lowest entry of the tables so far.
  float usual_spread() const { return spreads_ / static_cast<float>(std::max(1, tables_)); }

 private:
  struct Entry {
    float gradient = 0;
    int lowest = Gecode::Int::Limits::max;  ///< The values that have been looked at.
    int highest = Gecode::Int::Limits::min;
    std::vector<float> table;  ///< Empty if the variable indexes none, or has too many values.
  };

  /// The index of each of the owner's tables is the entry's variable plus `shift`.
  void add_tables(Entry& entry, int owner, std::int64_t shift) const;

  const ModelGraph& graph_;
  std::vector<Entry> entries_;
  float spreads_ = 1e-20F;
  int tables_ = 0;
};

}  // namespace graft
