#include "balanced_cut/problem.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "cut/model.hpp"
#include "cut/problem.hpp"
#include "graft/encodings/squash.hpp"
#include "graft/policies/shipped.hpp"

namespace graft::balanced_cut {
namespace {

/// Both columns are computed for side 1 and negated for a move to side 0. Of the `open_count` open
/// vertices, `remaining` must still take side 1, and `predicted` have a belief in it.
auto make_balance_row(int value, float open_count, float remaining, float predicted) {
  const float sign = value == 1 ? 1 : -1;
  return Row{
      // This is positive if more vertices prefer the move's side than it has room for.
      column<"crowding">(sign * (3 * squash((predicted - remaining) / std::sqrt(open_count)))),
      // Positive if the move's side has less than half of the remaining capacity.
      column<"scarcity">(sign * (2 - (4 * remaining / open_count)))};
}

void compute_balance_features(const Node& node, std::span<const Move> moves,
                              std::span<float> rows) {
  const cut::SideSize& size = *static_cast<const cut::CutModel&>(node.space).side_size();
  float open_count = 0;
  float remaining = static_cast<float>(size.min + size.max) / 2;
  for (int v = 0; v < node.x.size(); ++v) {
    open_count += static_cast<float>(node.x.open(v));
    remaining -= static_cast<float>(node.x.min(v));
  }
  // A vertex's first move is to its believed side. A vertex without moves counts as 0.5.
  float predicted = open_count / 2;
  for (int m = 0; m < length(moves); ++m) {
    if (m == 0 || moves[m - 1].variable != moves[m].variable)
      predicted += static_cast<float>(moves[m].value) - 0.5F;
  }
  const std::array by_side{make_balance_row(0, open_count, remaining, predicted),
                           make_balance_row(1, open_count, remaining, predicted)};
  auto next = rows.begin();
  for (const Move& move : moves) next = std::ranges::copy(by_side[move.value].values, next).out;
}

class BalancedCutProblem : public cut::CutProblem {
 public:
  BalancedCutProblem() : CutProblem("balanced-cut", true) {}

  Encoding encoding(Objective objective) const override {
    const Encoding base = CutProblem::encoding(objective);
    return objective == Objective::proof ? base
                                         : with_move_features(base, column_names(&make_balance_row),
                                                              compute_balance_features);
  }
  /// The bound is the same as for max cut, so proofs use that policy.
  std::optional<Policy> policy(Objective objective) const override {
    return objective == Objective::proof ? CutProblem::policy(objective)
                                         : find_shipped_policy("balanced_cut", objective);
  }
};

}  // namespace

std::shared_ptr<const Problem> problem() { return std::make_shared<BalancedCutProblem>(); }

}  // namespace graft::balanced_cut
